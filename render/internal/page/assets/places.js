// The views of one rack, device or cable.

function missing(name) {
  return el("p.empty", null, say("no-match", { query: name }));
}

function trail(device, last) {
  return el("p.trail", null, el("a", { href: link({ view: "racks" }) }, say("all-racks")), " › ",
    el("a", { href: link({ rack: device.rack }) }, rackName(device.rack)), last && [" › ", deviceLink(device)]);
}

function countsOf(cables) {
  const counts = STATUSES.map(() => 0);
  for (const cable of cables) counts[harmOf(cable)]++;
  return counts;
}

function rackView(name) {
  const rack = hall.racks.get(name);
  if (!rack) return missing(name);
  const cables = cablesOf(rack.devices);
  const jobs = touching(hall.jobs, cables, rack.devices);
  const elsewhere = jobs.filter((job) => job.rack !== name);
  const toRun = cables.filter((cable) => harmOf(cable) === PENDING);
  return [
    el("section.card", null, el("h1", null, rackName(name), el("span.faint.read", null, when(oldestRead(rack.devices)))),
      bar(rack.counts), progress(rack.counts)),
    jobList("jobs", jobs.filter((job) => job.rack === name)),
    elsewhere.length > 0 && section(say("jobs-elsewhere"), el("div.card.lines", null, some("elsewhere", elsewhere, 5, (job) => (
      el("p", null, el("a", { href: link({ rack: job.rack }) }, `${job.number}. ${rackName(job.rack)} · ${job.what}`)))))),
    cableList(say("next-cables"), toRun, 6, rack.devices),
    findingLists(touching(parts.remarks.findings || [], cables, rack.devices)),
    section(say("faceplates"), legend(rack.counts),
      el("div.with-rack", null, el("div", null, some("plates", rack.devices, 48, faceplate)), elevation(rack))),
  ];
}

function deviceView(name) {
  const device = hall.byName.get(name);
  if (!device) return missing(name);
  const cables = [...new Set(portsOf(device).map((port) => port.cable))];
  return [
    trail(device), faceplate(device), legend(countsOf(cables)),
    jobList("jobs", touching(hall.jobs, cables, [device])),
    findingLists(touching(parts.remarks.findings || [], cables, [device])),
    cableList(say("cables"), cables, 80, [device]),
  ];
}

function cableAt(place) {
  return hall.byName.get(place.get("device"))?.cables.find((cable) => (
    cable.a.name === place.get("device") && cable.aPort === place.get("port") && cable.z.name === place.get("to")));
}

function cableView(place) {
  const cable = cableAt(place);
  if (!cable) return missing(place.get("device") + " " + place.get("port"));
  const note = noteOf(cable);
  const end = (device, port, found) => el("div.big-end", null,
    el("p.faint", null, el("a", { href: link({ rack: device.rack }) }, placeOf(device))),
    el("h2", null, deviceLink(device), " " + port),
    found && el("p.wrong", null, say("found-on", { port: found })), readState(device));
  const seenFrom = [cable.code & 1 && cable.a.name, cable.code & 2 && cable.z.name].filter(Boolean).join(", ");
  return [
    trail(cable.a, true),
    el("section.card.one-cable", null,
      el("h1", null, chip(statusOf(cable)), extras.alarm([cable]), cable.label, el("span.faint.read", null, when(seenAt(cable)))),
      note.detail && el("p", null, note.detail),
      el("div.big-ends", null, end(cable.a, cable.aPort, note.a), end(cable.z, cable.zPort, note.z)),
      pairs([
        [say("kind"), cable.kind], [say("rail"), cable.rail >= 0 && String(cable.rail)],
        [say("plan-row"), cable.row > 0 && String(cable.row)], [say("seen-from"), seenFrom || say("neither-end")],
      ]),
      extras.actions([cable])),
    jobList("jobs", touching(hall.jobs, [cable], [])),
    findingLists(touching(parts.remarks.findings || [], [cable], [])),
  ];
}
