// The views of one device, and of one cable.

import { link } from "./address.js";
import { el } from "./dom.js";
import { hall, portsOf, touching } from "./hall.js";
import { faceplate } from "./hardware.js";
import { hooks } from "./hooks.js";
import { cableList, chip, deviceLink, findingLists, jobList, legend, noMatch, readState, when } from "./pieces.js";
import { countStatuses } from "./status.js";
import { foundWords, placeOf, rackName, say } from "./words.js";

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
    jobList(touching(hall.jobs, cables, [device])),
    findingLists(touching(hall.findings, cables, [device])),
    cableList(say("cables"), cables, 80, [device]),
  ];
}

function bigEnd({ device, port, found }) {
  return el("div.big-end", null,
    el("p.faint", null, el("a", { href: link({ rack: device.rack.name }) }, placeOf(device))),
    el("h2", null, deviceLink(device), " " + port),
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
  return [
    trail(cable.a.device.rack, cable.a.device),
    el("section.card.one-cable", null,
      el("h1", null, chip(cable.status), hooks.alarmChip([cable]), cable.label, el("span.faint.read", null, when(cable.seenAt))),
      cable.detail && el("p", null, cable.detail),
      el("div.big-ends", null, bigEnd(cable.a), bigEnd(cable.z)),
      cableFacts(cable),
      hooks.buttons([cable])),
    jobList(touching(hall.jobs, [cable], [])),
    findingLists(touching(hall.findings, [cable], [])),
  ];
}
