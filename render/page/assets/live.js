// The script of the board: the same page, kept up to date by its server.

import { link } from "./address.js";
import { actions, addTab, start } from "./app.js";
import { el, show } from "./dom.js";
import { hall } from "./hall.js";
import { hooks } from "./hooks.js";
import { growingList } from "./lists.js";
import { parts } from "./parts.js";
import { cableList, linkedText, section, when } from "./pieces.js";
import { failRechecksIfLost, recheck, recheckButton } from "./recheck.js";
import { connect, followView, isLost, post, retryIfDue, server, serverSeconds } from "./server.js";
import { inputsView } from "./summary.js";
import { clock, say } from "./words.js";

function age(at) {
  const seconds = Math.max(0, Math.floor(serverSeconds() - at));
  if (seconds < 120) return say("seconds-ago", { count: seconds });
  if (seconds < 7200) return say("minutes-ago", { count: Math.floor(seconds / 60) });
  return say("hours-ago", { count: Math.floor(seconds / 3600) });
}

// alarmChip tells a cable that has broken from one that was never run.
function alarmChip(cables) {
  if (cables.some((cable) => hall.alarms.has(cable))) return el("span.chip.alarm", null, say("alarm"));
  return cables.length > 0 && cables.every((cable) => hall.toDo.has(cable)) && el("span.chip.pending", null, say("to-do"));
}

// simulatorButton lets a visitor of the demo do a job, or pull out a cable that is right.
function simulatorButton(cables) {
  const request = JSON.stringify(cables.map(({ a }) => [a.device.name, a.port]));
  const right = cables.every((cable) => cable.status === "ok");
  const words = right ? say("pull-it") : say("do-it");
  return el("button.primary", { "data-do": right ? "pull" : "restore", "data-request": request }, words);
}

function buttons(cables, job) {
  const { button, outcome } = recheckButton(cables, job);
  return [el("p.buttons", null, button, parts.board.demo && cables.length > 0 && simulatorButton(cables)), outcome];
}

function notices() {
  const count = hall.alarms.size;
  const whyLost = server.refused ? say("link-revoked") : say("lost", { age: age(serverSeconds(server.heardAt)) });
  return [
    isLost() && el("p.notice.lost", null, whyLost),
    count > 0 && el("a.notice.alarm", { href: link({ view: "changes" }) }, say("alarms", { count }) + "\u00a0›"),
  ];
}

// remarks says in short what is wrong with the board's files. The causes are on the Files tab.
function remarks() {
  return parts.board.troubles.map(({ summary }) => el("a.notice", { href: link({ view: "files" }) }, summary + "\u00a0›"));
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
  const causes = parts.board.troubles.map(({ cause }) => el("p", null, cause));
  return [
    causes.length > 0 && section(say("for-the-operator"), el("div.card.lines", null, causes)),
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
  failRechecksIfLost();
  retryIfDue();
}

Object.assign(hooks, {
  age, alarmChip, buttons, notices, remarks,
  overviewAddress: () => "overview.svg?of=" + parts.board.overview,
  viewChanged: followView,
});

actions.recheck = recheck;
actions.restore = ({ request }) => post("demo/restore", request);
actions.pull = ({ request }) => post("demo/pull", request);

addTab({ name: "changes", title: say("changes"), view: changesView }, { before: "rails" });
addTab({ name: "files", title: say("files"), view: filesView }, { replaces: "basis" });

document.addEventListener("visibilitychange", connect);
setInterval(everySecond, 1000);
start("racks");
