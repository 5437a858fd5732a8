// Drawings of the metal: a rack's elevation, and a device's faceplate.

import { cableLink, link } from "./address.js";
import { el, svg } from "./dom.js";
import { byPortName, portsOf } from "./hall.js";
import { deviceLink, readState } from "./pieces.js";
import { FAULTS, SIGNS, worstOf } from "./status.js";
import { clip, fitName, joined, rackName, say, statusWord } from "./words.js";

const UNIT_HEIGHT = 15;
const USUAL_RACK_UNITS = 42;
// A larger U or height is a mistake in the plan, and would make a huge drawing.
const MOST_UNITS = 100;
const PORTS_IN_BANK = 8;

// markOf gives a device's style and sign. Only a device that was checked whole, and has no fault, gets a tick.
function markOf(device) {
  const status = worstOf(device.cables)?.status || "pending";
  if (device.faulty && !FAULTS.includes(status)) return { style: "faulty", sign: "!" };
  if (status === "ok" && device.outOfScopePorts.length > 0) return { style: "out-of-scope", sign: "–" };
  return { style: status, sign: SIGNS[status] };
}

export function elevation(rack) {
  const placed = rack.devices.filter((device) => device.u > 0 && device.u <= MOST_UNITS);
  if (!placed.length) return null;
  const heightOf = (device) => Math.min(device.height, MOST_UNITS);
  const topUnit = (device) => device.u + heightOf(device) - 1;
  const units = Math.max(USUAL_RACK_UNITS, ...placed.map(topUnit));
  const topOf = (u) => (units - u) * UNIT_HEIGHT + 2;
  const chassis = (device) => {
    const { style, sign } = markOf(device);
    const [top, height] = [topOf(topUnit(device)), heightOf(device) * UNIT_HEIGHT];
    return svg("a", { href: link({ device: device.name }), class: style },
      svg("rect", { x: 25, y: top + 1, width: 171, height: height - 2, rx: 2 }),
      svg("text", { x: 110, y: top + height / 2 + 4 }, sign + " " + fitName(device.name, 24)));
  };
  const height = units * UNIT_HEIGHT + 2;
  return svg("svg", { class: "elevation", viewBox: `0 0 200 ${height + 2}`, role: "img", "aria-label": rackName(rack.name) },
    svg("rect", { class: "frame", x: 22, y: 1, width: 177, height, rx: 3 }),
    Array.from({ length: units }, (_, i) => svg("text", { class: "unit", x: 18, y: topOf(i + 1) + 11 }, i + 1)),
    placed.map(chassis));
}

// faceOf gives what is written beside a port. On a switch that is its number alone.
function faceOf(device, name) {
  const number = device.tier > 0 && /\d.*/.exec(name)?.[0];
  return clip(number || name, 14);
}

function cabledPort(device, { name, cable, far }) {
  const about = joined(`${name} → ${far.device.name} ${far.port}`, statusWord(cable.status));
  const needsSign = cable.status !== "ok" && cable.status !== "pending";
  return el("a.port." + cable.status, { href: cableLink(cable), title: about, "aria-label": about },
    faceOf(device, name), needsSign && el("b", null, SIGNS[cable.status]));
}

function drawPorts(device) {
  const cabled = portsOf(device);
  // A miswired cable may also be in a port that the report has no cable for.
  const strays = [...device.strayPlugs.values()].filter((stray) => !cabled.some((port) => port.name === stray.name));
  const plain = (names, style, words) => names.filter((name) => !device.strayPlugs.has(name)).map((name) => (
    { name, node: el("span.port." + style, { title: joined(name, words) }, faceOf(device, name)) }));
  const ports = [
    ...cabled.concat(strays).map((port) => ({ name: port.name, node: cabledPort(device, port) })),
    ...plain(device.freePorts, "free", say("free")),
    ...plain(device.outOfScopePorts, "out-of-scope", say("out-of-scope")),
  ];
  return ports.sort(byPortName).map((port) => port.node);
}

function inBanks(ports) {
  const banks = [];
  for (let i = 0; i < ports.length; i += PORTS_IN_BANK) banks.push(el("div.bank", null, ports.slice(i, i + PORTS_IN_BANK)));
  return banks;
}

export function faceplate(device) {
  const role = device.role === "host" ? say("host") : device.role;
  const ports = drawPorts(device);
  return el("article.card.plate", null,
    el("h4", null,
      deviceLink(device),
      el("span.faint", null, joined(device.u > 0 && "U" + device.u, role, device.model)),
      device.faulty && el("span.chip.faulty", null, "! " + say("has-fault")),
      device.outOfScopePorts.length > 0 && el("span.chip.out-of-scope", null, say("partly-out-of-scope")),
      readState(device)),
    el("div.ports", null, device.tier > 0 ? inBanks(ports) : ports));
}
