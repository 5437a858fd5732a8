// The views of the whole hall.

function verdictCard() {
  const head = parts.head;
  const summary = parts.live ? say("cables-right", { ok: hall.counts[OK], planned: hall.cables.length - hall.counts[UNPLANNED] }) : head.summary;
  // A line may break between two counts, but not inside one.
  const counts = summary.split(" · ").map((words, i, all) => el("span", null, words, i + 1 < all.length && " · "));
  return el("section.card", null,
    el("div.verdict", null, el("span.badge." + head.verdict, null, head.verdictWord),
      el("div", null, el("h1", null, counts),
        el("p.faint", null, when(head.time, clock), head.time > 0 && head.notes.length > 0 && " · ", joined(...head.notes)))),
    hall.cables.length > 0 && [bar(hall.counts), legend(hall.counts)]);
}

function jobsView() {
  const heading = (job, i) => job.rack !== hall.jobs[i - 1]?.rack && (hall.racks.size > 1 || job.rack) &&
    el("h3", null, el("a", { href: link({ rack: job.rack }) }, rackName(job.rack) + " ›"));
  const remarks = parts.remarks;
  return [
    verdictCard(),
    hall.jobs.length > 0
      ? section(say("job-count", { count: hall.jobs.length }), some("jobs", hall.jobs, 60, (job, i) => [heading(job, i), jobCard(job)]))
      : !remarks.findings && !hall.counts[PENDING] && el("p.empty", null, say("no-jobs")),
    parts.live && cableList(say("next-cables"), hall.cables.filter((cable) => harmOf(cable) === PENDING), 6),
    findingLists(remarks.findings || []),
    remarkList(say("not-checked"), remarks.notChecked),
    remarkList(say("waivers"), remarks.waivers),
    remarks.coverage && section(say("coverage"), el("div.card.coverage", null, remarks.coverage.map((c) => el("div", null,
      el("span", null, c.title), el("span.faint", null, say("checked", { checked: c.checked, of: c.of })),
      bar([c.checked, c.of - c.checked]))))),
  ];
}

function basisView() {
  const table = (title, rows) => rows && section(title, el("div.card.lines", null,
    some(title, rows, 40, ([name, value]) => el("p.pair", null, el("span", null, name), el("span.faint", null, value)))));
  return [table(say("limits"), parts.remarks.limits), table(say("inputs"), parts.remarks.inputs)];
}

const wrongIn = (counts) => sum(counts.slice(UNPLANNED));

function progress(counts) {
  return el("p.tally", null,
    el("span", null, parts.head.planned ? say("count-right", { count: counts[OK] }) : say("count-seen", { count: counts[OK] })),
    wrongIn(counts) > 0 && el("b.wrong", null, say("count-wrong", { count: wrongIn(counts) })),
    counts[PENDING] > 0 && el("span", null, say("count-to-do", { count: counts[PENDING] })),
    counts[UNVERIFIED] > 0 && el("span", null, say("count-unverified", { count: counts[UNVERIFIED] })));
}

function rackTile(rack) {
  const jobs = hall.jobsByRack.get(rack.name) || [];
  const done = rack.counts[OK] > 0 && rack.counts[OK] === sum(rack.counts) && !jobs.length;
  const silent = rack.devices.filter((d) => hall.silent.has(d.number)).length;
  return el("a.card.tile." + (jobs.length ? "work" : done ? "done" : ""), { href: link({ rack: rack.name }) },
    el("h3", null, rack.name || rackName(""), done && el("span.tick", null, "✓"),
      jobs.length > 0 && el("span.chip.miswired", null, say("job-count", { count: jobs.length }))),
    bar(rack.counts), progress(rack.counts),
    el("p.faint", null, silent > 0 && say("count-silent", { count: silent }) + " ", parts.live && when(oldestRead(rack.devices))));
}

function racksView() {
  const racks = [...hall.racks.values()];
  const busy = racks.filter((rack) => hall.jobsByRack.has(rack.name));
  const tiles = (title, list) => section(title, el("div.tiles", null, some(title, list, 240, rackTile)));
  return [verdictCard(), racks.length > 12 && busy.length > 0 && tiles(say("racks-with-jobs"), busy), tiles(say("all-racks"), racks)];
}

function railsView() {
  const right = (block) => block.hosts.every((host) => hall.devices[host].cables.every((cable) => cable.rail < 0 || harmOf(cable) === OK));
  const blocks = groupBy(parts.blocks, right);
  const counts = STATUSES.map(() => 0);
  for (const cable of hall.cables) counts[harmOf(cable)] += cable.rail >= 0;
  const group = (title, list, first) => list && section(title, el("div.card.blocks", null, some(title, list, first, matrixBlock)));
  return [
    el("section.card", null, el("p", null, say("matrix-key")), legend(counts)),
    group(say("blocks-not-right"), blocks.get(false), 32), group(say("blocks-right"), blocks.get(true), 16),
  ];
}

function graphView() {
  // As an image, the picture can run nothing and fetch nothing.
  const sources = [parts.graph, parts.hosts].filter(Boolean).map((svg) => "data:image/svg+xml," + encodeURIComponent(svg));
  if (!sources.length) sources.push("overview.svg?at=" + parts.live.changes);
  return sources.map((src) => el("div.card.graph", null, el("img", { src, alt: say("graph") })));
}

// workList is what gets printed: the verdict, and then a page for each rack that has jobs.
function workList() {
  const racks = [...hall.jobsByRack].map(([name, jobs]) => el("section.sheet", null,
    el("h2", null, rackName(name), el("span.faint", null, joined(parts.head.title, parts.head.time && clock(parts.head.time)))),
    el("div.with-rack", null, el("div", null, jobs.map(jobCard)), hall.racks.has(name) && elevation(hall.racks.get(name))),
    el("p.sign", null, say("done-by"))));
  const lines = (title, list) => list?.length > 0 && section(title, list.slice(0, 200).map((line) => el("p", null, line.text)),
    list.length > 200 && el("p", null, say("and-more", { count: list.length - 200 })));
  return [
    el("h1", null, parts.head.title), verdictCard(),
    hall.jobs.length > 0 && section(say("job-count", { count: hall.jobs.length }),
      el("p", null, joined(...[...hall.jobsByRack].map(([name, jobs]) => `${rackName(name)} (${jobs.length})`)))),
    lines(say("findings"), parts.remarks.findings), lines(say("not-checked"), parts.remarks.notChecked), racks,
  ];
}
