// The work list that gets printed: the verdict, and then a page for each rack that has jobs.

import { el } from "./dom.js";
import { hall } from "./hall.js";
import { elevation } from "./hardware.js";
import { parts } from "./parts.js";
import { jobCard, section } from "./pieces.js";
import { verdictCard } from "./summary.js";
import { clock, joined, rackName, say } from "./words.js";

const MOST_LINES = 200;

function rackSheet([name, jobs]) {
  const { title, time } = parts.head;
  return el("section.sheet", null,
    el("h2", null, rackName(name), el("span.faint", null, joined(title, time && clock(time)))),
    el("div.with-rack", null, el("div", null, jobs.map(jobCard)), hall.racks.has(name) && elevation(hall.racks.get(name))),
    el("p.sign", null, say("done-by")));
}

function plainList(title, lines = []) {
  return lines.length > 0 && section(title,
    lines.slice(0, MOST_LINES).map((line) => el("p", null, line.text)),
    lines.length > MOST_LINES && el("p", null, say("and-more", { count: lines.length - MOST_LINES })));
}

export function workList() {
  const racks = [...hall.jobsByRack];
  const contents = racks.map(([name, jobs]) => `${rackName(name)} (${jobs.length})`);
  return [
    el("h1", null, parts.head.title),
    verdictCard(),
    racks.length > 0 && section(say("job-count", { count: hall.jobs.length }), el("p", null, joined(...contents))),
    plainList(say("findings"), hall.findings),
    plainList(say("not-checked"), parts.remarks.notChecked),
    racks.map(rackSheet),
  ];
}
