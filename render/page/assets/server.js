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
  // refused is set while the server answers, but does not accept this page's token.
  refused: false,
};

const connection = { stream: null, watching: null, triedAt: 0 };

// serverSeconds turns a time by this device's clock, which may be wrong, into seconds by the server's.
export const serverSeconds = (ms = Date.now()) => (ms + server.clockAheadMs) / 1000;

export const isLost = () => server.refused || Date.now() - server.heardAt > LOST_AFTER_MS;

// post gives the server's reply, or null if none came.
export function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  return fetch(path, request).catch(() => null);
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

// askWhyClosed tells a revoked token from a lost server, which look the same to an EventSource.
async function askWhyClosed({ target }) {
  if (target.readyState !== EventSource.CLOSED) return;
  const reply = await fetch("api/v1/timeline", { method: "HEAD" }).catch(() => null);
  server.refused = reply?.status === 401;
}

function receive(event) {
  const update = JSON.parse(event.data);
  const wasLost = isLost();
  if (update.release !== parts.live.release) return location.reload();
  Object.assign(server, { heardAt: Date.now(), clockAheadMs: update.now * 1000 - Date.now(), version: update.version });
  server.refused = false;
  if (Object.keys(update.parts).length === 0 && !wasLost) return;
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
  connection.stream.onerror = askWhyClosed;
}

// followView tells the server when this viewer opens another rack or device.
export function followView() {
  if (!connection.stream || connection.watching !== watched()) connect();
}

export function retryIfDue() {
  const isOpen = connection.stream?.readyState === EventSource.OPEN;
  if (Date.now() - connection.triedAt > (isOpen ? RETRY_OPEN_MS : RETRY_MS)) connect();
}
