"""The two learned rankers: one orders a pool, and one corrects that order from the check."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordswap.encoder.interface import Encoder, Floats, Ints
from wordswap.lexicon.tables import Tables
from wordswap.methods.interface import Passage, Preferences
from wordswap.methods.onepass.analysis import Analysis, Pooler, Pools, analyse
from wordswap.methods.onepass.checking import Checker
from wordswap.methods.onepass.network import load_network
from wordswap.methods.onepass.pool import POOL_SIZE
from wordswap.methods.onepass.reading import read
from wordswap.methods.onepass.shortlist import Choice

# What a word loses under `simpler`, for each step on the Zipf scale that it lies below a plain word,
# and for each that it lies below the target.
_PLAIN_ZIPF, _RARITY_COST, _HARDER_COST = 4.8, 0.15, 0.4
_TARGETS_A_RUN = 24  # The hidden layer takes 74 kB a target, and should stay in the processor's cache.
_SEEN_AGAIN = ("has_token", "exact_token", "phrase", "zipf", "target_pieces", "verb", "adj", "adv")


@dataclass(frozen=True, slots=True)
class Ranked:
    analysis: Analysis
    pools: Pools
    scores: Floats
    """[targets, members]: the first ranker's."""
    level: Floats
    """[targets]: the log of the sum of the pool's exponentiated scores."""
    costs: Floats
    """[targets, members]: what the caller's preferences take off each score."""


@dataclass(frozen=True, slots=True)
class Picks:
    """Some members of each target's pool, as flat arrays."""

    rows: Ints
    members: Ints
    texts: list[list[str]]

    @classmethod
    def of(cls, choices: Sequence[Sequence[Choice]]) -> "Picks":
        rows = np.repeat(np.arange(len(choices)), [len(own) for own in choices])
        members = np.array([choice.member for own in choices for choice in own], np.intp)
        return cls(rows, members, [[choice.text for choice in own] for own in choices])


def pool_level(scores: Floats, pools: Pools) -> Floats:
    level: Floats = np.log((np.exp(scores[:, :POOL_SIZE]) * pools.allowed[:, :POOL_SIZE]).sum(axis=1) + 1e-9)
    return level


def pick_features(ranked: Ranked, picks: Picks) -> Floats:
    """[picks, features]: the pool's features, and what the first ranker made of them."""
    return np.column_stack([ranked.pools.features[picks.rows, picks.members], *_standing(ranked, picks)])


def check_features(ranked: Ranked, picks: Picks, checked: Floats) -> Floats:
    """The second ranker sees few of the pool's features: given all of them again, it overfits."""
    pooled = [ranked.pools.feature(name)[picks.rows, picks.members] for name in _SEEN_AGAIN]
    return np.column_stack([checked, *pooled, *_standing(ranked, picks)])


def _standing(ranked: Ranked, picks: Picks) -> tuple[Floats, Floats]:
    """The first ranker's scores, alone and against the rest of their pool."""
    scores = ranked.scores[picks.rows, picks.members]
    return scores, scores - ranked.level[picks.rows]


class Ranker:
    def __init__(self, encoder: Encoder, tables: Tables) -> None:
        self._encoder = encoder
        self.pooler = Pooler(encoder, tables)
        self.checker = Checker(encoder, tables)
        self._tagger, self._first, self._second = map(load_network, ("tagger", "ranker", "checker"))

    def analyse(
        self, passages: Sequence[Passage], known_pos: Sequence[str | None], will_check: bool
    ) -> Analysis:
        return analyse(self._tagger, read(self._encoder, passages, keep_cache=will_check), known_pos)

    def rank(self, analysis: Analysis, preferences: Preferences, extras: Ints | None = None) -> Ranked:
        pools = self.pooler.pools(analysis, preferences, extras)
        parts = np.array_split(pools.features, -(-len(pools.features) // _TARGETS_A_RUN))
        scores = np.concatenate([self._first(part)[..., 0] for part in parts])
        costs = np.zeros_like(scores)
        if preferences.simpler:
            zipf = pools.feature("zipf")
            costs += _RARITY_COST * (_PLAIN_ZIPF - zipf).clip(0)
            costs += _HARDER_COST * (pools.feature("target_zipf") - zipf).clip(0)
        return Ranked(analysis, pools, scores, pool_level(scores, pools), costs)

    def check(self, ranked: Ranked, picks: Picks) -> Floats:
        """The picks' scores, corrected by the check. There must be a pick."""
        checked = self.checker.check(ranked.analysis.reading, picks.texts)
        features = check_features(ranked, picks, checked.features)
        corrected: Floats = ranked.scores[picks.rows, picks.members] + self._second(features)[:, 0]
        return corrected
