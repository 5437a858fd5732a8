// Lists that show their first items, and grow on request.

import { el } from "./dom.js";
import { choices } from "./history.js";
import { say } from "./words.js";

export function growingList(name, items, firstLength, drawItem) {
  const length = choices.get(name) || firstLength;
  const rest = items.length - length;
  const more = { "data-do": "more", "data-list": name, "data-length": length + Math.max(firstLength, 100) };
  return [items.slice(0, length).map(drawItem), rest > 0 && el("button.more", more, say("more", { count: rest }))];
}
