// The views of all racks, and of one.

import { jobLink, link } from "./address.js";
import { el } from "./dom.js";
import { elevation } from "./elevation.js";
import { faceplate } from "./faceplate.js";
import { hall, oldestRead, touching } from "./hall.js";
import { jobList } from "./jobs.js";
import { growingList } from "./lists.js";
import { parts } from "./parts.js";
import { bar, cableList, findingLists, legend, noMatch, scopeNote, section, when } from "./pieces.js";
import { FAULTS } from "./status.js";
import { verdictCard } from "./summary.js";
import { rackName, say } from "./words.js";

function progress({ counts, cutByScope }) {
  const wrong = FAULTS.reduce((total, status) => total + counts[status], 0);
  return el("p.tally", null,
    el("span", null, parts.head.planned ? say("count-right", { count: counts.ok }) : say("count-seen", { count: counts.ok })),
    wrong > 0 && el("b.wrong", null, say("count-wrong", { count: wrong })),
    counts.pending > 0 && el("span", null, say("count-to-do", { count: counts.pending })),
    counts.unverified > 0 && el("span", null, say("count-unverified", { count: counts.unverified })),
    cutByScope && el("span.chip.out-of-scope", null, say("partly-out-of-scope")));
}

export function rackTile(rack) {
  const jobs = hall.jobsByRack.get(rack.name) || [];
  const hasWork = jobs.length > 0 || rack.devices.some((device) => device.faulty);
  const allRight = rack.cables.length > 0 && rack.counts.ok === rack.cables.length;
  const done = allRight && !hasWork && !rack.cutByScope && !rack.devices.some((device) => device.warned);
  const silent = rack.devices.filter((device) => device.silent).length;
  return el(hasWork ? "a.card.tile.work" : "a.card.tile", { href: link({ rack: rack.name }) },
    el("h3", null,
      rack.name || rackName(""),
      done && el("span.tick", null, "✓"),
      jobs.length > 0 && el("span.chip.faulty", null, say("job-count", { count: jobs.length }))),
    bar(rack.counts),
    progress(rack),
    el("p.faint", null, silent > 0 && say("count-silent", { count: silent }) + " ", parts.live && when(oldestRead(rack))));
}

export function racksView() {
  const racks = [...hall.racks.values()];
  const withJobs = racks.filter((rack) => hall.jobsByRack.has(rack.name));
  const tiles = (title, list) => section(title, el("div.tiles", null, growingList(title, list, 240, rackTile)));
  return [
    verdictCard(),
    racks.length > 12 && withJobs.length > 0 && tiles(say("racks-with-jobs"), withJobs),
    tiles(say("all-racks"), racks),
  ];
}

function jobsElsewhere(jobs) {
  const row = (job) => el("p", null,
    el("a", { href: jobLink(job) }, `${job.number}. ${rackName(job.rack)} · ${job.what}`));
  return jobs.length > 0 && section(say("jobs-elsewhere"), el("div.card.lines", null, growingList("elsewhere", jobs, 5, row)));
}

export function rackView(name) {
  const rack = hall.racks.get(name);
  if (!rack) return noMatch(name);
  const jobs = touching(hall.jobs, rack.cables, rack.devices);
  return [
    el("section.card", null,
      el("h1", null, rackName(name), el("span.faint.read", null, when(oldestRead(rack)))), bar(rack.counts), progress(rack),
      rack.cutByScope && scopeNote()),
    jobList(jobs.filter((job) => job.rack === name)),
    jobsElsewhere(jobs.filter((job) => job.rack !== name)),
    cableList(say("next-cables"), rack.cables.filter((cable) => cable.status === "pending"), 6, rack.devices),
    findingLists(touching(hall.findings, rack.cables, rack.devices)),
    section(say("faceplates"), legend(rack.counts),
      el("div.with-rack", null, el("div", null, growingList("plates", rack.devices, 48, faceplate)), elevation(rack))),
  ];
}
