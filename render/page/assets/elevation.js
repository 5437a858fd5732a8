// A rack's elevation.

import { link } from "./address.js";
import { svg } from "./dom.js";
import { FAULTS, SIGNS, worstOf } from "./status.js";
import { fitName, rackName } from "./words.js";

const UNIT_HEIGHT = 15;
const USUAL_RACK_UNITS = 42;
// A larger U or height is a mistake in the plan, and would make a huge drawing.
const MOST_UNITS = 100;

const OUT_OF_SCOPE = { style: "out-of-scope", sign: "–" };

// markOf gives a device's style and sign. Only a device that was checked whole, and has no fault, gets a tick.
function markOf(device) {
  const status = worstOf(device.cables)?.status || "pending";
  if (device.faulty && !FAULTS.includes(status)) return { style: "faulty", sign: "!" };
  if (status === "ok" && device.warned) return { style: "degraded", sign: "!" };
  if (status === "ok" && device.outOfScopePorts.length > 0) return OUT_OF_SCOPE;
  return { style: status, sign: SIGNS[status] };
}

export function elevation(rack) {
  const placed = rack.devices.concat(rack.outOfScopeDevices).filter((device) => device.u > 0 && device.u <= MOST_UNITS);
  if (!placed.length) return null;
  const heightOf = (device) => Math.min(device.height, MOST_UNITS);
  const topUnit = (device) => device.u + heightOf(device) - 1;
  const units = Math.max(USUAL_RACK_UNITS, ...placed.map(topUnit));
  const topOf = (u) => (units - u) * UNIT_HEIGHT + 2;
  const chassis = (device) => {
    const inScope = rack.devices.includes(device);
    const { style, sign } = inScope ? markOf(device) : OUT_OF_SCOPE;
    const [top, height] = [topOf(topUnit(device)), heightOf(device) * UNIT_HEIGHT];
    return svg("a", { href: inScope && link({ device: device.name }), class: style },
      svg("rect", { x: 25, y: top + 1, width: 171, height: height - 2, rx: 2 }),
      svg("text", { x: 110, y: top + height / 2 + 4 }, sign + " " + fitName(device, 24)));
  };
  const height = units * UNIT_HEIGHT + 2;
  return svg("svg", { class: "elevation", viewBox: `0 0 200 ${height + 2}`, role: "img", "aria-label": rackName(rack.name) },
    svg("rect", { class: "frame", x: 22, y: 1, width: 177, height, rx: 3 }),
    Array.from({ length: units }, (_, i) => svg("text", { class: "unit", x: 18, y: topOf(i + 1) + 11 }, i + 1)),
    placed.map(chassis));
}
