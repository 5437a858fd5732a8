// Search by rack, device, port or label.

// search finds what holds every word, with exact matches first. found.exact holds the places that Enter may open.
function search(query) {
  const whole = query.trim().toLowerCase();
  const words = whole.split(/[\s:]+/).filter(Boolean);
  const names = hall.devices.map((d) => d.name.toLowerCase());
  const found = { racks: [], devices: [], cables: [], exact: [] };
  if (!words.length) return found;
  for (const rack of hall.racks.values()) {
    if (rack.name.toLowerCase().includes(whole)) found.racks.push(rack);
    if (rack.name.toLowerCase() === whole) found.exact.push(link({ rack: rack.name }));
  }
  found.devices = hall.devices.filter((d) => names[d.number].includes(whole));
  found.exact.unshift(...found.devices.filter((d) => names[d.number] === whole).map((d) => link({ device: d.name })));
  const isEnd = (device, port) => names[device.number] === words[0] && port.toLowerCase() === words.slice(1).join(":");
  const exactCables = [];
  for (const cable of hall.cables) {
    const label = cable.label.toLowerCase();
    const text = `${label} ${names[cable.a.number]} ${cable.aPort.toLowerCase()} ${names[cable.z.number]} ${cable.zPort.toLowerCase()}`;
    if (!words.every((word) => text.includes(word))) continue;
    const exact = label === whole || isEnd(cable.a, cable.aPort) || isEnd(cable.z, cable.zPort);
    (exact ? exactCables : found.cables).push(cable);
  }
  found.cables = exactCables.concat(found.cables);
  // The legs of a breakout share a label, and then the list is the answer.
  if (exactCables.length === 1) found.exact.push(cableLink(exactCables[0]));
  if (found.racks.length + found.devices.length === 0 && found.cables.length === 1) found.exact.push(cableLink(found.cables[0]));
  return found;
}

function searchView(query) {
  const { racks, devices, cables } = search(query);
  if (racks.length + devices.length + cables.length === 0) return missing(query);
  return [
    racks.length > 0 && section(say("racks"), el("div.tiles", null, some("racks", racks, 12, rackTile))),
    devices.length > 0 && section(say("devices"), some("devices", devices, 6, faceplate)),
    cableList(say("cables"), cables, 30),
  ];
}

function startSearch() {
  const box = document.getElementById("find");
  box.placeholder = box.ariaLabel = say("find");
  box.form.hidden = false;
  let pause;
  const go = (hash) => (here().has("find") ? location.replace(hash) : location.assign(hash));
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => go(box.value.trim() ? link({ find: box.value }) : "#"), 200);
  });
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(pause);
    const [exact] = search(box.value).exact;
    go(exact || link({ find: box.value }));
    // The next scan must replace this one, whatever it found.
    if (exact) box.value = "";
    box.blur();
  });
  // A scanner types wherever the focus is.
  document.addEventListener("keydown", (event) => {
    if (event.target !== box && event.key.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey && !event.altKey) {
      box.value = "";
      box.focus();
    }
  });
}
