"""The tables of what the labels say about pairs of words, which `Verdicts` and `GateFeatures` read."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from training import vocabulary
from training.labels import listed_synonyms
from training.links import pack_links
from wordswap.lexicon import load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.tables import places_of
from wordswap.methods.onepass.verdicts import MEANING_SHIFTS, SAFETY

# Both bound the size of the wheel. A meaning has length 127, and a quarter of its dimensions pass this level.
_MOST_PRECEDENTS, _MEANING_LEVEL = 128, 18


class Precedents(NamedTuple):
    """Labelled words in context. `substitutes` and `grades` are [words, slots], and an empty slot has -1."""

    targets: np.ndarray
    meanings: np.ndarray
    substitutes: np.ndarray
    grades: np.ndarray

    def take(self, rows: np.ndarray) -> "Precedents":
        return Precedents(*(column[rows] for column in self))


def verdict_tables(precedents: Precedents) -> Tables:
    known = precedents.take((precedents.targets >= 0) & (precedents.substitutes >= 0).any(axis=1))
    return _link_tables(known) | _precedent_tables(known)


def record_tables() -> Tables:
    """For each entry: whether its synonyms were listed, and the log of its count of each kind of link."""
    listed = np.zeros(len(load_lexicon()))
    listed[list(listed_synonyms())] = 1
    records = np.column_stack([listed, *(np.log1p(links.sum(axis=1)) for links in _synonym_links())])
    return {"verdicts.records": np.pad(np.rint(8 * records).astype(np.uint8), ((0, 1), (0, 0)))}


def _counts(starts: np.ndarray, ends: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((weights, (starts, ends)), shape=(len(load_lexicon()),) * 2)


@cache
def _synonym_links() -> list[sparse.csr_array]:
    """Usually and sometimes, and then both in reverse."""
    synonyms, links = listed_synonyms(), []
    for kind in ("usually", "sometimes"):
        pairs = np.array([(target, entry) for target, own in synonyms.items() for entry in own[kind]])
        links.append(_counts(*pairs.T, np.ones(len(pairs))).sign())
    return links + [one.T.tocsr() for one in links]


def _link_tables(precedents: Precedents) -> Tables:
    """The listed synonyms, and how each swap fared in reverse, unless it always failed."""
    rows, slots = np.nonzero(precedents.substitutes >= 0)
    safety = SAFETY[precedents.grades[rows, slots]].astype(np.float64)
    reverse = precedents.substitutes[rows, slots], precedents.targets[rows]
    words = vocabulary.entries()
    strengths = [links[:, words] for links in _synonym_links()]
    strengths += [(_counts(*reverse, own)[:, words].log1p() / 3).minimum(1) for own in (safety, 1 - safety)]
    return pack_links("verdicts", sum(strengths[:-1]), strengths)


def _precedent_tables(precedents: Precedents) -> Tables:
    shuffled = precedents.take(np.random.default_rng(0).permutation(len(precedents.targets)))
    by_target = shuffled.take(np.argsort(shuffled.targets, kind="stable"))
    places = np.arange(len(by_target.targets)) - np.searchsorted(by_target.targets, by_target.targets)
    targets, meanings, substitutes, grades = by_target.take(places < _MOST_PRECEDENTS)
    # Like rows compress best side by side.
    slots = np.argsort(substitutes, axis=1)
    substitutes, grades = (np.take_along_axis(column, slots, axis=1) for column in (substitutes, grades))
    ordered = Precedents(targets, meanings, substitutes, grades).take(np.lexsort((*substitutes.T, targets)))
    tried = ordered.substitutes >= 0
    levels = 1 + np.sign(ordered.meanings) * (np.abs(ordered.meanings) >= _MEANING_LEVEL)
    packed = (levels.reshape(len(levels), -1, len(MEANING_SHIFTS)) << MEANING_SHIFTS).sum(axis=2)
    word_of_entry = places_of(vocabulary.entries(), load_lexicon())
    return {
        "precedents.lengths": np.bincount(targets, minlength=len(load_lexicon())).astype(np.uint8),
        "precedents.values": tried.sum(axis=1).astype(np.uint8),
        "precedents.meanings": packed.astype(np.uint8).T,  # It compresses better so.
        "precedents.words": word_of_entry[ordered.substitutes[tried]].astype(np.uint16),
        "precedents.grades": ordered.grades[tried].astype(np.uint8),
    }
