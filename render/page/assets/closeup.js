// The close-up of a job: the ports to work on in the middle, with the plan to their left and what was found to their right.

import { el, svg } from "./dom.js";
import { hall } from "./hall.js";
import { parts } from "./parts.js";
import { SIGNS } from "./status.js";
import { clip, fitName, say } from "./words.js";

const BOX = { width: 104, height: 30 };
const ROW_HEIGHT = 35;
const TOP = 18;
const TEXT_SIZE = 10.5;
// The left edge of each column.
const COLUMNS = { planned: 1, near: 141, found: 281 };

const middleOf = (row) => TOP + row * ROW_HEIGHT + BOX.height / 2;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `bold ${TEXT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;

// fitted writes a text in smaller letters if it would be wider than its box.
function fitted(place, text) {
  const scale = Math.min(1, (BOX.width - 4) / ruler.measureText(text).width);
  return svg("text", { ...place, style: { fontSize: TEXT_SIZE * scale + "px" } }, text);
}

function portBox(left, row, { device, port }) {
  const x = left + BOX.width / 2;
  return svg("g", { class: left === COLUMNS.near ? "near" : "far" },
    svg("title", null, device + " " + port),
    svg("rect", { x: left, y: TOP + row * ROW_HEIGHT, ...BOX, rx: 3 }),
    fitted({ x, y: middleOf(row) - 3 }, fitName(hall.byName.get(device) || { name: device }, 17)),
    fitted({ x, y: middleOf(row) + 10, class: "strong" }, clip(port, 17)));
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

// closeUpRows is 0 where a picture would tell nothing, because every cable is in its place.
export function closeUpRows({ near, far, planned, found }) {
  const inPlace = planned.length === 0 && found.every(({ status }) => status === "ok" || status === "degraded");
  return inPlace ? 0 : Math.max(near.length, far.length);
}

export function closeUp(sketch) {
  const title = (left, words, classes) => svg("text", { x: left + BOX.width / 2, y: 11, class: classes }, words);
  const rowsOf = (lines) => new Set(lines.map((line) => line.far));
  const farBoxes = (left, rows) => [...rows].map((row) => portBox(left, row, sketch.far[row]));
  const reached = rowsOf(sketch.found.filter((line) => !line.leadsNowhere));
  const nothing = (row) => svg("text", { x: COLUMNS.found + BOX.width / 2, y: middleOf(row) + 4, class: "nothing" }, say("nothing"));
  const meant = parts.head.planned ? say("planned") : say("expected");
  const width = COLUMNS.found + BOX.width + 1;
  const height = TOP + closeUpRows(sketch) * ROW_HEIGHT;
  return el("figure.close-up", null,
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": meant + " / " + say("found") },
      sketch.planned.length > 0 && title(COLUMNS.planned, meant, "strong plan"),
      title(COLUMNS.found, say("found"), "strong"),
      sketch.planned.map(plannedWire),
      sketch.found.map(foundWire),
      farBoxes(COLUMNS.planned, rowsOf(sketch.planned)),
      sketch.near.map((port, row) => portBox(COLUMNS.near, row, port)),
      farBoxes(COLUMNS.found, reached),
      [...rowsOf(sketch.found)].filter((row) => !reached.has(row)).map(nothing)));
}
