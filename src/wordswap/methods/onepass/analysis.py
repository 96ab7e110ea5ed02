"""From passages to each target's tag, lemma and pool of words. Training and use share this path."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordswap.encoder.interface import Bools, Encoder, Floats, Ints
from wordswap.lexicon import TAG_POS, load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.memory import remember_words
from wordswap.methods.interface import Passage, Preferences, Target
from wordswap.methods.onepass.features import allowed, describe
from wordswap.methods.onepass.network import Network
from wordswap.methods.onepass.pool import Gatherer, Query
from wordswap.methods.onepass.reading import Reading
from wordswap.methods.onepass.senses import SenseReader
from wordswap.methods.onepass.tagger import Tagging, tag_words
from wordswap.parallel import batched
from wordswap.text.windows import window_around
from wordswap.text.words import WORD

# Each group repacks the output head, and each target holds a score for every word.
_GROUP = 96


@dataclass(frozen=True, slots=True)
class Analysis:
    reading: Reading
    tagging: Tagging
    queries: list[Query]
    entries: Ints
    """The targets' own, or -1."""


@dataclass(frozen=True, slots=True)
class Pools:
    """Arrays of [targets, members], with a further axis for the features."""

    entries: Ints
    allowed: Bools
    features: Floats
    names: list[str]
    meanings: Ints
    """[targets, width]: what each target means in its context."""

    @classmethod
    def empty(cls, meanings: Ints, members: int, names: list[str]) -> "Pools":
        shape = len(meanings), members
        features = np.empty((*shape, len(names)), np.float32)
        return cls(np.empty(shape, np.int32), np.empty(shape, np.bool_), features, names, meanings)

    def feature(self, name: str) -> Floats:
        return self.features[..., self.names.index(name)]


def passage_of(target: Target) -> Passage:
    """Each target gets a sequence of its own, so that its result is the same in any batch."""
    lo, hi = window_around(target.text, target.start, target.end)
    return Passage(target.text[lo:hi], [(target.start - lo, target.end - lo)])


def analyse(tagger: Network, reading: Reading, known_pos: Sequence[str | None]) -> Analysis:
    lexicon = load_lexicon()
    tagging = tag_words(tagger, reading.words, reading.layers[:, 0], known_pos)
    settings = []
    for scene in reading.scenes:
        context = np.array([entry for word in WORD.findall(scene.text) for entry in _entries(word)], np.int32)
        settings += [(end - start, context) for start, end in scene.ranges]
    queries = []
    for word, tag, confidence, (pieces, context) in zip(
        reading.words, tagging.tags, tagging.confidence.tolist(), settings, strict=True
    ):
        lemma = lexicon.lemma_of(word, tag)
        entry = lexicon.entry(lemma, TAG_POS[tag])
        queries.append(Query(word, lemma, -1 if entry is None else entry, pieces, confidence, context))
    return Analysis(reading, tagging, queries, np.array([query.entry for query in queries]))


class Pooler:
    """Gathers and describes the pools of a batch, one group of like targets at a time."""

    def __init__(self, encoder: Encoder, tables: Tables) -> None:
        self._tables = tables
        self.gatherer = Gatherer(encoder, load_lexicon(), tables)
        self._senses = SenseReader(load_lexicon(), tables)

    def pools(self, analysis: Analysis, preferences: Preferences, extras: Ints | None = None) -> Pools:
        groups = defaultdict(list)
        for row, (tag, query) in enumerate(zip(analysis.tagging.tags, analysis.queries, strict=True)):
            groups[tag, query.word[0].isupper()].append(row)
        pools, reading = None, analysis.reading
        meanings = self._senses.meanings(reading.layers[:, 0])
        for tag, rows in ((tag, rows) for (tag, _), own in groups.items() for rows in batched(own, _GROUP)):
            queries, own_extras = (
                [analysis.queries[row] for row in rows],
                None if extras is None else extras[rows],
            )
            pool = self.gatherer.gather(tag, queries, reading.head_states[rows], preferences, own_extras)
            features = describe(pool, load_lexicon(), self._tables)
            features |= self._senses.features(pool, meanings[rows])
            pools = pools or Pools.empty(meanings, pool.members.shape[1], list(features))
            stacked = np.empty((len(features), *pool.members.shape), np.float32)
            for index, feature in enumerate(features.values()):
                stacked[index] = feature
            pools.features[rows] = stacked.transpose(1, 2, 0)
            pools.entries[rows], pools.allowed[rows] = (
                pool.words.entries[pool.members],
                allowed(pool, features),
            )
        assert pools is not None
        return pools


@remember_words
def _entries(word: str) -> list[int]:
    return load_lexicon().analyse(word)
