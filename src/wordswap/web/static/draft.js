// A draft is a text with its marks. It is never modified: each function returns a new one.
//   changes: [{start, end, old, picked}], in order and apart. `picked` is false for those of the rewrite.
//   locks:   [{start, end}]
//   rate (in percent) and seed: what the rewrite was asked for. fellShort: it found too few words.

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’-][\p{L}\p{M}\p{N}]+)*/gu;
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
const MAX_TARGET_UNITS = 100;
const MAX_TARGET_WORDS = 4;

export const EMPTY = { text: "", changes: [], locks: [], rate: 0, seed: 0, fellShort: false };

export const overlap = (a, b) => a.start < b.end && b.start < a.end;

export const countWords = (text) => text.match(WORD)?.length ?? 0;

/** The word at the caret, or the few words that a selection touches; otherwise null. */
export function targetAt(text, selection) {
  if (selection.end - selection.start > MAX_TARGET_UNITS) return null;
  const from = Math.max(0, selection.start - 2 * MAX_TARGET_UNITS);
  const isCaret = selection.start === selection.end;
  const words = [...text.slice(from, selection.end + 2 * MAX_TARGET_UNITS).matchAll(WORD)]
    .map((match) => ({ start: from + match.index, end: from + match.index + match[0].length }))
    .filter((word) => (isCaret ? word.start <= selection.start && selection.start <= word.end : overlap(word, selection)));
  if (!words.length || words.length > MAX_TARGET_WORDS) return null;
  const target = { start: words[0].start, end: words.at(-1).end };
  return target.end - target.start <= MAX_TARGET_UNITS ? target : null;
}

/** Apply edits {start, end, new}, in order and apart. `placed` is where each one's new text lands. */
function splice(draft, edits) {
  const placed = [];
  let text = "";
  let copied = 0;
  for (const edit of edits) {
    text += draft.text.slice(copied, edit.start);
    placed.push({ start: text.length, end: text.length + edit.new.length });
    text += edit.new;
    copied = edit.end;
  }
  text += draft.text.slice(copied);

  // A mark moves with its words, and goes when they are edited.
  const moved = (marks) => {
    let next = 0;
    return marks.flatMap((mark) => {
      while (next < edits.length && edits[next].end <= mark.start) next++;
      if (next < edits.length && edits[next].start < mark.end) return [];
      const shift = next ? placed[next - 1].end - edits[next - 1].end : 0;
      return [{ ...mark, start: mark.start + shift, end: mark.end + shift }];
    });
  };
  return { draft: { ...draft, text, changes: moved(draft.changes), locks: moved(draft.locks) }, placed };
}

const inOrder = (marks) => marks.sort((a, b) => a.start - b.start);

const reversal = ({ start, end, old }) => ({ start, end, new: old });

/** The draft after typing left it reading `text`, with the caret at the end of what was typed. */
export function typed(draft, text, caret) {
  const before = draft.text;
  let tail = 0;
  while (tail < Math.min(before.length, text.length - caret) && before.at(-1 - tail) === text.at(-1 - tail)) tail++;
  let start = 0;
  while (start < Math.min(before.length, text.length) - tail && before[start] === text[start]) start++;
  const next = splice(draft, [{ start, end: before.length - tail, new: text.slice(start, text.length - tail) }]).draft;
  const isWhole = (mark) => !WORD_CHARACTER.test((text[mark.start - 1] ?? "") + (text[mark.end] ?? ""));
  const changes = next.changes.filter(isWhole);
  const rate = changes.some((change) => !change.picked) ? draft.rate : 0;
  return { ...next, changes, locks: next.locks.filter(isWhole), rate, fellShort: false };
}

/** Apply a chosen substitute. Over an earlier change, the two become one that remembers the first words. */
export function picked(draft, edit) {
  const earlier = draft.changes.filter((change) => overlap(change, edit));
  const start = Math.min(edit.start, ...earlier.map((change) => change.start));
  const end = Math.max(edit.end, ...earlier.map((change) => change.end));
  const reverted = splice(draft, earlier.map(reversal)).draft.text;
  const old = reverted.slice(start, reverted.length - (draft.text.length - end));
  const words = draft.text.slice(start, edit.start) + edit.new + draft.text.slice(edit.end, end);
  const { draft: next, placed } = splice(draft, [{ start, end, new: words }]);
  return words === old ? next : { ...next, changes: inOrder([...next.changes, { ...placed[0], old, picked: true }]) };
}

/** Words that the rewrite had changed get a lock, or it would change them again. */
export function reverted(draft, change) {
  const { draft: next, placed } = splice(draft, [reversal(change)]);
  return change.picked ? next : { ...next, locks: inOrder([...next.locks, ...placed]) };
}

export const allReverted = (draft) => ({ ...splice(draft, draft.changes.map(reversal)).draft, rate: 0, fellShort: false });

export function lockToggled(draft, span) {
  const others = draft.locks.filter((lock) => !overlap(lock, span));
  if (others.length < draft.locks.length) return { ...draft, locks: others };
  // A word is locked as it reads now, so a change under the lock is the writer's own from here on.
  const changes = draft.changes.map((change) => (overlap(change, span) ? { ...change, picked: true } : change));
  return { ...draft, changes, locks: inOrder([...others, span]) };
}

/** What the next rewrite starts from: the writer's own words and picks. */
export const withoutRewrite = (draft) => splice(draft, draft.changes.filter((change) => !change.picked).map(reversal)).draft;

/** Apply a rewrite's edits to a draft from `withoutRewrite`. */
export function rewritten(draft, edits) {
  const { draft: next, placed } = splice(draft, edits);
  const changes = placed.map((span, index) => ({ ...span, old: edits[index].old, picked: false }));
  const fellShort = edits.length + 1 < (draft.rate / 100) * countWords(draft.text);
  return { ...next, changes: inOrder([...next.changes, ...changes]), fellShort };
}
