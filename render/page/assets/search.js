// Search by rack, device, port or label.

import { cableLink, here, link } from "./address.js";
import { el } from "./dom.js";
import { hall } from "./hall.js";
import { faceplate } from "./hardware.js";
import { growingList } from "./lists.js";
import { cableList, noMatch, section } from "./pieces.js";
import { rackTile } from "./racks.js";
import { say } from "./words.js";

const TYPING_PAUSE_MS = 200;

// searchCables finds the cables that hold every word. A cable is an exact match by its label, or by "device port".
function searchCables(query) {
  const words = query.split(/[\s:]+/).filter(Boolean);
  const found = { exact: [], partial: [] };
  if (!words.length) return found;
  const isEnd = ({ device, port }) => device.name.toLowerCase() === words[0] && port.toLowerCase() === words.slice(1).join(":");
  for (const cable of hall.cables) {
    const { label, a, z } = cable;
    const text = `${label} ${a.device.name} ${a.port} ${z.device.name} ${z.port}`.toLowerCase();
    if (!words.every((word) => text.includes(word))) continue;
    const isExact = label.toLowerCase() === query || isEnd(a) || isEnd(z);
    (isExact ? found.exact : found.partial).push(cable);
  }
  return found;
}

// search lists what matches. Its "only" is the address that Enter opens, where one match is clearly meant.
function search(typed) {
  const query = typed.trim().toLowerCase();
  const holdsQuery = ({ name }) => query !== "" && name.toLowerCase().includes(query);
  const isQuery = ({ name }) => name.toLowerCase() === query;
  const racks = [...hall.racks.values()].filter(holdsQuery);
  const devices = hall.devices.filter(holdsQuery);
  const { exact, partial } = searchCables(query);
  const cables = exact.concat(partial);

  const [device, rack] = [devices.find(isQuery), racks.find(isQuery)];
  const onlyCables = racks.length + devices.length === 0;
  let only;
  if (device) only = link({ device: device.name });
  else if (rack) only = link({ rack: rack.name });
  // The legs of a breakout share a label, and then the list is the answer.
  else if (exact.length === 1 || (onlyCables && cables.length === 1)) only = cableLink(cables[0]);
  return { racks, devices, cables, only };
}

export function searchView(query) {
  const { racks, devices, cables } = search(query);
  if (racks.length + devices.length + cables.length === 0) return noMatch(query);
  return [
    racks.length > 0 && section(say("racks"), el("div.tiles", null, growingList("racks", racks, 12, rackTile))),
    devices.length > 0 && section(say("devices"), growingList("devices", devices, 6, faceplate)),
    cableList(say("cables"), cables, 30),
  ];
}

function isTypedLetter(event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  return event.key.length === 1 && event.key !== " " && !isShortcut;
}

export function startSearch() {
  const box = document.getElementById("find");
  box.placeholder = say("find");
  box.ariaLabel = say("find");
  box.form.hidden = false;
  let pause;
  const go = (hash) => (here().has("find") ? location.replace(hash) : location.assign(hash));
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => go(box.value.trim() ? link({ find: box.value }) : "#"), TYPING_PAUSE_MS);
  });
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(pause);
    const { only } = search(box.value);
    go(only || link({ find: box.value }));
    // The next scan must replace this one, whatever it found.
    if (only) box.value = "";
    box.blur();
  });
  // A scanner types wherever the focus is.
  document.addEventListener("keydown", (event) => {
    if (event.target === box || !isTypedLetter(event)) return;
    box.value = "";
    box.focus();
  });
}
