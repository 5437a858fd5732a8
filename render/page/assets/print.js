// The work list that gets printed: the verdict, and then pages for each rack that has jobs.

import { el } from "./dom.js";
import { elevation } from "./elevation.js";
import { hall } from "./hall.js";
import { jobCard, ROOM } from "./jobs.js";
import { parts } from "./parts.js";
import { treesOfJobs } from "./pictures.js";
import { section } from "./pieces.js";
import { verdictCard } from "./summary.js";
import { clock, joined, rackName, say } from "./words.js";

const MOST_LINES = 200;

// rackSheet is a table, because a browser repeats a table's head on each page that the table runs over.
function rackSheet([name, jobs]) {
  const { title, time } = parts.head;
  const heading = el("h2", null, rackName(name), el("span.faint", null, joined(title, time && clock(time))));
  const cards = jobs.map((job) => jobCard(job, ROOM.paper));
  const body = [
    el("div.with-rack", null, el("div", null, cards), hall.racks.has(name) && elevation(hall.racks.get(name))),
    treesOfJobs(jobs),
    el("p.sign", null, say("done-by")),
  ];
  const band = (tag, content) => el(tag, null, el("tr", null, el("td", null, content)));
  return el("table.sheet", null, band("thead", heading), band("tbody", body));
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
