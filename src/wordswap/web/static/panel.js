// The list of substitutes, in one column for each method.

import { byId, element } from "./dom.js";

const columns = byId("columns");

// The paper's methods score a word by its share among the candidates, which is no chance of being right.
const scoreName = (method) => (["best", "fast"].includes(method) ? "confidence" : "share");

function choice({ text, score, edit }, method, onPick) {
  const percent = `${Math.round(100 * score)}%`;
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--score", percent);
  return element(
    "button",
    { className: "substitute", ariaLabel: `${text}, ${scoreName(method)} ${percent}`, onclick: () => onPick(edit) },
    element("span", { className: "text" }, text),
    bar,
    element("span", { className: "percent" }, percent),
  );
}

function show(note, ...children) {
  byId("panel-note").textContent = note;
  columns.replaceChildren(...children);
  columns.ariaBusy = "false";
  columns.inert = false;
}

export function showSubstitutes(methods, lists, onPick) {
  const isComparison = methods.length > 1;
  const column = (method, index) =>
    element(
      "div",
      { className: "column", role: "group", ariaLabel: method },
      isComparison ? element("h3", {}, `${method} · ${scoreName(method)}`) : "",
      ...lists[index].map((substitute) => choice(substitute, method, onPick)),
      lists[index].length ? "" : element("p", {}, "No word fits here."),
    );
  show(isComparison ? "" : scoreName(methods[0]), ...methods.map(column));
}

export const showFailure = (error) => show("", element("p", { className: "error" }, error.message));

/** The last word's list stays, dimmed, so that the panel keeps its height. */
export function showWaiting() {
  columns.ariaBusy = "true";
  columns.inert = true;
}

export const focusFirstChoice = () => (columns.querySelector("button") ?? byId("lock")).focus();

columns.addEventListener("keydown", (event) => {
  const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  if (across === undefined) return;
  event.preventDefault();
  const grid = [...columns.children].map((column) => [...column.querySelectorAll("button")]).filter((column) => column.length);
  const current = grid.findIndex((column) => column.includes(event.target));
  if (current < 0) return;
  const column = grid.at((current + across) % grid.length);
  const row = Math.min(grid[current].indexOf(event.target), column.length - 1);
  column.at((row + down) % column.length).focus();
});
