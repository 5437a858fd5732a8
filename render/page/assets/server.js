// The board's connection to its server, which sends the parts that change.

import { here } from "./address.js";
import { draw } from "./app.js";
import { replaceParts } from "./hall.js";
import { parts } from "./parts.js";

// The server speaks every few seconds, even when nothing changes.
const LOST_AFTER_MS = 7000;
const RETRY_MS = 3000;
// A stream that is open but quiet may be in the middle of a large update on a slow network.
const RETRY_OPEN_MS = 30000;

export const server = {
  heardAt: Date.now(),
  clockAheadMs: parts.live.now * 1000 - Date.now(),
  version: parts.live.version,
  // statusVersion is the last version in which a cable's status changed.
  statusVersion: parts.live.version,
};

const connection = { stream: null, watching: null, triedAt: 0 };

// serverSeconds turns a time by this device's clock, which may be wrong, into seconds by the server's.
export const serverSeconds = (ms = Date.now()) => (ms + server.clockAheadMs) / 1000;

export const isLost = () => Date.now() - server.heardAt > LOST_AFTER_MS;

export function post(path, body) {
  // A failure needs no words of its own: the page says when it has lost the server.
  return fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body }).catch(() => {});
}

// watched says what this viewer has open, which the server reads first and often.
function watched() {
  const place = here();
  const query = new URLSearchParams();
  if (place.has("rack")) query.append("rack", place.get("rack"));
  for (const key of ["device", "to"]) {
    if (place.has(key)) query.append("device", place.get(key));
  }
  return query.toString();
}

function receive(event) {
  const update = JSON.parse(event.data);
  const wasLost = isLost();
  if (update.release !== parts.live.release) return location.reload();
  Object.assign(server, { heardAt: Date.now(), clockAheadMs: update.now * 1000 - Date.now(), version: update.version });
  if (Object.keys(update.parts).length === 0 && !wasLost) return;
  if (update.parts.status) server.statusVersion = update.version;
  replaceParts(update.parts);
  document.body.classList.remove("lost");
  draw();
}

export function connect() {
  connection.stream?.close();
  connection.stream = null;
  // A hidden page holds no connection, and keeps no rack on the fast poll.
  if (document.hidden) return;
  connection.watching = watched();
  connection.triedAt = Date.now();
  connection.stream = new EventSource(`events?since=${server.version}&${connection.watching}`);
  connection.stream.onmessage = receive;
}

// followView tells the server when this viewer opens another rack or device.
export function followView() {
  if (!connection.stream || connection.watching !== watched()) connect();
}

export function retryIfDue() {
  const isOpen = connection.stream?.readyState === EventSource.OPEN;
  if (Date.now() - connection.triedAt > (isOpen ? RETRY_OPEN_MS : RETRY_MS)) connect();
}
