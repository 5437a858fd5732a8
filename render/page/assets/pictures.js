// The pictures that the program draws with Graphviz: the overview, and the PCIe trees. They can be zoomed.

import { el, svg } from "./dom.js";
import { hall } from "./hall.js";
import { choices } from "./history.js";
import { hooks } from "./hooks.js";
import { parts } from "./parts.js";
import { section } from "./pieces.js";
import { say } from "./words.js";

// A scale is in pixels for each point of a picture, whose smallest text has 10 points.
const READABLE_SCALE = 0.9;
const LARGEST_SCALE = 4;
const ZOOM_STEP = 1.5;

const SHAPES = ["g", "polygon", "polyline", "path", "text", "a"];

// redrawn copies a shape of a picture. The copy can run nothing and fetch nothing, and links only to this page's views.
function redrawn(shape) {
  if (!SHAPES.includes(shape.localName)) return null;
  const inner = shape.localName === "text" ? shape.textContent : [...shape.children].map(redrawn);
  if (shape.localName === "a") {
    const [, place] = (shape.getAttribute("xlink:href") || "").split("#");
    const hint = svg("title", null, shape.getAttribute("xlink:title")?.replaceAll("\\n", " "));
    // A line is too thin for a finger, so a wide one that cannot be seen lies under it.
    const grips = [...shape.querySelectorAll("path")].map((line) => svg("path", { class: "grip", d: line.getAttribute("d") }));
    return place ? svg("a", { href: "#" + place }, hint, grips, inner) : svg("g", null, hint, inner);
  }
  const isLook = ({ name }) => !/^(on|id$|class$|style$)/.test(name);
  const look = [...shape.attributes].filter(isLook).map(({ name, value }) => [name, value]);
  return svg(shape.localName, Object.fromEntries(look), inner);
}

// drawn turns the text of an SVG file into a drawing. Without a scale, it is as wide as its place but stays readable.
function drawn(source, scale) {
  const root = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const viewBox = root.getAttribute("viewBox");
  const points = Number(viewBox.split(" ")[2]);
  const readable = `clamp(${points * READABLE_SCALE}px, 100%, ${points * 1.4}px)`;
  const width = scale === undefined ? readable : `max(100%, ${points * scale}px)`;
  return svg("svg", { viewBox, style: { width } }, [...root.children].map(redrawn));
}

function picture(name, source) {
  const button = (how, words, hint) => (
    el("button", { "data-do": "zoom", "data-name": name, "data-how": how, "aria-label": hint }, words));
  return el("div.card.picture", { "data-picture": name },
    el("p.zoom", null, button("in", "+", say("zoom-in")), button("out", "−", say("zoom-out")), button("whole", say("whole-picture"))),
    el("div.pan", null, drawn(source, choices.get("zoom/" + name))));
}

// zoom keeps the middle of what is on show in the middle.
export function zoom({ name, how }, draw) {
  const frame = [...document.querySelectorAll("#view .picture")].find((each) => each.dataset.picture === name).querySelector(".pan");
  const scale = frame.scrollWidth / frame.firstChild.viewBox.baseVal.width;
  const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
  const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
  choices.set("zoom/" + name, { in: Math.min(LARGEST_SCALE, scale * ZOOM_STEP), out: scale / ZOOM_STEP, whole: 0 }[how]);
  draw();
  frame.scrollTo(across * frame.scrollWidth - frame.clientWidth / 2, down * frame.scrollHeight - frame.clientHeight / 2);
}

// hostTree is the PCIe tree of a host that has a fault inside, below the faults that have jobs. Other devices have none.
export function hostTree(host) {
  const tree = parts.trees?.hosts.find(({ name }) => name === host);
  if (!tree) return null;
  const faults = hall.jobs.flatMap((job) => job.findings).filter((finding) => finding.insideHost && finding.device === host);
  return section(say("tree", { host }), faults.map((fault) => el("p", null, fault.text)), picture("tree/" + host, tree.value));
}

// treesOfJobs gives the trees that explain some jobs, each once.
export function treesOfJobs(jobs) {
  const insideHosts = jobs.filter((job) => job.findings.some((finding) => finding.insideHost));
  return [...new Set(insideHosts.map((job) => job.device))].map(hostTree);
}

// fetched is the board's overview, which its server draws only on request.
const fetched = { address: null, source: null, waiting: false, failed: false };

async function fetchOverview(address, draw) {
  if (fetched.waiting || fetched.address === address) return;
  fetched.waiting = true;
  const source = await fetch(address).then((reply) => (reply.ok ? reply.text() : null)).catch(() => null);
  Object.assign(fetched, { address, source, waiting: false, failed: !source });
  draw();
  if (!source) fetched.address = null; // the next update tries again
}

export function graphView(draw) {
  const address = hooks.overviewAddress();
  if (address) fetchOverview(address, draw);
  const overview = parts.overview || fetched.source;
  const { hosts = [], more = 0 } = parts.trees || {};
  return [
    overview && el("section", null, picture("overview", overview), el("p.faint", null, say("graph-key"))),
    address && !overview && el("p.empty", null, fetched.failed ? say("no-reply") : say("drawing")),
    hosts.map(({ name }) => hostTree(name)),
    more > 0 && el("p.empty", null, say("more-trees", { count: more })),
  ];
}
