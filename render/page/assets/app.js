// The tabs, and the choice of the view that an address names.

import { here, link } from "./address.js";
import { el, show } from "./dom.js";
import { hall, readHall } from "./hall.js";
import { choices, followHistory } from "./history.js";
import { hooks } from "./hooks.js";
import { parts } from "./parts.js";
import { graphView, zoom } from "./pictures.js";
import { cableView, deviceView, jobView } from "./places.js";
import { workList } from "./print.js";
import { racksView, rackView } from "./racks.js";
import { railsView } from "./rails.js";
import { searchView, showQuery, startSearch } from "./search.js";
import { inputsView, jobsView } from "./summary.js";
import { trafficView } from "./traffic.js";
import { joined, say } from "./words.js";

// A tab without "offered" is always shown.
const tabs = [
  { name: "jobs", title: parts.live ? say("jobs") : say("summary"), view: jobsView },
  { name: "racks", title: say("racks"), view: racksView, offered: () => hall.devices.length > 0 },
  { name: "rails", title: say("rails"), view: railsView, offered: () => hall.blocks.length > 0 },
  { name: "traffic", title: say("traffic"), view: trafficView, offered: () => parts.traffic },
  { name: "graph", title: say("graph"), view: () => graphView(draw), offered: () => hall.cables.length > 0 || parts.trees },
  { name: "basis", title: say("basis"), view: inputsView, offered: () => parts.remarks.limits || parts.remarks.inputs },
];

// addTab puts a tab before the one named by "before", or in the place of the one named by "replaces".
export function addTab(tab, { before, replaces }) {
  const place = tabs.findIndex(({ name }) => name === (before || replaces));
  tabs.splice(place, replaces ? 1 : 0, tab);
}

// actions holds what buttons do, by their data-do attribute. An action gets the button's other data attributes.
export const actions = {
  more({ list, length }) {
    choices.set(list, Number(length));
    draw();
  },
  print: () => window.print(),
  zoom: (request) => zoom(request, draw),
};

// viewAt draws the view at an address, and names the tab that it belongs to, if any.
function viewAt(place, offered) {
  if (place.has("find")) return { content: searchView(place.get("find")) };
  if (place.has("job")) return { content: jobView(place.getAll("job")), tabName: "jobs" };
  if (place.has("port")) return { content: cableView(Object.fromEntries(place)) };
  if (place.has("device")) return { content: deviceView(place.get("device")) };
  if (place.has("rack")) return { content: rackView(place.get("rack")), tabName: "racks" };
  const tab = offered.find(({ name }) => name === place.get("view")) || offered[0];
  return { content: tab.view(), tabName: tab.name };
}

export function draw() {
  const offered = tabs.filter((tab) => !tab.offered || tab.offered());
  const { content, tabName } = viewAt(here(), offered);
  const tabLink = ({ name, title }) => el("a", { href: link({ view: name }), "aria-current": name === tabName && "page" }, title);
  document.title = joined(parts.head.verdictWord, parts.head.title);
  show("view", hooks.remarks(), content);
  show("notices", hooks.notices());
  show("tabs", offered.map(tabLink), el("button", { "data-do": "print" }, say("print")));
}

// start draws the page. The tab that it names comes first, and opens when the address names none.
export function start(firstTab) {
  tabs.sort((x, y) => (y.name === firstTab) - (x.name === firstTab));
  readHall();
  startSearch();
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    if (button) actions[button.dataset.do](button.dataset);
  });
  addEventListener("beforeprint", () => show("paper", workList()));
  addEventListener("afterprint", () => show("paper"));
  followHistory(() => {
    draw();
    showQuery();
    hooks.viewChanged();
  });
}
