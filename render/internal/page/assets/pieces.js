// Pieces that several views use.

// The board fills these in. A saved page leaves them empty.
const extras = { actions: () => null, alarm: () => null, notices: () => null, changed: () => {} };

function statusWord(status) {
  return {
    ok: parts.head.planned ? say("ok") : say("seen"), pending: parts.live ? say("to-do") : say("pending"), unverified: say("unverified"),
    unplanned: say("unplanned"), degraded: say("degraded"), down: say("down"), miswired: say("miswired"),
  }[status];
}

function chip(status) {
  return el("span.chip." + status, null, SIGNS[status] + " " + statusWord(status));
}

function clock(seconds) {
  return new Date(seconds * 1000).toISOString().slice(0, 19).replace("T", " ") + " UTC";
}

// A device that was read on the report's own day needs no date.
function briefClock(seconds) {
  return clock(seconds).slice(0, 10) === clock(parts.head.time || 0).slice(0, 10) ? clock(seconds).slice(11, 16) + " UTC" : clock(seconds);
}

// when shows a time: by the clock on a saved page, and as an age on the board.
function when(seconds, saved = briefClock) {
  return seconds ? el("time", { "data-at": seconds }, (extras.age || saved)(seconds)) : null;
}

const rackName = (name) => (name ? say("rack", { rack: name }) : hall.racks.size > 1 ? say("no-rack") : say("all-devices"));
const placeOf = (device) => [device.rack, device.u && "U" + device.u].filter(Boolean).join(" ");
const deviceLink = (device) => el("a", { href: link({ device: device.name }) }, device.name);

function cableLink(cable) {
  return link({ device: cable.a.name, port: cable.aPort, to: cable.z.name });
}

function bar(counts) {
  return el("div.bar", { "aria-hidden": true }, [0, 6, 5, 4, 3, 2, 1].map((harm) => (
    counts[harm] > 0 && el("i." + STATUSES[harm], { style: { flexGrow: counts[harm] } }))));
}

function legend(counts) {
  return el("p.legend", null, STATUSES.map((status, harm) => counts[harm] > 0 && el("span", null,
    el("i.key." + status, null, SIGNS[status]), el("b", null, digits(counts[harm])), " " + statusWord(status))));
}

function section(title, ...children) {
  return el("section", null, el("h2", null, title), children);
}

function jobCard(job) {
  const cables = job.cables.map((number) => hall.cables[number]);
  const device = hall.byName.get(job.device);
  const seen = oldestRead(device ? [device] : []) || (cables.length ? seenAt(cables[0]) : 0);
  return el("article.card.job", { "data-job": job.id },
    el("span.number", null, job.number),
    el("div.task", null,
      el("h4", null, extras.alarm(cables), device ? el("a", { href: link({ device: device.name }) }, job.what) : job.what),
      job.why && el("p", null, job.why),
      el("p.faint", null, job.notes, parts.live && seen > 0 && [job.notes && " · ", when(seen)]),
      extras.actions(cables, job)),
    cables.length > 0 && closeUp(job.sketch));
}

function jobList(name, jobs) {
  return jobs.length > 0 && section(say("jobs"), some(name, jobs, 30, jobCard));
}

// remarkList shows a few lines of each kind, the rarest kind first, so that a hundred of one cannot bury another.
function remarkList(title, lines) {
  if (!lines?.length) return null;
  const kinds = [...groupBy(lines, (line) => line.kind)].sort((x, y) => x[1].length - y[1].length);
  return section(title, el("div.card.lines", null, kinds.map(([kind, alike]) => some(title + kind, alike, 8, (line) => (
    el("p." + (line.severity || ""), null, hall.byName.has(line.device) ? el("a", { href: link({ device: line.device }) }, line.text) : line.text))))));
}

function findingLists(findings) {
  const of = (severity) => findings.filter((f) => f.severity === severity);
  return [remarkList(say("errors"), of("error")), remarkList(say("warnings"), of("warning")), remarkList(say("notes"), of("info"))];
}

// cableRow reads from the end that is among the given devices, where there is one.
function cableRow(cable, here) {
  const turned = here && !here.includes(cable.a);
  const end = (device, port) => el("span.end", null, el("b", null, device.name + " " + port), el("small", null, placeOf(device)));
  const ends = [end(cable.a, cable.aPort), end(cable.z, cable.zPort)];
  const note = noteOf(cable);
  const found = turned ? note.z : note.a;
  return el("a.cable", { href: cableLink(cable) },
    el("span.state", null, chip(statusOf(cable)), extras.alarm([cable])),
    el("span.ends", null, ends[turned ? 1 : 0], el("span.faint", null, "→"), ends[turned ? 0 : 1]),
    el("span.about.faint", null, joined(cable.label, cable.kind, found && say("found-on", { port: found }), note.detail),
      parts.live && seenAt(cable) > 0 && [" ", when(seenAt(cable))]));
}

function cableList(title, cables, first, here) {
  return cables.length > 0 && section(title, el("div.card.lines", null, some(title, cables, first, (cable) => cableRow(cable, here))));
}

function pairs(rows) {
  return el("dl", null, rows.map(([term, value]) => value && [el("dt", null, term), el("dd", null, value)]));
}
