// The address after "#" names the view, so that a rack can be bookmarked and Back works.

const here = () => new URLSearchParams(location.hash.slice(1));

const views = new Map([
  ["jobs", { title: () => say("summary"), draw: jobsView, offered: () => true }],
  ["racks", { title: () => say("racks"), draw: racksView, offered: () => hall.devices.length > 0 }],
  ["rails", { title: () => say("rails"), draw: railsView, offered: () => parts.blocks.length > 0 }],
  ["graph", { title: () => say("graph"), draw: graphView, offered: () => hall.cables.length > 0 || Boolean(parts.hosts) }],
  ["basis", { title: () => say("basis"), draw: basisView, offered: () => parts.remarks.limits || parts.remarks.inputs }],
]);

const actions = {
  more({ list, length }) {
    lengths.set(list, Number(length));
    draw();
  },
  print: () => window.print(),
};

function draw() {
  const place = here();
  let current, content;
  if (place.has("find")) content = searchView(place.get("find"));
  else if (place.has("port")) content = cableView(place);
  else if (place.has("device")) content = deviceView(place.get("device"));
  else if (place.has("rack")) [current, content] = ["racks", rackView(place.get("rack"))];
  else {
    current = views.get(place.get("view"))?.offered() ? place.get("view") : parts.live ? "racks" : "jobs";
    content = views.get(current).draw();
  }
  document.title = joined(parts.head.verdictWord, parts.head.title);
  show("view", content);
  show("notices", extras.notices());
  show("tabs", [...views].map(([name, view]) => view.offered() && el("a", { href: link({ view: name }), "aria-current": name === current && "page" }, view.title())),
    el("button", { "data-do": "print" }, say("print")));
}

function start() {
  readLayout();
  readStatus();
  startSearch();
  addEventListener("hashchange", () => {
    lengths.clear();
    draw();
    scrollTo(0, 0);
    extras.changed();
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    if (button) actions[button.dataset.do](button.dataset);
  });
  addEventListener("beforeprint", () => show("paper", workList()));
  addEventListener("afterprint", () => show("paper"));
  draw();
  extras.changed();
}
