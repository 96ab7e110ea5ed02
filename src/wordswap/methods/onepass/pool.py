"""Gather each target's likeliest words, and describe them to the ranker.

Targets that share a tag and a case go through together, so every step is an array operation over all of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from wordswap.encoder.interface import Bools, Encoder, Floats, Head, Ints
from wordswap.lexicon import POS, TAG_POS, Lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.interface import Preferences
from wordswap.methods.onepass.network import load_dot_products
from wordswap.methods.onepass.tables import (
    LINK_KINDS,
    TRAITS,
    VECTOR_BLOCKS,
    VECTOR_LENGTH,
    Links,
    Words,
    stem_code,
)

POOL_SIZE = 64

# The gathering score is linear in the three logits, the cosine and the links. Fitted on the training targets.
_LOGIT_WEIGHTS = np.array([0.15, 0.05, 0.25], np.float32)
_COSINE_WEIGHT = 6.0
_LINK_WEIGHTS = np.array([1.5, 0.5, 1.5, 0.5, 1.5, 0.3, 0.5, 0.8, 0.3, -9, -1.5, 0.5, 0.5], np.float32)
_VOTE_WEIGHTS = np.array([3.0, 1.0, 2.0], np.float32)
_ZIPF_WEIGHT = 0.3
_TOKENLESS_PENALTY = 4.5
_RULED_OUT = -50.0
_STAND_IN_KINDS = [LINK_KINDS.index(kind) for kind in ("synonym", "hypernym", "similar", "gloss", "cousin")]
_STAND_IN_WEIGHTS = np.array([3, 1.5, 2, 0.7, 1], np.float32)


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
    """`members` [targets, POOL_SIZE + extras] index `words`. Each feature broadcasts to that shape."""

    words: Words
    members: Ints
    allowed: Bools
    features: dict[str, Floats]

    def matrix(self) -> Floats:
        """[targets, members, features]."""
        stacked = np.empty((len(self.features), *self.members.shape), np.float32)
        for row, feature in zip(stacked, self.features.values(), strict=True):
            row[...] = feature
        return stacked.transpose(1, 2, 0)


class Gatherer:
    def __init__(self, encoder: Encoder, lexicon: Lexicon, tables: Tables) -> None:
        self._encoder = encoder
        self._lexicon = lexicon
        self._tables = tables
        self._dot_products = load_dot_products()
        self._links = Links(tables, "links")
        self._votes = Links(tables, "votes")
        self.words = cache(lambda pos: Words(tables, lexicon, pos))
        self._head = cache(self._make_head)
        self._own_forms = lru_cache(1 << 14)(self._find_own_forms)

    def gather(
        self,
        tag: str,
        capitalised: bool,
        queries: Sequence[Query],
        head_states: Floats,
        preferences: Preferences,
        extras: Ints | None = None,
    ) -> Pool:
        """`extras` [targets, n] are words to describe as well. They do not affect the pool's own features."""
        words, count = self.words(TAG_POS[tag]), len(queries)
        rows = np.arange(count)[:, None]
        entries = np.array([query.entry for query in queries])
        targets = words.of_entry[entries]
        logits = self._logits(tag, capitalised, head_states)
        links, votes = self._links.follow(entries), self._votes.follow(entries)
        banned = self._banned(TAG_POS[tag], queries, preferences)

        fit = _weighted_sum(_LOGIT_WEIGHTS, logits.transpose(1, 0, 2))
        tokened = banned[1] < fit.shape[1]
        fit[banned[0][tokened], banned[1][tokened]] = -np.inf
        fit -= fit.max(axis=1, keepdims=True)
        vectors, traits = self._describe_targets(words, entries, targets, logits)
        scores = self._dot_products(vectors, words.vector_columns)
        scores *= np.float32(_COSINE_WEIGHT / (VECTOR_BLOCKS * VECTOR_LENGTH**2))
        scores[:, : fit.shape[1]] += np.maximum(fit, -_TOKENLESS_PENALTY - 1) + _TOKENLESS_PENALTY
        scores += _ZIPF_WEIGHT * words.traits[:, 0]
        scores[links[:2]] += _weighted_sum(_LINK_WEIGHTS, links[2])
        scores[votes[:2]] += _weighted_sum(_VOTE_WEIGHTS, votes[2])
        scores[banned] = _RULED_OUT
        if not preferences.allow_offensive:
            scores[:, words.offensive] = _RULED_OUT
        members = np.argpartition(scores, -POOL_SIZE, axis=1)[:, -POOL_SIZE:]
        if extras is not None:
            members = np.concatenate([members, extras], axis=1)

        gathered = scores[rows, members]
        place = _Places(members, len(words.entries))
        features = _relative("gathered", np.maximum(gathered, 0))
        weights = np.exp(features["gathered_below_best"][:, :POOL_SIZE])
        weights /= weights.sum(axis=1, keepdims=True)
        features |= self._logit_features(tag, words, members, targets, logits)
        features |= _vector_features(words.vectors[members], vectors, weights)
        features |= zip(LINK_KINDS, place.spread(*links), strict=True)
        features |= zip(("votes", "vote_count", "votes_of"), place.spread(*votes), strict=True)
        features |= self._word_features(tag, words, members, queries, entries, traits)
        context_rows = np.repeat(np.arange(count), [len(query.context) for query in queries])
        context = words.of_entry[np.concatenate([query.context for query in queries])]
        known = context >= 0
        [features["in_context"]] = place.spread(
            context_rows[known], context[known], np.ones((1, known.sum()), np.float32)
        )
        return Pool(words, members, (gathered > _RULED_OUT) & (features["antonym"] == 0), features)

    def _make_head(self, name: str) -> Head:
        return self._encoder.head(self._tables[name])

    def _logits(self, tag: str, capitalised: bool, head_states: Floats) -> Floats:
        """[targets, 3, words with a token]."""
        states = head_states.reshape(-1, head_states.shape[2])
        logits = self._head(f"{tag}.tokens")(states)
        if capitalised:
            np.maximum(logits, self._head(f"{tag}.capital_tokens")(states), out=logits)
        return logits.reshape(len(head_states), 3, -1)

    def _banned(self, pos: str, queries: Sequence[Query], preferences: Preferences) -> tuple[Ints, Ints]:
        """Rows and words: each target's own forms, and the words in the relations to exclude."""
        banned = [self._own_forms(query.word, query.lemma, pos) for query in queries]
        for relation in preferences.exclude:
            banned = [
                entries + tuple(self._lexicon.related(query.entry, relation)) if query.entry >= 0 else entries
                for entries, query in zip(banned, queries, strict=True)
            ]
        rows = np.repeat(np.arange(len(queries)), [len(entries) for entries in banned])
        words = self.words(pos).of_entry[[entry for entries in banned for entry in entries]]
        return rows[words >= 0], words[words >= 0]

    def _find_own_forms(self, word: str, lemma: str, pos: str) -> tuple[int, ...]:
        return (*self._lexicon.analyse(word, pos), *self._lexicon.analyse(lemma, pos)[:1])

    def _describe_targets(
        self, words: Words, entries: Ints, targets: Ints, logits: Floats
    ) -> tuple[Ints, Floats]:
        """Vectors and traits. A rare target takes them from its WordNet neighbours, or else from the model's."""
        vectors, traits = words.vectors[targets], words.traits[targets]
        for row in np.flatnonzero(targets < 0):
            neighbours, weights = self.neighbours(entries[row])
            if not len(neighbours):
                neighbours = np.argpartition(logits[row, 0] + logits[row, 2], -8)[-8:]
                weights = np.ones(8, np.float32)
            blocks = (weights[:, None] * words.vectors[neighbours]).sum(axis=0).reshape(VECTOR_BLOCKS, -1)
            vectors[row] = np.rint(VECTOR_LENGTH * _unit(blocks)).clip(-63, 63).ravel()
            traits[row] = (weights[:, None] * words.traits[neighbours]).sum(axis=0) / weights.sum()
            traits[row, 0] = self._lexicon.zipf[entries[row]] if entries[row] >= 0 else 1.5
        return vectors, traits

    def neighbours(self, entry: int) -> tuple[Ints, Floats]:
        """The words that WordNet puts close to an entry, and how close."""
        _, words, strengths = self._links.follow(np.array([entry]))
        weights = _weighted_sum(_STAND_IN_WEIGHTS, strengths[_STAND_IN_KINDS]) ** 2
        return words[weights > 0], weights[weights > 0]

    def _logit_features(
        self, tag: str, words: Words, members: Ints, targets: Ints, logits: Floats
    ) -> dict[str, Floats]:
        rows = np.arange(len(members))[:, None]
        columns = words.columns[members]
        target_columns = np.where(targets < 0, -1, words.columns[targets])[:, None]
        best = logits.max(axis=2)
        features = {
            "has_token": columns == members,
            "borrows_token": (columns >= 0) & (columns != members),
            "exact_token": (columns >= 0) & self._tables[f"{tag}.exact"][columns],
            "holds_target": (columns >= 0) & (columns == target_columns),
            "target_has_token": (target_columns >= 0) & (target_columns == targets[:, None]),
            "target_is_rare": targets[:, None] < 0,
        }
        for index, name in enumerate(("own", "blind", "sighted")):
            theirs = logits[rows, index, columns]
            usable = features["has_token"][:, :POOL_SIZE]
            top = theirs[:, :POOL_SIZE].max(axis=1, keepdims=True, where=usable, initial=0)
            mean = (theirs[:, :POOL_SIZE] * usable).sum(axis=1, keepdims=True) / usable.sum(
                axis=1, keepdims=True
            ).clip(1)
            own = np.where(target_columns < 0, top, logits[rows, index, target_columns])
            features[f"{name}_below_best"] = (theirs - top).clip(-15, 3) * (columns >= 0)
            features[f"{name}_above_mean"] = (theirs - mean).clip(-15, 15) * (columns >= 0)
            features[f"{name}_level"] = top
            features[f"{name}_target_lead"] = own - top
            features[f"{name}_others_lead"] = best[:, index, None] - np.maximum(own, top)
        return features

    def _word_features(
        self, tag: str, words: Words, members: Ints, queries: Sequence[Query], entries: Ints, traits: Floats
    ) -> dict[str, Floats]:
        lexicon = self._lexicon
        theirs = words.traits[members]
        features = {}
        for index, name in enumerate(TRAITS):
            features[name], features[f"target_{name}"] = theirs[..., index], traits[:, index, None]
        stems, pieces, confidence = np.array(
            [(stem_code(query.lemma), query.pieces, query.confidence) for query in queries], np.float32
        ).T[..., None]
        classes = np.where(
            entries < 0,
            255,
            lexicon.synset_class[lexicon.senses.values[lexicon.senses.offsets[entries.clip(0)]]],
        )
        return features | {
            "valence_product": features["valence"] * features["target_valence"],
            "same_stem": words.stems[members] == stems,
            "same_class": words.classes[members] == classes[:, None],
            "popularity": self._tables["votes.popularity"][words.entries[members]],
            "target_examples": self._tables["votes.examples"][entries, None] * (entries >= 0)[:, None],
            "target_pieces": np.log(pieces),
            "tag_confidence": confidence,
            **{pos.lower(): np.float32(pos == TAG_POS[tag]) for pos in POS},
            "inflected": np.float32(tag not in ("NN", "VB", "VBP", "JJ", "RB")),
            "participle": np.float32(tag in ("VBN", "VBG")),
        }


class _Places:
    """Finds where in its target's pool a word stands."""

    def __init__(self, members: Ints, vocabulary_size: int) -> None:
        rows, size = np.arange(len(members))[:, None], members.shape[1]
        self._place = np.zeros((len(members), vocabulary_size), np.uint8 if size < 255 else np.uint16)
        self._place[rows, members] = np.arange(1, size + 1)
        self._rows, self._own = rows, self._place[rows, members]

    def spread(self, rows: Ints, words: Ints, values: Floats) -> Floats:
        """From [kinds, links] to [kinds, targets, members], with 0 where there is no link."""
        spread = np.zeros((len(values), len(self._own), self._own.shape[1] + 1), np.float32)
        places = self._place[rows, words]
        found = np.flatnonzero(places)
        spread[:, rows[found], places[found]] = values[:, found]
        return spread[:, self._rows, self._own]


def _vector_features(theirs: Ints, targets: Ints, weights: Floats) -> dict[str, Floats]:
    """Each block's cosine to the target, and to the pool's centre, which leans to the sense in use."""
    count, size = theirs.shape[:2]
    blocks = (
        (theirs / np.float32(VECTOR_LENGTH)).reshape(count, size, VECTOR_BLOCKS, -1).transpose(0, 2, 1, 3)
    )
    own = (targets / np.float32(VECTOR_LENGTH)).reshape(count, VECTOR_BLOCKS, -1)
    centre = _unit((weights[:, None, None] @ blocks[:, :, :POOL_SIZE])[:, :, 0])
    cosines = blocks @ np.stack([own, centre], axis=3)
    features = {}
    for block in range(VECTOR_BLOCKS):
        features |= _relative(f"cosine_{block}", cosines[:, block, :, 0])
        features |= _relative(f"centre_{block}", cosines[:, block, :, 1])
    return features


def _relative(name: str, values: Floats) -> dict[str, Floats]:
    pooled = values[:, :POOL_SIZE]
    return {
        name: values,
        f"{name}_below_best": values - pooled.max(axis=1, keepdims=True),
        f"{name}_above_mean": values - pooled.mean(axis=1, keepdims=True),
    }


def _weighted_sum(weights: Floats, rows: Floats) -> Floats:
    """Not a matrix product, whose rounding would depend on the size of the batch."""
    total: Floats = weights[0] * rows[0]
    for weight, row in zip(weights[1:], rows[1:], strict=True):
        total += weight * row
    return total


def _unit(vectors: Floats) -> Floats:
    return vectors / (np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)) + np.float32(1e-9))
