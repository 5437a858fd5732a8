// The board: the same page, kept up to date by its server.

const SILENCE_MS = 7000;
const server = { stream: null, watching: null, heard: Date.now(), ahead: parts.live.now * 1000 - Date.now(), version: parts.live.version };
// When each button was pressed, by the server's clock.
const pressed = new Map();

const serverSeconds = () => (Date.now() + server.ahead) / 1000;
const isLost = () => Date.now() - server.heard > SILENCE_MS;

extras.age = (at) => {
  const seconds = Math.max(0, Math.floor(serverSeconds() - at));
  if (seconds < 120) return say("seconds-ago", { count: seconds });
  if (seconds < 7200) return say("minutes-ago", { count: Math.floor(seconds / 60) });
  return say("hours-ago", { count: Math.floor(seconds / 3600) });
};

let alarms = new Set(parts.alarms);

extras.alarm = (cables) => cables.some((cable) => alarms.has(cable.number)) && el("span.chip.alarm", null, say("alarm"));

extras.actions = (cables, job) => {
  const ends = [...new Set(cables.slice(0, 32).flatMap((cable) => [cable.a, cable.z]).concat(hall.byName.get(job?.device) || []))];
  const names = JSON.stringify(ends.map((d) => d.name));
  const asked = pressed.get(names);
  const waiting = asked > serverSeconds() - 15 && oldestRead(ends) < asked;
  const ports = JSON.stringify(cables.map((cable) => [cable.a.name, cable.aPort]));
  const right = cables.every((cable) => harmOf(cable) === OK);
  return el("p.buttons", null,
    el("button", { "data-do": "recheck", "data-names": names, disabled: waiting && "" }, waiting ? say("rechecking") : say("recheck")),
    parts.board.demo && cables.length > 0 &&
      el("button.primary", { "data-do": right ? "pull" : "restore", "data-ports": ports }, right ? say("pull-it") : say("do-it")));
};

function post(path, body) {
  // A failure needs no words of its own: the page says when it has lost the server.
  return fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body }).catch(() => {});
}

actions.recheck = ({ names }) => {
  pressed.set(names, Math.floor(serverSeconds()));
  post("api/v1/recheck", `{"devices":${names}}`);
  draw();
};
actions.restore = ({ ports }) => post("demo/restore", ports);
actions.pull = ({ ports }) => post("demo/pull", ports);

extras.notices = () => [
  isLost() && el("p.notice.lost", null, say("lost", { age: extras.age((server.heard + server.ahead) / 1000) })),
  parts.board.troubles.map((text) => el("p.notice", null, text)),
  alarms.size > 0 && el("a.notice.alarm", { href: link({ view: "changes" }) }, say("alarms", { count: alarms.size }) + "\u00a0›"),
];

function changesView() {
  const change = ({ at, text, alarm, device }) => el("p.change." + (alarm ? "error" : ""), null,
    el("span.faint", { title: clock(at) }, new Date(at * 1000).toLocaleTimeString([], { hour12: false }), " · ", when(at)),
    hall.byName.has(device) ? el("a", { href: link({ device }) }, text) : text);
  return [
    cableList(say("broken"), [...alarms].map((number) => hall.cables[number]), 20),
    section(say("timeline"), parts.timeline.length
      ? el("div.card.lines", null, some("timeline", parts.timeline, 50, change)) : el("p.empty", null, say("no-changes"))),
  ];
}

function filesView() {
  const file = (href, title) => el("p", null, el("a", { href, download: "" }, el("b", null, title), el("span.faint", null, " " + href)));
  return [
    section(say("downloads"), el("div.card.lines", null,
      file("report.xlsx", say("workbook")), file("snapshot.json.gz", say("snapshot")), file("report.html", say("saved-page"))),
    el("p.faint", null, parts.board.pace)),
    basisView(),
  ];
}

const jobsTab = { ...views.get("jobs"), title: () => say("jobs") };
const [racksTab, railsTab, graphTab] = ["racks", "rails", "graph"].map((name) => views.get(name));
views.clear();
views.set("racks", racksTab).set("jobs", jobsTab).set("changes", { title: () => say("changes"), draw: changesView, offered: () => true })
  .set("rails", railsTab).set("graph", graphTab).set("files", { title: () => say("files"), draw: filesView, offered: () => true });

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
  Object.assign(server, { heard: Date.now(), ahead: update.now * 1000 - Date.now(), version: update.version });
  const names = Object.keys(update.parts);
  if (!names.length && !wasLost) return;
  Object.assign(parts, update.parts);
  if (names.some((name) => name === "devices" || name === "size" || name.startsWith("cables/"))) readLayout();
  readStatus();
  alarms = new Set(parts.alarms);
  if (update.parts.status) parts.live.changes = update.version;
  document.body.classList.remove("lost");
  draw();
}

function connect() {
  server.stream?.close();
  server.stream = null;
  // A hidden page holds no connection, and keeps no rack on the fast poll.
  if (document.hidden) return;
  Object.assign(server, { watching: watched(), tried: Date.now() });
  server.stream = new EventSource(`events?since=${server.version}&${server.watching}`);
  server.stream.onmessage = receive;
}

parts.live.changes = server.version;
extras.changed = () => {
  if (!server.stream || server.watching !== watched()) connect();
};
document.addEventListener("visibilitychange", connect);

setInterval(() => {
  for (const time of document.querySelectorAll("time[data-at]")) time.textContent = extras.age(Number(time.dataset.at));
  if (!isLost()) return;
  document.body.classList.add("lost");
  show("notices", extras.notices());
  // A stream that is open but quiet may be in the middle of a large update on a slow network.
  if (Date.now() - server.tried > (server.stream?.readyState === EventSource.OPEN ? 30000 : 3000)) connect();
}, 1000);
