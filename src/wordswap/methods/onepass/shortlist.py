"""From a ranked pool to words that can be written in the target's place."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordswap.encoder.interface import Floats
from wordswap.lexicon import load_lexicon
from wordswap.methods.onepass.analysis import Analysis, Pools
from wordswap.text.case import copy_case

# British spellings and hyphens, by what they become when two spellings of one word are compared.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[- ]", ""),
        (r"(?<=...)our", "or"),
        (r"(?<=..[iy])s(?=e|ation|ing)", "z"),
        (r"(?<=..[tb])re(?=s?$)", "er"),
        (r"(?<=..)ence$", "ense"),
        (r"(?<=..)ll", "l"),
        (r"(?<=.)[ao]e(?=..)", "e"),
        (r"(?<=og)ue$|(?<=ram)me$|(?<=ward)s$|(?<=dg)e(?=ment)", ""),
        (r"^en(?=quir)", "in"),
    ]
]


class Choice(NamedTuple):
    member: int
    """Its place in the pool."""
    text: str
    lemma: str


def shortlists(analysis: Analysis, pools: Pools, scores: Floats, length: int) -> list[list[Choice]]:
    """Each target's best allowed words, inflected and cased, with no second spelling of one or of the target."""
    order = np.argsort(np.where(pools.allowed, -scores, np.inf), axis=1, kind="stable")
    entries = np.take_along_axis(pools.entries, order, axis=1)
    counts = pools.allowed.sum(axis=1).tolist()

    def choices(row: int) -> Iterator[Choice]:
        query, tag = analysis.queries[row], analysis.tagging.tags[row]
        seen = {_respelt(query.lemma), _respelt(query.word.lower())}
        for member, entry in zip(order[row, : counts[row]].tolist(), entries[row].tolist(), strict=False):
            lemma, form, spellings = _written(entry, tag)
            if seen.isdisjoint(spellings):
                seen.update(spellings)
                yield Choice(member, copy_case(query.word, form), lemma)

    return [list(islice(choices(row), length)) for row in range(len(order))]


@lru_cache(1 << 15)
def _written(entry: int, tag: str) -> tuple[str, str, tuple[str, str]]:
    lemma = load_lexicon().lemma(entry)
    form = load_lexicon().inflect(lemma, tag)
    return lemma, form, (_respelt(lemma), _respelt(form))


@lru_cache(1 << 15)
def _respelt(word: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        word = pattern.sub(replacement, word)
    return word
