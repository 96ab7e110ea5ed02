// Shows a draft: its text in the text area, and its marks on the backdrop behind it.

import { byId, element } from "./dom.js";

export const textArea = byId("text");
const backdrop = byId("backdrop");

export const selection = () => ({ start: textArea.selectionStart, end: textArea.selectionEnd });

function showText(text) {
  const before = textArea.value;
  if (before === text) return;
  // The caret goes to the end of what differs, as after typing it.
  let tail = 0;
  while (tail < Math.min(before.length, text.length) && before.at(-1 - tail) === text.at(-1 - tail)) tail++;
  textArea.value = text;
  placeCaret(text.length - tail);
}

export const placeCaret = (offset) => textArea.setSelectionRange(offset, offset);

export function showDraft({ text, changes, locks }, target) {
  showText(text);
  const layers = { changed: changes, locked: locks, active: target ? [target] : [] };
  const edges = Object.entries(layers)
    .flatMap(([name, spans]) => spans.flatMap(({ start, end }) => [{ at: start, name, step: 1 }, { at: end, name, step: -1 }]))
    .sort((a, b) => a.at - b.at);
  const depths = { changed: 0, locked: 0, active: 0 };
  const pieces = document.createDocumentFragment();
  let shown = 0;
  for (const { at, name, step } of edges) {
    const className = Object.keys(depths).filter((layer) => depths[layer]).join(" ");
    if (at > shown) pieces.append(className ? element("span", { className }, text.slice(shown, at)) : text.slice(shown, at));
    shown = at;
    depths[name] += step;
  }
  pieces.append(text.slice(shown));
  backdrop.replaceChildren(pieces);
}

/** The rectangles, one or more a line, that the highlighted target covers on the screen. */
export const targetBoxes = () => [...backdrop.querySelectorAll(".active")].flatMap((span) => [...span.getClientRects()]);
