"""Gather the words that are likeliest to fit each target.

Targets that share a tag and a case go through together, so each step is an array operation over all of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from wordswap.encoder.interface import Encoder, Floats, Ints
from wordswap.lexicon import TAG_POS, Lexicon
from wordswap.lexicon.tables import Tables
from wordswap.memory import remember_words
from wordswap.methods.interface import Preferences
from wordswap.methods.onepass.converses import CONVERSES
from wordswap.methods.onepass.network import load_dot_products
from wordswap.methods.onepass.tables import LINK_KINDS, VECTOR_LENGTH, VOTE_KINDS, Followed, Links, Words

POOL_SIZE = 64
RULED_OUT = -50.0

# The gathering score is linear. Its weights are rounded from a fit to the training targets.
_LOGIT_WEIGHTS = (0.10, 0.11, 0.08)
_COSINE_WEIGHT = 5.0
_POPULARITY_WEIGHT = 0.3
_TOKENLESS_PENALTY = 3.2
_LINK_WEIGHTS = {
    "synonym": 0.5,
    "hypernym": 0.7,
    "hyponym": 0.3,
    "similar": 0.4,
    "gloss": 0.3,
    "antonym": -9.0,
    "opposite": -2.0,
    "moby": 0.5,
    "moby_of": 0.4,
    "translation": 1.5,
}
_VOTE_WEIGHTS = {"vote_count": 3.0, "votes_of": 0.5}
_CLOSENESS_WEIGHTS = {"synonym": 3.0, "hypernym": 1.5, "similar": 2.0, "gloss": 0.7, "cousin": 1.0}
_GUESSED_NEIGHBOURS = 8
_UNKNOWN_ZIPF = 1.5


class Query(NamedTuple):
    """One target, as the lexicon sees it."""

    word: str
    lemma: str
    entry: int
    """-1 if the lexicon lacks it."""
    pieces: int
    confidence: float
    context: Ints
    """The entries of the words around it."""


@dataclass(frozen=True, slots=True)
class Pool:
    """Some targets, the words gathered for each, and what gathering found out on the way."""

    tag: str
    words: Words
    queries: Sequence[Query]
    entries: Ints
    """[targets]: their own entries, or -1."""
    vectors: Ints
    traits: Floats
    logits: Floats
    """[targets, 3, words with a token]: at the target, the blind probe and the sighted one."""
    links: Followed
    votes: Followed
    members: Ints
    """[targets, POOL_SIZE + extras], which index `words`."""
    scores: Floats


class Gatherer:
    def __init__(self, encoder: Encoder, lexicon: Lexicon, tables: Tables) -> None:
        self._lexicon = lexicon
        self._dot_products = load_dot_products()
        self._links = Links(tables, "links", LINK_KINDS)
        self._votes = Links(tables, "votes", VOTE_KINDS)
        self.words = cache(lambda pos: Words(tables, lexicon, pos))
        self._head = cache(lambda name: encoder.head(tables[name]))
        self._never = remember_words(self._forms_and_converses)

    def gather(
        self,
        tag: str,
        queries: Sequence[Query],
        head_states: Floats,
        preferences: Preferences,
        extras: Ints | None = None,
    ) -> Pool:
        """The targets are all capitalised or all not. `extras` [targets, n] are words to add to the pool."""
        words = self.words(TAG_POS[tag])
        entries = np.array([query.entry for query in queries])
        logits = self._logits(tag, queries[0].word[0].isupper(), head_states)
        links, votes = self._links.follow(entries), self._votes.follow(entries)
        banned = self._banned(TAG_POS[tag], queries, preferences)
        vectors, traits = self._describe_targets(words, entries, logits)

        scores = self._dot_products(vectors[:, 0], words.vector_columns)
        scores *= np.float32(_COSINE_WEIGHT / VECTOR_LENGTH**2)
        scores += np.float32(_POPULARITY_WEIGHT) * words.popularity
        scores[:, : logits.shape[2]] += _fit(logits, banned)
        scores[links[:2]] += _weigh(_LINK_WEIGHTS, LINK_KINDS, links[2])
        scores[votes[:2]] += _weigh(_VOTE_WEIGHTS, VOTE_KINDS, votes[2])
        scores[banned] = RULED_OUT
        if not preferences.allow_offensive:
            scores[:, words.offensive] = RULED_OUT
        # Row by row, the order of all words stays in the processor's cache.
        members = np.array([np.argpartition(row, -POOL_SIZE)[-POOL_SIZE:].copy() for row in scores])
        if extras is not None:
            members = np.concatenate([members, extras], axis=1)
        scores = np.take_along_axis(scores, members, axis=1)
        return Pool(tag, words, queries, entries, vectors, traits, logits, links, votes, members, scores)

    def neighbours(self, entry: int) -> tuple[Ints, Floats]:
        """The words that WordNet puts close to an entry, and how close."""
        _, words, strengths = self._links.follow(np.array([entry]))
        weights = _weigh(_CLOSENESS_WEIGHTS, LINK_KINDS, strengths) ** 2
        return words[weights > 0], weights[weights > 0]

    def _logits(self, tag: str, capitalised: bool, head_states: Floats) -> Floats:
        states = head_states.reshape(-1, head_states.shape[2])
        logits = self._head(f"{tag}.tokens")(states)
        if capitalised:
            np.maximum(logits, self._head(f"{tag}.capital_tokens")(states), out=logits)
        return logits.reshape(len(head_states), 3, -1)

    def _banned(self, pos: str, queries: Sequence[Query], preferences: Preferences) -> tuple[Ints, Ints]:
        """Rows and words: each target's own forms and converses, and the relations to exclude."""
        banned = [self._never(query.word, query.lemma, pos) for query in queries]
        for relation in preferences.exclude:
            banned = [
                (*entries, *self._lexicon.related(query.entry, relation)) if query.entry >= 0 else entries
                for entries, query in zip(banned, queries, strict=True)
            ]
        rows = np.repeat(np.arange(len(queries)), [len(entries) for entries in banned])
        words = self.words(pos).of_entry[[entry for entries in banned for entry in entries]]
        return rows[words >= 0], words[words >= 0]

    def _forms_and_converses(self, word: str, lemma: str, pos: str) -> tuple[int, ...]:
        lexicon = self._lexicon
        lemmas = (word, lemma, *(lexicon.inflect(lemma, tag) for tag in TAG_POS if TAG_POS[tag] == pos))
        same = (lexicon.entry(spelling, pos) for spelling in (*lemmas, *CONVERSES.get((lemma, pos), ())))
        own = lexicon.analyse(word, pos) or [
            entry for part in word.split() for entry in lexicon.analyse(part, pos)
        ]
        return *own, *(entry for entry in same if entry is not None)

    def _describe_targets(self, words: Words, entries: Ints, logits: Floats) -> tuple[Ints, Floats]:
        """Vectors and traits. A rare target's are the mean of its neighbours in WordNet, or in the model."""
        targets = words.of_entry[entries]
        vectors, traits = words.vectors[targets], words.traits[targets]
        for row in np.flatnonzero(targets < 0):
            neighbours, weights = self.neighbours(entries[row])
            if not len(neighbours):
                neighbours = np.argsort(logits[row, 0] + logits[row, 2])[-_GUESSED_NEIGHBOURS:]
                weights = np.ones(_GUESSED_NEIGHBOURS, np.float32)
            total = (weights[:, None, None] * words.vectors[neighbours]).sum(axis=0)
            vectors[row] = np.rint(VECTOR_LENGTH * unit(total))
            traits[row] = (weights[:, None] * words.traits[neighbours]).sum(axis=0) / weights.sum()
            traits[row, 0] = self._lexicon.zipf[entries[row]] if entries[row] >= 0 else _UNKNOWN_ZIPF
        return vectors, traits


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return vectors / (lengths + np.float32(1e-9))


def _fit(logits: Floats, banned: tuple[Ints, Ints]) -> Floats:
    """What the model's opinion adds to a word's score. A word without a token gets 0."""
    own, blind, sighted = _LOGIT_WEIGHTS
    fit: Floats = own * logits[:, 0] + blind * logits[:, 1] + sighted * logits[:, 2]
    has_token = banned[1] < fit.shape[1]
    fit[banned[0][has_token], banned[1][has_token]] = RULED_OUT
    fit -= fit.max(axis=1, keepdims=True) - _TOKENLESS_PENALTY
    return fit.clip(-1, out=fit)


def _weigh(weights: dict[str, float], kinds: tuple[str, ...], strengths: Floats) -> Floats:
    """Not a matrix product, whose rounding would depend on the size of the batch."""
    total = np.zeros(strengths.shape[1], np.float32)
    for kind, weight in weights.items():
        total += weight * strengths[kinds.index(kind)]
    return total
