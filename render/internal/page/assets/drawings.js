// Close-ups, elevations, faceplates and the rail matrix.

function clip(text, most) {
  return text.length <= most ? text : text.slice(0, (most - 1) >> 1) + "…" + text.slice(-(most >> 1));
}

// closeUp draws the ports to work on in the middle, with the plan to their left and what was found to their right.
function closeUp(sketch) {
  const [width, height, step, top, columns] = [96, 30, 35, 18, [1, 137, 273]];
  const middle = (place) => top + place * step + height / 2;
  const squeeze = (text) => (text.length > 12 ? { textLength: width - 6, lengthAdjust: "spacingAndGlyphs" } : {});
  const port = (column, place, { device, port }) => svg("g", { class: column === 1 ? "near" : "far" },
    svg("title", null, device + " " + port),
    svg("rect", { x: columns[column], y: top + place * step, width, height, rx: 3 }),
    svg("text", { x: columns[column] + width / 2, y: middle(place) - 3, ...squeeze(device) }, clip(device, 16)),
    svg("text", { x: columns[column] + width / 2, y: middle(place) + 10, class: "strong", ...squeeze(port) }, clip(port, 14)));
  const wire = (column, from, to, kind) => {
    const [left, right] = [columns[column] + width, columns[column + 1]];
    const bend = (left + right) / 2;
    return svg("path", { class: "wire " + kind, d: `M${left} ${middle(from)}C${bend} ${middle(from)} ${bend} ${middle(to)} ${right} ${middle(to)}` });
  };
  const reached = (lines) => [...new Set(lines.map((line) => line.far))];
  const meant = parts.head.planned ? say("planned") : say("expected");
  const rows = Math.max(sketch.near.length, sketch.far.length);
  return el("figure.close-up", null,
    svg("svg", { viewBox: `0 0 370 ${top + rows * step}`, role: "img", "aria-label": meant + " / " + say("found") },
      sketch.planned.length > 0 && svg("text", { x: columns[0] + width / 2, y: 11, class: "strong plan" }, meant),
      svg("text", { x: columns[2] + width / 2, y: 11, class: "strong" }, say("found")),
      sketch.planned.map((line) => wire(0, line.far, line.near, "planned")),
      sketch.found.map((line) => [wire(1, line.near, line.far, line.status), line.status !== "miswired" &&
        svg("text", { x: 253, y: (middle(line.near) + middle(line.far)) / 2 - 5, class: "strong" }, SIGNS[line.status])]),
      reached(sketch.planned).map((place) => port(0, place, sketch.far[place])),
      sketch.near.map((end, place) => port(1, place, end)),
      reached(sketch.found).map((place) => port(2, place, sketch.far[place]))),
    sketch.more > 0 && el("figcaption.faint", null, say("more-cables", { count: sketch.more })));
}

function elevation(rack) {
  const placed = rack.devices.filter((d) => d.u > 0 && d.u <= 100);
  if (!placed.length) return null;
  const tall = (d) => Math.min(d.height || 1, 100);
  const [unit, units] = [15, Math.max(42, ...placed.map((d) => d.u + tall(d) - 1))];
  const y = (u) => (units - u) * unit + 2;
  return svg("svg", { class: "elevation", viewBox: `0 0 200 ${units * unit + 4}`, role: "img", "aria-label": rackName(rack.name) },
    svg("rect", { class: "frame", x: 22, y: 1, width: 177, height: units * unit + 2, rx: 3 }),
    Array.from({ length: units }, (_, i) => svg("text", { class: "unit", x: 18, y: y(i + 1) + 11 }, i + 1)),
    placed.map((d) => {
      const [top, status] = [y(d.u + tall(d) - 1), d.cables.length ? worstOf(d.cables) : "pending"];
      return svg("a", { href: link({ device: d.name }), class: status },
        svg("rect", { x: 25, y: top + 1, width: 171, height: tall(d) * unit - 2, rx: 2 }),
        svg("text", { x: 110, y: top + (tall(d) * unit) / 2 + 4 }, SIGNS[status] + " " + clip(d.name, 24)));
    }));
}

// withFreePorts puts a switch's unused ports between the others, where the names are one numbered series.
function withFreePorts(device, ports) {
  const names = ports.map((port) => /^(.*?)(\d{1,4})$/.exec(port.name));
  if (!device.tier || !ports.length || names.some((name) => !name || name[1] !== names[0][1])) return ports;
  const byNumber = new Map(ports.map((port, i) => [Number(names[i][2]), port]));
  const first = byNumber.has(0) ? 0 : 1;
  const count = Math.max(device.portCount, Number(names.at(-1)[2]) + 1 - first);
  // SONiC numbers ports by their lanes, in steps of four or eight.
  if (byNumber.size < ports.length || count > (device.portCount || Math.max(64, 2 * ports.length))) return ports;
  return Array.from({ length: count }, (_, i) => byNumber.get(first + i) || { name: names[0][1] + (first + i) });
}

function faceplate(device) {
  const ports = withFreePorts(device, portsOf(device));
  const face = (name) => (device.tier ? /\d.*/.exec(name)?.[0] || name : name);
  const socket = (port) => {
    if (!port.cable) return el("span.port.free", { title: joined(port.name, say("free")) }, face(port.name));
    const status = statusOf(port.cable);
    const about = joined(port.name + " → " + port.peer.name + " " + port.peerPort, statusWord(status));
    return el("a.port." + status, { href: cableLink(port.cable), title: about, "aria-label": about },
      clip(face(port.name), 14), status !== "ok" && status !== "pending" && el("b", null, SIGNS[status]));
  };
  const banks = [];
  for (let i = 0; i < ports.length; i += 8) banks.push(ports.slice(i, i + 8));
  return el("article.card.plate", null,
    el("h4", null, deviceLink(device), el("span.faint", null, joined(device.u > 0 && "U" + device.u, device.role === "host" ? say("host") : device.role, device.model)), readState(device)),
    el("div.ports", null, device.tier ? banks.map((bank) => el("div.bank", null, bank.map(socket))) : ports.map(socket)));
}

function readState(device) {
  if (hall.silent.has(device.number)) return el("span.chip.stale", null, parts.live ? say("stale") : say("silent"));
  return el("span.faint.read", null, when(readAt(device)) || say("not-read"));
}

function railOfLeaf(found) {
  const leaf = found && hall.byName.get(found.slice(0, found.lastIndexOf(" ")));
  const rails = new Set(leaf?.cables.map((cable) => cable.rail).filter((rail) => rail >= 0));
  return rails.size === 1 ? [...rails][0] : undefined;
}

// matrixBlock paints the ground as right, and then only the cells that are not.
function matrixBlock({ hosts, rails }) {
  const [left, top, width, height] = [104, 18, 20, 15];
  const cell = (host, row, rail, column) => {
    const place = { x: left + column * width, y: top + row * height, width, height };
    const cable = host.cables.filter((c) => c.rail === rail).sort((x, y) => harmOf(y) - harmOf(x))[0];
    if (!cable) return svg("rect", { ...place, class: "none" });
    if (harmOf(cable) === OK) return null;
    const reached = railOfLeaf(cable.a === host ? noteOf(cable).a : noteOf(cable).z);
    const sign = reached === undefined || reached === rail ? SIGNS[statusOf(cable)] : String(reached);
    return svg("a", { href: cableLink(cable), class: statusOf(cable) },
      svg("rect", place), svg("text", { x: place.x + width / 2, y: place.y + 11.5 }, sign));
  };
  const size = { width: left + rails.length * width, height: top + hosts.length * height };
  return svg("svg", { class: "block", ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    rails.map((rail, column) => svg("g", { class: "ok" },
      svg("text", { x: left + (column + 0.5) * width, y: 12 }, rail),
      svg("rect", { x: left + column * width, y: top, width, height: hosts.length * height }))),
    hosts.map((number, row) => {
      const host = hall.devices[number];
      const cells = rails.map((rail, column) => cell(host, row, rail, column)).filter(Boolean);
      const faulty = host.cables.some((cable) => cable.rail >= 0 && harmOf(cable) >= UNPLANNED);
      return [cells, svg("a", { href: link({ device: host.name }) },
        svg("text", { class: faulty ? "host strong" : "host", x: left - 6, y: top + row * height + 11.5 }, clip(host.name, 15)))];
    }));
}
