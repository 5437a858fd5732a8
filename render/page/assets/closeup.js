// The close-up of a job: the ports to work on in the middle, with the plan to their left and what was found to their right.

import { el, svg } from "./dom.js";
import { parts } from "./parts.js";
import { SIGNS } from "./status.js";
import { clip, fitName, say } from "./words.js";

const BOX = { width: 96, height: 30 };
const ROW_HEIGHT = 35;
const TOP = 18;
// The left edge of each column.
const COLUMNS = { planned: 1, near: 137, found: 273 };

const middleOf = (row) => TOP + row * ROW_HEIGHT + BOX.height / 2;

function portBox(left, row, { device, port }) {
  const x = left + BOX.width / 2;
  const squeeze = (text) => (text.length > 12 ? { textLength: BOX.width - 6, lengthAdjust: "spacingAndGlyphs" } : {});
  const name = fitName(device, 16);
  return svg("g", { class: left === COLUMNS.near ? "near" : "far" },
    svg("title", null, device + " " + port),
    svg("rect", { x: left, y: TOP + row * ROW_HEIGHT, ...BOX, rx: 3 }),
    svg("text", { x, y: middleOf(row) - 3, ...squeeze(name) }, name),
    svg("text", { x, y: middleOf(row) + 10, class: "strong", ...squeeze(port) }, clip(port, 14)));
}

function wire(kind, left, leftRow, right, rightRow) {
  const [from, to, bend] = [middleOf(leftRow), middleOf(rightRow), (left + right) / 2];
  return svg("path", { class: "wire " + kind, d: `M${left} ${from}C${bend} ${from} ${bend} ${to} ${right} ${to}` });
}

function plannedWire({ near, far }) {
  return wire("planned", COLUMNS.planned + BOX.width, far, COLUMNS.near, near);
}

// A miswired cable needs no sign, since its wire goes to another row than the plan's.
function foundWire({ near, far, status }) {
  const left = COLUMNS.near + BOX.width;
  const sign = { x: (left + COLUMNS.found) / 2, y: (middleOf(near) + middleOf(far)) / 2 - 5, class: "strong" };
  return [wire(status, left, near, COLUMNS.found, far), status !== "miswired" && svg("text", sign, SIGNS[status])];
}

export function closeUp(sketch) {
  const title = (left, words, classes) => svg("text", { x: left + BOX.width / 2, y: 11, class: classes }, words);
  const farBoxes = (left, lines) => [...new Set(lines.map((line) => line.far))].map((row) => portBox(left, row, sketch.far[row]));
  const meant = parts.head.planned ? say("planned") : say("expected");
  const width = COLUMNS.found + BOX.width + 1;
  const height = TOP + Math.max(sketch.near.length, sketch.far.length) * ROW_HEIGHT;
  return el("figure.close-up", null,
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": meant + " / " + say("found") },
      sketch.planned.length > 0 && title(COLUMNS.planned, meant, "strong plan"),
      title(COLUMNS.found, say("found"), "strong"),
      sketch.planned.map(plannedWire),
      sketch.found.map(foundWire),
      farBoxes(COLUMNS.planned, sketch.planned),
      sketch.near.map((port, row) => portBox(COLUMNS.near, row, port)),
      farBoxes(COLUMNS.found, sketch.found)),
    sketch.more > 0 && el("figcaption.faint", null, say("more-cables", { count: sketch.more })));
}
