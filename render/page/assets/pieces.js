// Pieces that several views use.

import { cableLink, link } from "./address.js";
import { el } from "./dom.js";
import { groupBy } from "./group.js";
import { hall } from "./hall.js";
import { hooks } from "./hooks.js";
import { growingList } from "./lists.js";
import { parts } from "./parts.js";
import { SIGNS, STATUSES } from "./status.js";
import { briefClock, digits, endWords, faultWords, foundWords, joined, placeOf, say, statusWord } from "./words.js";

export function chip(status) {
  return el("span.chip." + status, null, SIGNS[status] + " " + statusWord(status));
}

// when shows a time: by the clock on a saved page, and as an age on the board.
export function when(seconds, byClock = briefClock) {
  return seconds ? el("time", { "data-at": seconds }, (hooks.age || byClock)(seconds)) : null;
}

export function deviceLink(device) {
  return el("a", { href: link({ device: device.name }) }, device.name);
}

// linkedText makes a text a link to a device, if the hall has that device.
export function linkedText(text, deviceName) {
  return hall.byName.has(deviceName) ? el("a", { href: link({ device: deviceName }) }, text) : text;
}

export function readState(device) {
  if (device.silent) return el("span.chip.stale", null, parts.live ? say("stale") : say("silent"));
  return el("span.faint.read", null, when(device.readAt) || say("not-read"));
}

// bar shows the right cables first, and then the others from the worst.
export function bar(counts) {
  const statuses = ["ok", ...STATUSES.slice(1).reverse()].filter((status) => counts[status] > 0);
  return el("div.bar", { "aria-hidden": true }, statuses.map((status) => el("i." + status, { style: { flexGrow: counts[status] } })));
}

export function legend(counts) {
  return el("p.legend", null, STATUSES.map((status) => counts[status] > 0 && el("span", null,
    el("i.key." + status, null, SIGNS[status]), el("b", null, digits(counts[status])), " " + statusWord(status))));
}

export function section(title, ...children) {
  return el("section", null, el("h2", null, title), children);
}

// scopeNote reminds the viewer that the report is not of the whole hall.
export function scopeNote() {
  return parts.head.scope && el("p.faint.scope", null, joined(parts.head.scope, say("rest-not-checked")));
}

export function noMatch(query) {
  return el("div.empty", null, el("p", null, say("no-match", { query })), scopeNote());
}

// deviceChips says what a device's cables do not show.
export function deviceChips(device) {
  return [
    device.faulty && el("span.chip.faulty", null, "! " + say("has-fault")),
    !device.faulty && device.warned && el("span.chip.degraded", null, "! " + say("has-warning")),
    device.outOfScopePorts.length > 0 && el("span.chip.out-of-scope", null, say("partly-out-of-scope")),
  ];
}

// remarkList shows a few lines of each kind, the rarest kind first, so that a hundred of one cannot bury another.
export function remarkList(title, lines) {
  if (!lines?.length) return null;
  const row = (line) => el("p." + (line.severity || ""), null, linkedText(line.text, line.device));
  const kinds = [...groupBy(lines, (line) => line.kind).values()].sort((x, y) => x.length - y.length);
  return section(title, el("div.card.lines", null, kinds.map((alike) => growingList(title + alike[0].kind, alike, 8, row))));
}

export function findingLists(findings) {
  const of = (severity) => findings.filter((finding) => finding.severity === severity);
  return [remarkList(say("errors"), of("error")), remarkList(say("warnings"), of("warning")), remarkList(say("notes"), of("info"))];
}

// cableRow starts from the end that is on one of nearDevices, if those are given.
function cableRow(cable, nearDevices) {
  const fromZ = nearDevices && !nearDevices.includes(cable.a.device);
  const [near, far] = fromZ ? [cable.z, cable.a] : [cable.a, cable.z];
  const end = (side) => el("span.end", null, el("b", null, endWords(side)), el("small", null, placeOf(side.device)));
  return el("a.cable", { href: cableLink(cable) },
    el("span.state", null, chip(cable.status), hooks.alarmChip([cable])),
    el("span.ends", null, end(near), el("span.faint", null, "→"), end(far)),
    el("span.about.faint", null,
      joined(cable.label, cable.kind, near.found && foundWords(near.found), faultWords(cable)),
      parts.live && cable.seenAt > 0 && [" ", when(cable.seenAt)]));
}

export function cableList(title, cables, firstLength, nearDevices) {
  const rows = growingList(title, cables, firstLength, (cable) => cableRow(cable, nearDevices));
  return cables.length > 0 && section(title, el("div.card.lines", null, rows));
}
