"""From passages to each target's tag, lemma and pool of words. Training and use share this path."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from wordswap.encoder.interface import Bools, Encoder, Floats, Ints
from wordswap.lexicon import TAG_POS, load_lexicon
from wordswap.methods.interface import Passage, Preferences, Target
from wordswap.methods.onepass.network import Network
from wordswap.methods.onepass.pool import Gatherer, Query
from wordswap.methods.onepass.reading import Reading, read
from wordswap.methods.onepass.tagger import Tagging, tag_words
from wordswap.text.windows import window_around
from wordswap.text.words import WORD


@dataclass(frozen=True, slots=True)
class Analysis:
    reading: Reading
    tagging: Tagging
    queries: list[Query]


@dataclass(frozen=True, slots=True)
class Pools:
    """Arrays of [targets, members], with a further axis for the features."""

    entries: Ints
    allowed: Bools
    features: Floats
    names: list[str]

    def feature(self, name: str) -> Floats:
        return self.features[..., self.names.index(name)]


def passage_of(target: Target) -> Passage:
    """Each target gets a sequence of its own, so that its result is the same in any batch."""
    lo, hi = window_around(target.text, target.start, target.end)
    return Passage(target.text[lo:hi], [(target.start - lo, target.end - lo)])


def analyse(
    encoder: Encoder,
    tagger: Network,
    passages: Sequence[Passage],
    known_pos: Sequence[str | None],
    keep_cache: bool,
) -> Analysis:
    return interpret(tagger, read(encoder, passages, keep_cache), known_pos)


def interpret(tagger: Network, reading: Reading, known_pos: Sequence[str | None]) -> Analysis:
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
    return Analysis(reading, tagging, queries)


def gather_pools(
    gatherer: Gatherer, analysis: Analysis, preferences: Preferences, extras: Ints | None = None
) -> Pools:
    groups = defaultdict(list)
    for row, (tag, query) in enumerate(zip(analysis.tagging.tags, analysis.queries, strict=True)):
        groups[tag, query.word[0].isupper()].append(row)
    pools = None
    for (tag, capitalised), rows in groups.items():
        pool = gatherer.gather(
            tag,
            capitalised,
            [analysis.queries[row] for row in rows],
            analysis.reading.head_states[rows],
            preferences,
            None if extras is None else extras[rows],
        )
        if pools is None:
            shape = len(analysis.queries), pool.members.shape[1]
            features = np.empty((*shape, len(pool.features)), np.float32)
            pools = Pools(np.empty(shape, np.int32), np.empty(shape, np.bool_), features, list(pool.features))
        pools.entries[rows], pools.allowed[rows] = pool.words.entries[pool.members], pool.allowed
        pools.features[rows] = pool.matrix()
    assert pools is not None
    return pools


@lru_cache(1 << 15)
def _entries(word: str) -> list[int]:
    return load_lexicon().analyse(word)
