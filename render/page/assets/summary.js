// The views of the whole report: the verdict with the jobs, the graph, and the inputs.

import { link } from "./address.js";
import { el } from "./dom.js";
import { hall, oldestRead } from "./hall.js";
import { jobCard } from "./jobs.js";
import { growingList } from "./lists.js";
import { parts } from "./parts.js";
import { bar, cableList, findingLists, legend, remarkList, section, when } from "./pieces.js";
import { clock, joined, rackName, say } from "./words.js";

export function verdictCard() {
  const { head } = parts;
  const planned = hall.cables.length - hall.counts.unplanned;
  const summary = parts.live ? say("cables-right", { ok: hall.counts.ok, planned }) : head.summary;
  const time = parts.live ? oldestRead(hall) : head.time;
  // A line may break between two counts, but not inside one.
  const counts = summary.split(" · ").map((words, i, all) => el("span", null, words, i + 1 < all.length && " · "));
  return el("section.card", null,
    el("div.verdict", null,
      el("span.badge." + head.verdict, null, head.verdictWord),
      el("div", null,
        el("h1", null, counts),
        el("p.faint", null, when(time, clock), time > 0 && head.notes.length > 0 && " · ", joined(...head.notes)))),
    hall.cables.length > 0 && [bar(hall.counts), legend(hall.counts)]);
}

export function jobsByRack() {
  if (hall.jobs.length === 0) {
    return hall.findings.length === 0 && hall.counts.pending === 0 && el("p.empty", null, say("no-jobs"));
  }
  const heading = (job, i) => {
    const startsRack = job.rack !== hall.jobs[i - 1]?.rack;
    const hasRacks = hall.racks.size > 1 || job.rack;
    return startsRack && hasRacks && el("h3", null, el("a", { href: link({ rack: job.rack }) }, rackName(job.rack) + " ›"));
  };
  const cards = growingList("jobs", hall.jobs, 60, (job, i) => [heading(job, i), jobCard(job)]);
  return section(say("job-count", { count: hall.jobs.length }), cards);
}

function coverageRow({ title, checked, of }) {
  return el("div", null,
    el("span", null, title), el("span.faint", null, say("checked", { checked, of })), bar({ ok: checked, pending: of - checked }));
}

export function jobsView() {
  return [
    verdictCard(),
    jobsByRack(),
    parts.live && cableList(say("next-cables"), hall.cables.filter((cable) => cable.status === "pending"), 6),
    parts.remarks.diagnosis?.map(({ title, lines }) => remarkList(title, lines)) ?? findingLists(hall.findings),
    closingLists(),
  ];
}

export function closingLists() {
  const { notChecked, waivers, coverage } = parts.remarks;
  return [
    remarkList(say("not-checked"), notChecked),
    remarkList(say("waivers"), waivers),
    coverage && section(say("coverage"), el("div.card.coverage", null, coverage.map(coverageRow))),
  ];
}

export function inputsView() {
  const row = ({ name, value }) => el("p.pair", null, el("span", null, name), el("span.faint", null, value));
  const table = (title, rows) => rows && section(title, el("div.card.lines", null, growingList(title, rows, 40, row)));
  return [table(say("limits"), parts.remarks.limits), table(say("inputs"), parts.remarks.inputs)];
}
