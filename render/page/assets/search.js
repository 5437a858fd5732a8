// Search by label, job number, rack, device or port.

import { cableLink, here, jobLink, link } from "./address.js";
import { el } from "./dom.js";
import { faceplate } from "./faceplate.js";
import { hall } from "./hall.js";
import { leave, open } from "./history.js";
import { jobList } from "./jobs.js";
import { growingList } from "./lists.js";
import { cableList, noMatch, section } from "./pieces.js";
import { rackTile } from "./racks.js";
import { say } from "./words.js";

const TYPING_PAUSE_MS = 200;

const box = document.getElementById("find");

// plain makes a text comparable: a Chinese keyboard types "Ｃ００２１" for "C0021".
const plain = (text) => text.normalize("NFKC").toLowerCase().trim();

// searchCables finds the cables that hold every word. A cable is an exact match by its label or a cord's, or by "device port".
function searchCables(query) {
  const words = query.split(/[\s:]+/).filter(Boolean);
  const found = { exact: [], partial: [] };
  if (!words.length) return found;
  const whole = words.join(" ");
  const namesOf = ({ device, port, portLabel }) => [device.name + " " + port, device.name + " " + portLabel];
  for (const cable of hall.cables) {
    const text = plain([cable.label, ...cable.stops, ...namesOf(cable.a), ...namesOf(cable.z)].join("\n"));
    if (!words.every((word) => text.includes(word))) continue;
    const isExact = text.replace(/[ :]+/g, " ").split("\n").includes(whole);
    (isExact ? found.exact : found.partial).push(cable);
  }
  return found;
}

// searchJobs takes "12", "#12" or "job 12".
function searchJobs(query) {
  const [, word, number] = /^(\D*?)\s*#?(\d+)\.?$/.exec(query) || [];
  const meansJob = ["", "job", plain(say("job"))].includes(word);
  return hall.jobs.filter((job) => meansJob && job.number === Number(number));
}

// search lists what matches. Its "exact" holds the address of each thing that the query names in full.
function search(typed) {
  const query = plain(typed);
  const holdsQuery = ({ name }) => query !== "" && plain(name).includes(query);
  const isQuery = ({ name }) => plain(name) === query;
  const racks = [...hall.racks.values()].filter(holdsQuery);
  const devices = hall.devices.filter(holdsQuery);
  const jobs = searchJobs(query);
  const cables = searchCables(query);
  const exact = [
    ...jobs.map(jobLink),
    ...racks.filter(isQuery).map(({ name }) => link({ rack: name })),
    ...devices.filter(isQuery).map(({ name }) => link({ device: name })),
    ...cables.exact.map(cableLink),
  ];
  return { jobs, racks, devices, cables: cables.exact.concat(cables.partial), exact };
}

export function searchView(query) {
  const { jobs, racks, devices, cables, exact } = search(query);
  if (jobs.length + racks.length + devices.length + cables.length === 0) return noMatch(query);
  return [
    exact.length === 0 && el("p.notice", null, say("no-exact-match", { query })),
    jobList(jobs),
    racks.length > 0 && section(say("racks"), el("div.tiles", null, growingList("racks", racks, 12, rackTile))),
    devices.length > 0 && section(say("devices"), growingList("devices", devices, 6, faceplate)),
    cableList(say("cables"), cables, 30),
  ];
}

// showQuery makes the box hold the search that is on show, and nothing in any other view.
export function showQuery() {
  const query = here().get("find") || "";
  if (box.value === query) return;
  box.value = query;
  box.blur();
}

function isTypedLetter(event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  return event.key.length === 1 && event.key !== " " && !isShortcut;
}

// selectOnEntry makes the next scan replace the last one. A second tap places the cursor, to correct a letter.
function selectOnEntry() {
  let wasSelected = false;
  const isSelected = () => document.activeElement === box && box.selectionEnd - box.selectionStart === box.value.length;
  box.addEventListener("focus", () => box.select());
  box.addEventListener("pointerdown", () => (wasSelected = isSelected()));
  box.addEventListener("click", () => {
    const placesCursor = box.selectionStart === box.selectionEnd;
    if (placesCursor && !wasSelected) box.select();
  });
}

export function startSearch() {
  box.placeholder = say("find");
  box.ariaLabel = say("find");
  box.form.hidden = false;
  selectOnEntry();
  let pause;
  const go = (address) => {
    const searching = here().has("find");
    if (box.value.trim()) open(address, { replace: searching });
    else if (searching) leave();
  };
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => go(link({ find: box.value })), TYPING_PAUSE_MS);
  });
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(pause);
    // The legs of a breakout share a label, and then the list is the answer.
    const { exact } = search(box.value);
    go(exact.length === 1 ? exact[0] : link({ find: box.value }));
    box.blur();
  });
  // A scanner types wherever the focus is.
  document.addEventListener("keydown", (event) => {
    if (event.target !== box && isTypedLetter(event)) box.focus();
  });
}
