// What has changed so far: the line under the text, and the list in the margin.

import { byId, element } from "./dom.js";
import { countWords } from "./draft.js";

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function showStatus({ text, changes, locks, fellShort }) {
  const words = countWords(text);
  const parts = [count(words, "word")];
  if (changes.length) parts.push(`${changes.length} changed (${Math.round((100 * changes.length) / words)}%)`);
  if (locks.length) parts.push(`${locks.length} locked`);
  if (fellShort) parts.push("no other word has a safe substitute");
  byId("status").textContent = parts.join(" · ");
}

let listed = "";

/** `onRevert` gets the change's index. */
export function showChanges({ text, changes }, onRevert) {
  const pairs = changes.map(({ start, end, old }) => [old, text.slice(start, end)]);
  // Most keystrokes leave the list as it is, and it may have thousands of rows.
  if (listed === JSON.stringify(pairs)) return;
  listed = JSON.stringify(pairs);
  const rows = document.createDocumentFragment();
  pairs.forEach(([old, now], index) => {
    const icon = byId("undo").firstElementChild.cloneNode(true);
    const button = element("button", { className: "quiet", title: "Revert", ariaLabel: `Revert ${now} to ${old}`, onclick: () => onRevert(index) }, icon);
    rows.append(element("li", {}, element("del", {}, old), element("ins", {}, now), button));
  });
  byId("change-list").replaceChildren(rows);
  byId("changes").hidden = !changes.length;
}
