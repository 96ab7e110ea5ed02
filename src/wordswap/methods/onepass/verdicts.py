"""What the labels say of a pair of words: in any context, and where the target meant what it means here.

A *precedent* is one labelled word in its sentence: its meaning, and a grade for each substitute tried there.
"""

import numpy as np

from wordswap.encoder.interface import Floats, Ints
from wordswap.lexicon import POS, Ragged, load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.pool import unit
from wordswap.methods.onepass.tables import Links, expand

LINKED_KINDS = ("usually", "sometimes", "usually_of", "sometimes_of", "safe_of", "unsafe_of")
GRADES = {"faulty": 0.0, "passable": 0.75, "good": 1.0}
"""How safe an edit of each grade counts."""
SAFETY = np.array(list(GRADES.values()), np.float32)
"""The same, by a grade's place in `GRADES`."""

# How fast a precedent's weight falls as its meaning parts from the target's.
_SHARPNESS = {"anywhere": 0, "near": 5, "close": 14}
KINDS = (*LINKED_KINDS, *(f"{side}_{reach}" for reach in _SHARPNESS for side in ("safe", "unsafe")))

# A precedent's meaning is rounded to -1, 0 or 1 in each dimension, and stored four dimensions to a byte.
MEANING_SHIFTS = np.arange(0, 8, 2)
_UNPACKED = ((np.arange(256)[:, None] >> MEANING_SHIFTS & 3) - 1).astype(np.float32)
_LEAST_WEIGHT = np.float32(0.003)


class Verdicts:
    def __init__(self, tables: Tables) -> None:
        self._pos = load_lexicon().pos
        self._entries = tables["entries"]
        self._first_word = np.searchsorted(self._pos[self._entries], np.arange(len(POS)))
        self._links = Links(tables, "verdicts", LINKED_KINDS)
        # For each entry, how many substitutes each of its precedents tried.
        self._precedents = Ragged.stored(tables, "precedents")
        self._meanings = np.ascontiguousarray(tables["precedents.meanings"].T)
        self._tried = Ragged(self._precedents.values, tables["precedents.words"])
        self._grades = tables["precedents.grades"]

    def of(self, targets: Ints, meanings: Ints, members: Ints) -> Floats:
        """[targets, members, KINDS]. `targets` and `members` are entries, or -1."""
        verdicts = np.zeros((members.size, len(KINDS)), np.float32)
        rows, words, strengths = self._links.follow(targets)
        found, cells = self._cells(members, rows, words + self._first_word[self._pos[targets]][rows])
        verdicts[cells, : len(LINKED_KINDS)] = strengths.T[found]

        rows, precedents = expand(self._precedents, targets)
        theirs = _UNPACKED.take(self._meanings[precedents], axis=0).reshape(len(rows), meanings.shape[1])
        cosines = np.vecdot(theirs, unit(meanings.astype(np.float32))[rows])
        cosines /= np.sqrt(np.vecdot(theirs, theirs).clip(1))
        owners, trials = expand(self._tried, precedents)
        found, cells = self._cells(members, rows[owners], self._tried.values[trials])
        owners, safety = owners[found], SAFETY[self._grades[trials[found]]]
        for reach, sharpness in _SHARPNESS.items():
            weights = np.exp(sharpness * (cosines - 1))[owners]
            for side, shares in (("safe", safety), ("unsafe", 1 - safety)):
                verdicts[:, KINDS.index(f"{side}_{reach}")] = np.bincount(
                    cells, weights * shares, members.size
                )
        return verdicts.reshape(*members.shape, -1)

    def _cells(self, members: Ints, rows: Ints, words: Ints) -> tuple[Ints, Ints]:
        """Which of these words are members of their row, and where in `members.ravel()`."""
        stride = len(self._pos) + 1
        keys = (np.arange(len(members))[:, None] * stride + members).ravel()
        order, wanted = np.argsort(keys), rows * stride + self._entries[words]
        cells = order.take(np.searchsorted(keys[order], wanted), mode="clip")
        found = np.flatnonzero(keys[cells] == wanted)
        return found, cells[found]


def verdict_features(verdicts: Floats) -> Floats:
    """[picks, KINDS] as a network can best use them."""
    linked, weighed = np.split(verdicts, [len(LINKED_KINDS)], axis=1)
    safe, unsafe = weighed[:, ::2] + _LEAST_WEIGHT, weighed[:, 1::2] + _LEAST_WEIGHT
    return np.hstack([linked, np.log(safe), np.log(unsafe), safe / (safe + unsafe)])
