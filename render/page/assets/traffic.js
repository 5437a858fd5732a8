// The results of traffic tests: a table of the kinds of path, and a heat map of senders and receivers.

import { link } from "./address.js";
import { el, svg } from "./dom.js";
import { hall } from "./hall.js";
import { parts } from "./parts.js";
import { cableList, remarkList, section } from "./pieces.js";
import { clip, joined } from "./words.js";

const LETTER_WIDTH = 6.4;
const LONGEST_NAME = 28;

function pathTable([header, ...rows]) {
  const line = (tag, cells) => el("tr", null, cells.map((text) => el(tag, null, text)));
  return rows.length > 0 && el("div.wide", null, el("table.paths", null, line("th", header), rows.map((row) => line("td", row))));
}

function heatMap({ groups, cells }) {
  const size = groups.length > 16 ? { width: 30, height: 18 } : { width: 48, height: 28 };
  const names = groups.map(({ name, value: rack }) => clip(joined(rack, name), LONGEST_NAME));
  const margin = 12 + LETTER_WIDTH * Math.max(...names.map((name) => name.length));
  const [width, height] = [margin + groups.length * size.width + 1, margin + groups.length * size.height + 1];
  const x = (column) => margin + column * size.width;
  const y = (row) => margin + row * size.height;
  const middle = (row) => y(row + 0.5) + 3.5;
  const label = (name, i) => [
    svg("text", { class: "row", x: margin - 6, y: middle(i) }, name),
    svg("text", { class: "column", transform: `translate(${x(i + 0.5) + 3.5} ${margin - 6}) rotate(-90)` }, name),
  ];
  const cell = (each) => svg("a", { class: each.class, href: hall.byName.has(each.device) && link({ device: each.device }) },
    svg("title", null, each.title),
    svg("rect", { x: x(each.column), y: y(each.row), ...size }),
    svg("text", { x: x(each.column + 0.5), y: middle(each.row) }, each.text));
  const startsRack = (i) => i > 0 && groups[i].value !== groups[i - 1].value;
  const rule = (_, i) => startsRack(i) && svg("path", { d: `M${margin} ${y(i)}H${width}M${x(i)} ${margin}V${height}` });
  return svg("svg", { class: "heat", width, height, viewBox: `0 0 ${width} ${height}` },
    svg("rect", { x: margin, y: margin, width: width - margin - 1, height: height - margin - 1 }),
    names.map(label), cells.map(cell), groups.map(rule));
}

export function trafficView() {
  const { titles, coverage, paths, map, notFast, untested = [] } = parts.traffic;
  const key = (level) => el("span", null, el("i.key." + level.class, null, level.text || "\u00a0"), level.title);
  return [
    section(titles.paths, el("div.card", null, el("p", null, coverage), pathTable(paths))),
    map && section(titles.map, el("div.card", null,
      el("p", null, map.caption), el("p.legend", null, map.legend.map(key)), el("div.wide", null, heatMap(map)))),
    remarkList(titles.notFast, notFast),
    cableList(titles.untested, untested.map((number) => hall.cables[number]), 12),
  ];
}
