// A device's faceplate: two rows of cages, with the odd numbers above the even ones.

import { cableLink } from "./address.js";
import { el } from "./dom.js";
import { groupBy } from "./group.js";
import { byPortLabel, byPortName, cageOf, portsOf } from "./hall.js";
import { deviceChips, deviceLink, readState } from "./pieces.js";
import { FAULTS, SIGNS } from "./status.js";
import { clip, endWords, joined, roleWord, say, statusWord } from "./words.js";

// A higher number is no place on a faceplate.
const MOST_CAGES = 256;
// SONiC numbers its ports by their first lane: Ethernet0, Ethernet8, Ethernet16.
const LANES = [8, 4];

// allPorts lists the ports that have a cable, and then the others with their style and words.
function allPorts(device) {
  const cabled = portsOf(device);
  // A miswired cable may also be in a port that the report has no cable for.
  const strays = [...device.strayPlugs.values()].filter((stray) => !cabled.some((port) => port.name === stray.name));
  const plain = (names, style, words) => (
    names.filter((name) => !device.strayPlugs.has(name)).map((name) => ({ name, label: name, style, words })));
  return [
    ...cabled, ...strays,
    ...plain(device.freePorts, "free", say("free")),
    ...plain(device.outOfScopePorts, "out-of-scope", say("out-of-scope")),
  ];
}

function drawPort({ name, label, cable, far, style, words }, face) {
  if (!cable) return el("span.port." + style, { title: joined(name, words) }, face);
  const about = joined(`${label} → ${endWords(far)}`, label !== name && name, statusWord(cable.status));
  const needsSign = cable.status !== "ok" && cable.status !== "pending";
  return el("a.port." + cable.status, { href: cableLink(cable), title: about, "aria-label": about },
    face, needsSign && el("b", null, SIGNS[cable.status]));
}

// faceOf gives what is written beside a port. On a switch that is its number alone.
function faceOf(device, { label }) {
  const number = device.tier > 0 && /\d.*/.exec(label)?.[0];
  return clip(number || label, 14);
}

// inPlaces puts each cage where its number says, and leaves a gap for a cage that nothing is known of.
// The cages outside the longest series, such as a management port, come last.
function inPlaces(cages) {
  const stemOf = (name) => name.replace(/\d+$/, "");
  const numberOf = (name) => Number(name.slice(stemOf(name).length));
  const names = [...cages.keys()];
  const byStem = groupBy(names.filter((name) => stemOf(name) !== name), stemOf);
  const [series = []] = [...byStem.values()].sort((x, y) => y.length - x.length);
  const numbers = series.map(numberOf);
  const lanes = numbers.length > 2 && LANES.find((count) => numbers.every((number) => number % count === 0));
  const first = lanes || numbers.includes(0) ? 0 : 1;
  const places = numbers.map((number) => (number - first) / (lanes || 1));
  const fits = new Set(places).size === places.length && places.every((place) => place < MOST_CAGES);
  if (!fits || 2 * series.length <= names.length) return [...cages.values()];
  const placed = Array.from({ length: Math.max(...places) + 1 }, () => []);
  series.forEach((name, i) => (placed[places[i]] = cages.get(name)));
  return placed.concat(names.filter((name) => !series.includes(name)).map((name) => cages.get(name)));
}

// cagesOf gives the ports in each cage, in the order of the metal.
function cagesOf(device, ports) {
  if (device.tier === 0) return ports.sort(byPortLabel).map((port) => [port]);
  return inPlaces(groupBy(ports.sort(byPortName), (port) => cageOf(device, port.name)));
}

export function faceplate(device) {
  const ports = allPorts(device);
  const cage = (legs) => el("div.cage", null, legs.map((port) => drawPort(port, faceOf(device, port))));
  const cages = cagesOf(device, ports).map(cage);
  // A phone shows only a part of a switch at a time, so its faulty ports are named below it too.
  const faulty = ports.filter(({ cable }) => device.tier > 0 && FAULTS.includes(cable?.status));
  const faultLink = ({ label, cable }) => el("a.chip." + cable.status, { href: cableLink(cable) }, SIGNS[cable.status] + " " + label);
  return el("article.card.plate", null,
    el("h4", null,
      deviceLink(device),
      el("span.faint", null, joined(device.u > 0 && "U" + device.u, roleWord(device.role), device.model)),
      deviceChips(device),
      readState(device)),
    el("div.pan", null, el(device.tier > 0 ? "div.ports.switch" : "div.ports", null, cages)),
    faulty.length > 0 && el("p.faulty-ports", null, faulty.map(faultLink)));
}
