// The page of what changed: the two dates, the changes, the new and the old jobs, and the trends of links.

import { addTab } from "./app.js";
import { el, svg } from "./dom.js";
import { hall } from "./hall.js";
import { hooks } from "./hooks.js";
import { growingList } from "./lists.js";
import { parts } from "./parts.js";
import { linkedText, remarkList, section } from "./pieces.js";
import { closingLists, jobsByRack, verdictCard } from "./summary.js";
import { clock, say } from "./words.js";

const WIDTH = 132;
const HEIGHT = 40;
const MARGIN = 4;
// A job about more cables than this leaves their trends to each cable's own page.
const FEW_CABLES = 2;

function chartOf({ title, points }) {
  const across = ({ x }) => MARGIN + (x / 1000) * (WIDTH - 2 * MARGIN);
  const down = ({ y }) => HEIGHT - MARGIN - (y / 1000) * (HEIGHT - 2 * MARGIN);
  const [first, last] = [points[0], points.at(-1)];
  const dot = (point) => svg("circle", { cx: across(point), cy: down(point), r: point === last ? 3 : 1.8 },
    svg("title", null, point.day + ": " + point.value));
  return el("figure", null,
    el("figcaption.faint", null, title),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, width: WIDTH, height: HEIGHT, role: "img", "aria-label": title },
      svg("polyline", { points: points.map((point) => across(point) + "," + down(point)).join(" ") }), points.map(dot)),
    el("p", null, points.length > 1 && el("span.faint", null, first.value + " → "), el("b", null, last.value)));
}

function trendOf({ port, charts, notes }) {
  const days = charts.flatMap(({ points }) => points.map((point) => point.day)).sort();
  return el("div.trend", null,
    el("p", null, el("b", null, port), days.length > 0 && el("span.faint", null, " " + say("period", { from: days[0], to: days.at(-1) }))),
    el("div.charts", null, charts.map(chartOf)),
    notes.map((note) => el("p.faint", null, note)));
}

function trendsOf(cables) {
  const drawn = cables.length <= FEW_CABLES ? cables : [];
  return drawn.map((cable) => parts.drift.trends[hall.cables.indexOf(cable)]?.map(trendOf));
}

// withoutJobs draws the trends of the faulty cables that no job's card shows.
function withoutJobs() {
  const onCards = new Set(hall.jobs.filter((job) => job.cables.length <= FEW_CABLES).flatMap((job) => job.cables));
  const rest = Object.entries(parts.drift.trends).filter(([index, trends]) => trends?.length && !onCards.has(hall.cables[index]));
  const cards = growingList("trends", rest, 6, ([, trends]) => el("div", null, trends.map(trendOf)));
  return rest.length > 0 && section(say("trends"), el("div.card.lines.trends", null, cards));
}

function forecasts() {
  const row = ({ text, device, trends }) => el("div", null, el("p", null, linkedText(text, device)), trends?.map(trendOf));
  const rows = growingList("forecasts", parts.drift.forecasts, 8, row);
  return parts.drift.forecasts.length > 0 && section(say("forecasts"), el("div.card.lines.trends", null, rows));
}

function driftView() {
  const { from, to, findings } = parts.drift;
  const minute = (seconds) => clock(seconds).slice(0, 16);
  return [
    el("h1.period", null, say("period", { from: minute(from), to: minute(to) }) + " UTC"),
    verdictCard(),
    remarkList(say("changes"), findings.change),
    remarkList(say("new-faults"), findings.new),
    remarkList(say("fixed"), findings.fixed),
    jobsByRack(),
    remarkList(say("still-open"), findings.open),
    forecasts(),
    withoutJobs(),
    closingLists(),
  ];
}

export function showDrift() {
  const newJobs = new Set(parts.drift.newJobs);
  hooks.jobChip = (job) => (newJobs.has(job.id) ? el("span.chip.faulty", null, say("new-job")) : el("span.chip.pending", null, say("old-job")));
  hooks.buttons = trendsOf;
  addTab({ name: "jobs", title: say("summary"), view: driftView }, { replaces: "jobs" });
}
