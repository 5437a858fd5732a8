// The rail matrix: a row for each host, and a column for each rail.

import { cableLink, link } from "./address.js";
import { el, svg } from "./dom.js";
import { groupBy } from "./group.js";
import { hall } from "./hall.js";
import { growingList } from "./lists.js";
import { cableList, legend, section } from "./pieces.js";
import { countStatuses, FAULTS, SIGNS, worstOf } from "./status.js";
import { fitName, say } from "./words.js";

const CELL = { width: 20, height: 15 };
// The room for the hosts' names, and for the rails' numbers.
const LEFT = 112;
const TOP = 18;
const BASELINE = 11.5;

const onRail = (cable) => cable.rail !== undefined;

// cell draws nothing for a right cable, because the ground is already painted as right.
function cell(host, row, rail, column) {
  const place = { x: LEFT + column * CELL.width, y: TOP + row * CELL.height, ...CELL };
  const cable = worstOf(host.cables.filter((each) => each.rail === rail));
  const sign = (text) => svg("text", { x: place.x + CELL.width / 2, y: place.y + BASELINE }, text);
  if (!cable) return svg("g", { class: "none" }, svg("rect", place), host.outOfScopePorts.length > 0 && sign("–"));
  if (cable.status === "ok") return null;
  return svg("a", { href: cableLink(cable), class: cable.status }, svg("rect", place), sign(cable.railReached ?? SIGNS[cable.status]));
}

function hostName(host, row) {
  const faulty = host.faulty || host.warned || host.cables.some((cable) => FAULTS.includes(cable.status));
  const place = { x: LEFT - 6, y: TOP + row * CELL.height + BASELINE };
  return svg("a", { href: link({ device: host.name }) },
    svg("title", null, host.name),
    svg("text", { ...place, class: faulty ? "host wrong" : "host" }, faulty && "! ", fitName(host, 15)));
}

function block({ hosts, rails }) {
  const [width, height] = [LEFT + rails.length * CELL.width, TOP + hosts.length * CELL.height];
  return svg("svg", { class: "block", width, height, viewBox: `0 0 ${width} ${height}` },
    rails.map((rail, column) => svg("g", { class: "ok" },
      svg("text", { x: LEFT + (column + 0.5) * CELL.width, y: 12 }, rail),
      svg("rect", { x: LEFT + column * CELL.width, y: TOP, width: CELL.width, height: hosts.length * CELL.height }))),
    hosts.map((host, row) => [rails.map((rail, column) => cell(host, row, rail, column)), hostName(host, row)]));
}

function verdictOn({ hosts }) {
  const needsALook = (host) => host.faulty || host.warned || host.cables.some((cable) => onRail(cable) && cable.status !== "ok");
  if (hosts.some(needsALook)) return say("blocks-not-right");
  return hosts.some((host) => host.outOfScopePorts.length > 0) ? say("blocks-cut-by-scope") : say("blocks-right");
}

export function railsView() {
  const blocks = groupBy(hall.blocks, verdictOn);
  const group = (title, firstLength) => (
    blocks.has(title) && section(title, el("div.card.blocks", null, growingList(title, blocks.get(title), firstLength, block))));
  const hosts = new Set(hall.blocks.flatMap((each) => each.hosts));
  const inMatrix = (cable) => onRail(cable) && (hosts.has(cable.a.device) || hosts.has(cable.z.device));
  const elsewhere = hall.cables.filter((cable) => FAULTS.includes(cable.status) && !inMatrix(cable));
  return [
    el("section.card", null,
      el("p", null, say("matrix-key")),
      legend(countStatuses(hall.cables.filter(inMatrix))),
      elsewhere.length > 0 && el("p.wrong", null, say("not-in-matrix", { count: elsewhere.length }))),
    group(say("blocks-not-right"), 32),
    cableList(say("other-faulty-cables"), elsewhere, 12),
    group(say("blocks-cut-by-scope"), 16),
    group(say("blocks-right"), 16),
  ];
}
