// The views of one device, of one cable, and of chosen jobs.

import { link } from "./address.js";
import { el } from "./dom.js";
import { faceplate } from "./faceplate.js";
import { hall, portsOf, touching } from "./hall.js";
import { hooks } from "./hooks.js";
import { jobCard, jobList, ROOM } from "./jobs.js";
import { hostTree, treesOfJobs } from "./pictures.js";
import {
  cableList, chip, deviceChips, deviceLink, findingLists, legend, noMatch, readState, remarkList, scopeNote, when,
} from "./pieces.js";
import { countStatuses } from "./status.js";
import { faultWords, foundWords, placeOf, rackName, say } from "./words.js";

function trail(rack, device) {
  return el("p.trail", null,
    el("a", { href: link({ view: "racks" }) }, say("all-racks")), " › ",
    el("a", { href: link({ rack: rack.name }) }, rackName(rack.name)),
    device && [" › ", deviceLink(device)]);
}

export function deviceView(name) {
  const device = hall.byName.get(name);
  if (!device) return noMatch(name);
  const cables = [...new Set(portsOf(device).map((port) => port.cable))];
  return [
    trail(device.rack),
    faceplate(device),
    legend(countStatuses(cables)),
    device.outOfScopePorts.length > 0 && scopeNote(),
    jobList(touching(hall.jobs, cables, [device])),
    findingLists(touching(hall.findings, cables, [device])),
    hostTree(name),
    cableList(say("cables"), cables, 80, [device]),
  ];
}

export function jobView(ids) {
  const jobs = hall.jobs.filter((job) => ids.includes(job.id));
  if (jobs.length === 0) return el("p.empty", null, say("job-gone"));
  if (jobs.length > 1) return jobList(jobs);
  const [job] = jobs;
  const device = hall.byName.get(job.device);
  const [tree] = treesOfJobs(jobs);
  return [
    device && trail(device.rack, device),
    el("section", null, jobCard(job, ROOM.alone), device && faceplate(device)),
    tree,
    cableList(say("cables"), job.cables, 80, device && [device]),
    remarkList(say("job-clears"), job.findings.filter((finding) => !tree || !finding.insideHost)),
  ];
}

// Beside a right cable, a host's own fault is marked, so that the host is not taken for right too.
function bigEnd({ device, port, portLabel, found }, cable) {
  const marksHost = cable.status === "ok" && device.tier === 0;
  return el("div.big-end", null,
    el("p.faint", null, el("a", { href: link({ rack: device.rack.name }) }, placeOf(device))),
    el("h2", null, deviceLink(device), " " + portLabel),
    el("p", null, portLabel !== port && el("span.faint", null, port + " "), marksHost && deviceChips(device)),
    found && el("p.wrong", null, foundWords(found)),
    readState(device));
}

function cableFacts(cable) {
  const fact = (term, value) => value && [el("dt", null, term), el("dd", null, value)];
  const seenFrom = [cable.a, cable.z].filter((end) => end.saw).map((end) => end.device.name);
  return el("dl", null,
    fact(say("kind"), cable.kind),
    fact(say("rail"), cable.rail?.toString()),
    fact(say("plan-row"), cable.planRow > 0 && cable.planRow),
    fact(say("seen-from"), seenFrom.join(", ") || say("neither-end")));
}

// cableView takes the fields that cableLink puts in an address.
export function cableView({ device, port, to }) {
  const isNamed = ({ a, z }) => a.device.name === device && a.port === port && z.device.name === to;
  const cable = hall.byName.get(device)?.cables.find(isNamed);
  if (!cable) return noMatch(device + " " + port);
  const hosts = [cable.a.device, cable.z.device].filter((end) => end.tier === 0).map((host) => host.name);
  const isInsideItsHost = (job) => job.cables.length === 0 && hosts.includes(job.device);
  return [
    trail(cable.a.device.rack, cable.a.device),
    el("section.card.one-cable", null,
      el("h1", null, chip(cable.status), hooks.alarmChip([cable]), cable.label, el("span.faint.read", null, when(cable.seenAt))),
      faultWords(cable) && el("p", null, faultWords(cable)),
      el("div.big-ends", null, bigEnd(cable.a, cable), bigEnd(cable.z, cable)),
      cable.stops.length > 0 && el("p", null, cable.stops.join(" → ")),
      cableFacts(cable),
      hooks.buttons([cable])),
    jobList(hall.jobs.filter((job) => job.cables.includes(cable) || isInsideItsHost(job))),
    findingLists(touching(hall.findings, [cable], [])),
  ];
}
