// The writing page: its state, and what each control does to it.

import * as api from "./api.js";
import { byId, toast } from "./dom.js";
import * as drafts from "./draft.js";
import { placeCaret, selection, showDraft, targetBoxes, textArea } from "./editor.js";
import { focusFirstChoice, showFailure, showSubstitutes, showWaiting } from "./panel.js";
import { recall, remember } from "./storage.js";
import { showChanges, showStatus } from "./summary.js";
import { Timeline } from "./timeline.js";

const EXAMPLE = `The old lighthouse stood at the end of a narrow road, an enormous white tower above the harbour. For years the keeper climbed its stairs every evening, checked the lamp, and wrote a brief note about the weather.

When the town finally decided to repair the building, workers discovered hundreds of these notes in a wooden box. They offer a remarkable picture of ordinary life on the coast, and the museum hopes to display them soon.`;

const timeline = new Timeline(recall("draft") ?? drafts.EMPTY);
let methods = null;
let target = null;
let latestLookup = 0;
let wantedRewrite = null;
let isRewriting = false;

const changeAtTarget = () => timeline.present.changes.find((change) => drafts.overlap(change, target));

function render() {
  const draft = timeline.present;
  showDraft(draft, target);
  showChanges(draft, (index) => commit(drafts.reverted(timeline.present, timeline.present.changes[index])));
  if (wantedRewrite) byId("status").textContent = "Rewriting…";
  else showStatus(draft);
  const { rate } = wantedRewrite ?? draft;
  byId("rate").value = rate;
  byId("rate").style.setProperty("--filled", `${(100 * rate) / byId("rate").max}%`);
  byId("rate-value").value = `${rate}%`;
  byId("undo").disabled = !timeline.past.length;
  byId("redo").disabled = !timeline.future.length;
  byId("shuffle").disabled = !rate;
  byId("rate").disabled = byId("copy").disabled = !draft.text.trim();
  byId("example").hidden = Boolean(draft.text);
  byId("panel").hidden = !target;
  if (target) renderTarget(draft);
}

function renderTarget(draft) {
  byId("word").textContent = draft.text.slice(target.start, target.end);
  byId("lock").lastChild.textContent = draft.locks.some((lock) => drafts.overlap(lock, target)) ? "Unlock" : "Lock";
  const change = changeAtTarget();
  byId("revert").hidden = !change;
  byId("revert").lastChild.textContent = change ? `Revert to “${change.old}”` : "";
  const anchor = targetBoxes().at(-1).bottom - document.querySelector(".desk").getBoundingClientRect().top;
  byId("panel").style.setProperty("--anchor", `${anchor}px`);
}

/** Show the timeline's present. A target's offsets hold only while the text stays the same. */
function settle(textBefore) {
  if (timeline.present.text !== textBefore) target = null;
  if (!remember("draft", timeline.present)) toast("This browser cannot keep the text. Copy it before you leave.");
  render();
}

function commit(draft, burst) {
  const { text } = timeline.present;
  timeline.push(draft, burst);
  settle(text);
}

function travel(direction) {
  const { text } = timeline.present;
  wantedRewrite = null;
  timeline[direction]();
  settle(text);
}

function aimAt(span) {
  target = span;
  render();
}

function backToText(caret) {
  aimAt(null);
  if (caret !== undefined) placeCaret(caret);
  // On a touch screen, focus would bring the keyboard up over the text.
  if (!matchMedia("(pointer: coarse)").matches) textArea.focus({ preventScroll: true });
}

function pick(edit) {
  commit(drafts.picked(timeline.present, edit));
  backToText(edit.start + edit.new.length);
}

/** Fill the panel for the target. Returns false if another target has taken its place meanwhile. */
async function lookUp() {
  if (!target) return false;
  const lookup = ++latestLookup;
  const [{ text }, span] = [timeline.present, target];
  const isCurrent = () => lookup === latestLookup && target === span;
  showWaiting();
  try {
    methods ??= await api.methods();
    const shown = byId("compare").checked ? methods : methods.slice(0, 1);
    const lists = await api.suggest(text, span, shown, byId("simpler").checked);
    if (isCurrent()) showSubstitutes(shown, lists, pick);
  } catch (error) {
    if (isCurrent()) showFailure(error);
  }
  if (isCurrent()) byId("panel").scrollIntoView({ block: "nearest" });
  return isCurrent();
}

/** One request at a time: while the slider is dragged, only its latest position is asked for next. */
async function rewrite(changed) {
  const { rate, seed } = wantedRewrite ?? timeline.present;
  wantedRewrite = { rate, seed, ...changed };
  render();
  if (isRewriting) return;
  isRewriting = true;
  while (wantedRewrite) {
    const [wanted, draft] = [wantedRewrite, timeline.present];
    const base = { ...drafts.withoutRewrite(draft), ...wanted };
    const options = { rate: wanted.rate / 100, seed: wanted.seed, simpler: byId("simpler").checked };
    try {
      const edits = wanted.rate ? await api.rewrite(base.text, [...base.locks, ...base.changes], options) : [];
      if (!wantedRewrite || timeline.present !== draft) continue; // Called off, or out of date.
      if (wantedRewrite === wanted) wantedRewrite = null;
      commit(drafts.rewritten(base, edits), wanted.rate === draft.rate ? null : "sliding");
    } catch (error) {
      wantedRewrite = null;
      toast(error.message);
      render();
    }
  }
  isRewriting = false;
}

async function copy() {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(timeline.present.text);
  } else {
    // Browsers withhold the clipboard from a page that another machine serves over plain HTTP.
    textArea.select();
    document.execCommand("copy");
  }
  toast("Copied");
}

textArea.addEventListener("input", (event) => {
  wantedRewrite = null;
  const isKeystroke = /^(insertText|insertCompositionText|deleteContent)/.test(event.inputType);
  // Typing is undone a word at a time.
  const burst = isKeystroke ? `typing ${drafts.countWords(textArea.value)}` : null;
  commit(drafts.typed(timeline.present, textArea.value, selection().end), burst);
});

textArea.addEventListener("beforeinput", (event) => {
  const direction = { historyUndo: "undo", historyRedo: "redo" }[event.inputType];
  if (!direction) return;
  event.preventDefault();
  travel(direction);
});

textArea.addEventListener("click", ({ clientX: x, clientY: y }) => {
  if (selection().start < selection().end) return;
  aimAt(drafts.targetAt(timeline.present.text, selection()));
  // A click on empty paper also puts the caret beside a word.
  const isHit = (box) => x > box.left - 4 && x < box.right + 4 && y > box.top - 8 && y < box.bottom + 8;
  if (!targetBoxes().some(isHit)) aimAt(null);
  lookUp();
});

textArea.addEventListener("select", () => {
  const span = drafts.targetAt(timeline.present.text, selection());
  if (selection().start === selection().end || (span?.start === target?.start && span?.end === target?.end)) return;
  aimAt(span);
  lookUp();
});

textArea.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  aimAt(drafts.targetAt(timeline.present.text, selection()));
  if (await lookUp()) focusFirstChoice();
});

document.addEventListener("keydown", (event) => {
  if (byId("sign-in").open) return;
  if (event.key === "Escape" && target) backToText();
  const direction = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!direction || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  travel(direction);
});

byId("simpler").addEventListener("change", () => {
  lookUp();
  if ((wantedRewrite ?? timeline.present).rate) rewrite({});
});
byId("compare").addEventListener("change", () => {
  render();
  lookUp();
});
byId("rate").addEventListener("input", (event) => rewrite({ rate: event.target.valueAsNumber }));
addEventListener("resize", render);
addEventListener("pointerdown", () => timeline.endBurst());

const actions = {
  shuffle: () => rewrite({ seed: (wantedRewrite ?? timeline.present).seed + 1 }),
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  copy: () => copy().catch(() => toast("The browser refused to copy. Select the text and copy it.")),
  example: () => commit({ ...drafts.EMPTY, text: EXAMPLE }),
  lock: () => commit(drafts.lockToggled(timeline.present, target)),
  close: () => backToText(),
  revert() {
    const change = changeAtTarget();
    commit(drafts.reverted(timeline.present, change));
    backToText(change.start + change.old.length);
  },
  "revert-all"() {
    wantedRewrite = null;
    commit(drafts.allReverted(timeline.present));
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

if (/Mac|iP/.test(navigator.platform)) document.querySelector(".command-key").textContent = "⌘";
render();
try {
  methods = await api.methods();
  byId("compare").parentElement.hidden = methods.length < 2;
} catch (error) {
  toast(error.message);
}
