// The script of the board: the same page, kept up to date by its server.

import { link } from "./address.js";
import { actions, addTab, draw, start } from "./app.js";
import { el, show } from "./dom.js";
import { hall, oldestRead } from "./hall.js";
import { hooks } from "./hooks.js";
import { growingList } from "./lists.js";
import { parts } from "./parts.js";
import { cableList, linkedText, section, when } from "./pieces.js";
import { connect, followView, isLost, post, retryIfDue, server, serverSeconds } from "./server.js";
import { inputsView } from "./summary.js";
import { clock, say } from "./words.js";

const MOST_CABLES_TO_RECHECK = 32;
const RECHECK_WAIT_SECONDS = 15;

// recheckedAt holds when each Recheck button was pressed, in seconds by the server's clock.
const recheckedAt = new Map();

function age(at) {
  const seconds = Math.max(0, Math.floor(serverSeconds() - at));
  if (seconds < 120) return say("seconds-ago", { count: seconds });
  if (seconds < 7200) return say("minutes-ago", { count: Math.floor(seconds / 60) });
  return say("hours-ago", { count: Math.floor(seconds / 3600) });
}

function alarmChip(cables) {
  return cables.some((cable) => hall.alarms.has(cable)) && el("span.chip.alarm", null, say("alarm"));
}

function recheckButton(cables, job) {
  const ends = cables.slice(0, MOST_CABLES_TO_RECHECK).flatMap((cable) => [cable.a.device, cable.z.device]);
  const devices = [...new Set(ends.concat(hall.byName.get(job?.device) || []))];
  const request = JSON.stringify({ devices: devices.map((device) => device.name) });
  const askedAt = recheckedAt.get(request);
  const waiting = askedAt > serverSeconds() - RECHECK_WAIT_SECONDS && oldestRead(devices) < askedAt;
  const words = waiting ? say("rechecking") : say("recheck");
  return el("button", { "data-do": "recheck", "data-request": request, disabled: waiting && "" }, words);
}

// simulatorButton lets a visitor of the demo do a job, or pull out a cable that is right.
function simulatorButton(cables) {
  const request = JSON.stringify(cables.map(({ a }) => [a.device.name, a.port]));
  const right = cables.every((cable) => cable.status === "ok");
  const words = right ? say("pull-it") : say("do-it");
  return el("button.primary", { "data-do": right ? "pull" : "restore", "data-request": request }, words);
}

function buttons(cables, job) {
  return el("p.buttons", null, recheckButton(cables, job), parts.board.demo && cables.length > 0 && simulatorButton(cables));
}

function notices() {
  const count = hall.alarms.size;
  return [
    isLost() && el("p.notice.lost", null, say("lost", { age: age(serverSeconds(server.heardAt)) })),
    parts.board.troubles.map((text) => el("p.notice", null, text)),
    count > 0 && el("a.notice.alarm", { href: link({ view: "changes" }) }, say("alarms", { count }) + "\u00a0›"),
  ];
}

function changesView() {
  const change = ({ at, text, alarm, device }) => el(alarm ? "p.change.error" : "p.change", null,
    el("span.faint", { title: clock(at) }, new Date(at * 1000).toLocaleTimeString([], { hour12: false }), " · ", when(at)),
    linkedText(text, device));
  const timeline = parts.timeline.length > 0
    ? el("div.card.lines", null, growingList("timeline", parts.timeline, 50, change))
    : el("p.empty", null, say("no-changes"));
  return [cableList(say("broken"), [...hall.alarms], 20), section(say("timeline"), timeline)];
}

function filesView() {
  const file = (href, title) => el("p", null,
    el("a", { href, download: "" }, el("b", null, title), el("span.faint", null, " " + href)));
  return [
    section(say("downloads"),
      el("div.card.lines", null,
        file("report.xlsx", say("workbook")), file("snapshot.json.gz", say("snapshot")), file("report.html", say("saved-page"))),
      el("p.faint", null, parts.board.pace)),
    inputsView(),
  ];
}

function everySecond() {
  for (const time of document.querySelectorAll("time[data-at]")) time.textContent = age(Number(time.dataset.at));
  if (!isLost()) return;
  document.body.classList.add("lost");
  show("notices", notices());
  retryIfDue();
}

Object.assign(hooks, {
  age, alarmChip, buttons, notices,
  overviewAddress: () => "overview.svg?at=" + server.statusVersion,
  viewChanged: followView,
});

actions.recheck = ({ request }) => {
  recheckedAt.set(request, Math.floor(serverSeconds()));
  post("api/v1/recheck", request);
  draw();
};
actions.restore = ({ request }) => post("demo/restore", request);
actions.pull = ({ request }) => post("demo/pull", request);

addTab({ name: "changes", title: say("changes"), view: changesView }, { before: "rails" });
addTab({ name: "files", title: say("files"), view: filesView }, { replaces: "basis" });

document.addEventListener("visibilitychange", connect);
setInterval(everySecond, 1000);
start("racks");
