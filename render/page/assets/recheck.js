// The board's Recheck button, which says how the recheck ended.

import { draw } from "./app.js";
import { el } from "./dom.js";
import { hall } from "./hall.js";
import { when } from "./pieces.js";
import { isLost, post, serverSeconds } from "./server.js";
import { say } from "./words.js";

const MOST_CABLES_TO_RECHECK = 32;

// rechecks holds each button's latest recheck, by its request. One that has ended has a time, and a cause if it failed.
const rechecks = new Map();

export function recheckButton(cables, job) {
  const ends = cables.slice(0, MOST_CABLES_TO_RECHECK).flatMap((cable) => [cable.a.device, cable.z.device]);
  const devices = [...new Set(ends.concat(hall.byName.get(job?.device) || []))];
  const request = JSON.stringify({ devices: devices.map((device) => device.name), wait: true });
  const latest = rechecks.get(request);
  const waiting = latest !== undefined && !latest.at;
  const words = waiting ? say("rechecking") : say("recheck");
  const button = el("button", { "data-do": "recheck", "data-request": request, disabled: waiting && "" }, words);
  return { button, outcome: latest?.at && outcomeLine(latest) };
}

function outcomeLine({ at, cause }) {
  if (!cause) return el("p.recheck.faint", null, say("rechecked"), " · ", when(at));
  return el("p.recheck.wrong", { role: "alert" }, say("recheck-failed", { cause }), " ", el("span.faint", null, when(at)));
}

export function recheck({ request }) {
  const attempt = {};
  rechecks.set(request, attempt);
  draw();
  post("api/v1/recheck", request).then(causeOfFailure).then((cause) => {
    Object.assign(attempt, { at: serverSeconds(), cause });
    draw();
  });
}

async function causeOfFailure(reply) {
  if (reply?.ok) return "";
  // The board refuses in plain text. Anything else comes from a proxy.
  const isFromBoard = reply?.headers.get("Content-Type")?.startsWith("text/plain");
  return (isFromBoard && await reply.text().catch(() => "")) || say("no-reply");
}

// failRechecksIfLost ends the rechecks that wait for a server which has stopped. Their requests could hang for minutes.
export function failRechecksIfLost() {
  const waiting = [...rechecks.values()].filter((attempt) => !attempt.at);
  if (!isLost() || waiting.length === 0) return;
  for (const attempt of waiting) Object.assign(attempt, { at: serverSeconds(), cause: say("no-reply") });
  draw();
}
