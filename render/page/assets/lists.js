// Lists that show their first items, and grow on request.

import { el } from "./dom.js";
import { say } from "./words.js";

// shownLengths holds the length of each list that has grown, by its name. It is cleared when the view changes.
export const shownLengths = new Map();

export function growingList(name, items, firstLength, drawItem) {
  const length = shownLengths.get(name) || firstLength;
  const rest = items.length - length;
  const more = { "data-do": "more", "data-list": name, "data-length": length + Math.max(firstLength, 100) };
  return [items.slice(0, length).map(drawItem), rest > 0 && el("button.more", more, say("more", { count: rest }))];
}
