// A job's card.

import { cableLink, jobLink } from "./address.js";
import { closeUp, closeUpRows } from "./closeup.js";
import { el } from "./dom.js";
import { hall } from "./hall.js";
import { hooks } from "./hooks.js";
import { growingList } from "./lists.js";
import { parts } from "./parts.js";
import { section, when } from "./pieces.js";
import { endWords, faultWords, joined, say } from "./words.js";

// A job of up to this many cables is clear from its sentence. A longer one gets a table.
const FEW_CABLES = 2;
// A sentence of more letters than this is too long for a headline's type.
const LONG_SENTENCE = 160;

// How many rows of a table and of a close-up a card has room for, by where it stands.
// A table then grows on request. A close-up is whole or left out, and on paper it cannot run over two pages.
export const ROOM = {
  list: { table: 64, closeUp: 64 },
  alone: { table: 256, closeUp: Infinity },
  paper: { table: Infinity, closeUp: 16 },
};

function table(job, room, titles, items, cellsOf) {
  const row = (item) => el("tr", null, el("td.box"), cellsOf(item).map((cell) => el("td", null, cell)));
  const [rows, more] = growingList("rows/" + job.id + "/" + room.table, items, room.table, row);
  // On paper the head is repeated on each page, and then it must say whose rows these are.
  const head = [
    el("tr.whose", null, el("th", { colspan: titles.length + 1 }, joined(say("job") + " " + job.number, job.device))),
    el("tr", null, el("th.box"), titles.map((title) => el("th", null, title))),
  ];
  return el("div.steps", null, el("table", null, el("thead", null, head), el("tbody", null, rows)), more);
}

function movesTable(job, room) {
  const port = ({ device, port: name }) => (device === job.device ? name : device + " " + name);
  const cells = ({ label, from, to }) => [label, port(from), el("b", null, port(to))];
  const hasLabels = job.moves.some((move) => move.label);
  return table(job, room, [hasLabels && say("label"), say("now-in"), say("move-to")], job.moves, cells);
}

function cablesTable(job, room) {
  const cells = (cable) => [cable.label, el("a", { href: cableLink(cable) },
    endWords(cable.a) + " – " + endWords(cable.z), el("div.faint", null, faultWords(cable)))];
  return table(job, room, [job.cables.some((cable) => cable.label) && say("label"), say("cable")], job.cables, cells);
}

// steps lists every move of a long job, or else every cable where the job's words do not tell of each.
function steps(job, room) {
  if (job.moves.length > FEW_CABLES) return movesTable(job, room);
  // On the drift page, a finding's text is the reason with "New:" or a date before it.
  const isUntold = ({ text }) => !job.why || (!job.why.includes(text) && !text.endsWith(job.why));
  const hasUntoldFault = (cable) => cable.status === "degraded" && hall.faultsOf.get(cable)?.some(isUntold);
  return (job.cables.length > FEW_CABLES || job.cables.some(hasUntoldFault)) && cablesTable(job, room);
}

// keepMovesWhole lets no line end in the middle of "swp1 → swp2".
function keepMovesWhole(sentence) {
  return sentence.split(/([^\s，、；：]{1,14} [→↔] [^\s，、；]{1,15})/).map((text, i) => (i % 2 ? el("span.move", null, text) : text));
}

export function jobCard(job, room = ROOM.list) {
  const seenAt = hall.byName.get(job.device)?.readAt || job.cables[0]?.seenAt;
  const rows = closeUpRows(job.sketch);
  return el("article.card.job", { "data-job": job.id },
    el("a.number", { href: jobLink(job) }, job.number),
    el("div.task", null,
      el(job.what.length > LONG_SENTENCE ? "h4.long" : "h4", null,
        hooks.alarmChip(job.cables), hooks.jobChip(job), el("a", { href: jobLink(job) }, keepMovesWhole(job.what))),
      job.why && el("p", null, job.why),
      el("p.faint", null, job.notes, parts.live && seenAt > 0 && [job.notes && " · ", when(seenAt)]),
      steps(job, room),
      hooks.buttons(job.cables, job)),
    rows > 0 && rows <= room.closeUp && closeUp(job.sketch));
}

export function jobList(jobs) {
  return jobs.length > 0 && section(say("jobs"), growingList("jobs", jobs, 30, (job) => jobCard(job)));
}
