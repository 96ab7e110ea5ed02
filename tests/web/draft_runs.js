// Seeded runs of picks, rewrites, locks and reverts. Returns the drafts that do not revert to the first text.
async () => {
  const drafts = await import("/static/draft.js");
  const text = "a 🍣 bb ccc, dd e ffff gg 🎉 hh iii";
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const words = (draft) =>
    [...draft.text.matchAll(/[a-z]+/g)].map(({ index, 0: word }) => ({ start: index, end: index + word.length }));
  const edit = (draft, span) => ({ ...span, old: draft.text.slice(span.start, span.end), new: ["x", "yy zz", "wwwww"][below(3)] });

  function phrase(draft) {
    const chosen = words(draft).slice(below(words(draft).length)).slice(0, 1 + below(2));
    return { start: chosen[0].start, end: chosen.at(-1).end };
  }

  const moves = [
    (draft) => drafts.picked(draft, edit(draft, phrase(draft))),
    (draft) => drafts.lockToggled(draft, phrase(draft)),
    (draft) => (draft.changes.length ? drafts.reverted(draft, draft.changes[below(draft.changes.length)]) : draft),
    (draft) => {
      const base = drafts.withoutRewrite(draft);
      const free = words(base).filter((word) => ![...base.locks, ...base.changes].some((kept) => drafts.overlap(kept, word)));
      return drafts.rewritten(base, free.filter(() => below(2)).map((word) => edit(base, word)));
    },
  ];

  const faults = [];
  for (let run = 0; run < 300; run++) {
    let draft = { ...drafts.EMPTY, text };
    for (let step = 0; step < 12; step++) {
      draft = moves[below(moves.length)](draft);
      if (drafts.allReverted(draft).text !== text) faults.push(draft);
    }
  }
  return faults;
}
