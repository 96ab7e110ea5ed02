"""From a ranked pool to words that can be written in the target's place."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordswap.encoder.interface import Floats
from wordswap.lexicon import load_lexicon
from wordswap.memory import remember_words
from wordswap.methods.onepass.analysis import Analysis, Pools
from wordswap.text.case import copy_case
from wordswap.text.function_words import FUNCTION_WORDS

# What is left of a word without these letters is the same in British and American spelling, hyphens or not.
_VARYING = re.compile(
    r"[- ]|(?<=...o)u(?=r)|(?<=..[iy])[sz](?=e|ation|ing)|(?<=..[tb])(?:re|er)(?=s?$)|(?<=..en)[cs](?=e$)"
    r"|(?<=..l)l|(?<=.)[ao](?=e..)|(?<=og)ue$|(?<=ram)me$|(?<=ward)s$|(?<=dg)e(?=ment)|^[ei](?=nquir)"
)
_AS_ADJECTIVE = {"RBR": "JJR", "RBS": "JJS"}


class Choice(NamedTuple):
    member: int
    """Its place in the pool."""
    text: str
    lemma: str


def shortlists(analysis: Analysis, pools: Pools, scores: Floats, length: int) -> list[list[Choice]]:
    """Each target's best allowed words, inflected and cased, without respellings of each other or of it."""
    order = np.argsort(np.where(pools.allowed, -scores, np.inf), axis=1, kind="stable")
    entries = np.take_along_axis(pools.entries, order, axis=1)
    counts = pools.allowed.sum(axis=1).tolist()

    def choices(row: int) -> Iterator[Choice]:
        query, tag = analysis.queries[row], analysis.tagging.tags[row]
        if analysis.tagging.closed[row]:
            return
        seen = {_respelt(query.lemma), _respelt(query.word.lower())}
        for member, entry in zip(order[row, : counts[row]].tolist(), entries[row].tolist(), strict=False):
            lemma, form, spellings = _written(entry, tag)
            if form and seen.isdisjoint(spellings):
                seen.update(spellings)
                yield Choice(member, copy_case(query.word, form), lemma)

    return [list(islice(choices(row), length)) for row in range(len(order))]


@remember_words
def _written(entry: int, tag: str) -> tuple[str, str, tuple[str, str]]:
    lemma = load_lexicon().lemma(entry)
    form = load_lexicon().inflect(lemma, tag)
    if tag in _AS_ADJECTIVE and form != lemma and " " in form:
        # An adverb that is spelt like an adjective compares like it, and "more so" compares nothing.
        if lemma in FUNCTION_WORDS:
            form = ""
        elif load_lexicon().entry(lemma, "ADJ") is not None:
            form = load_lexicon().inflect(lemma, _AS_ADJECTIVE[tag])
    return lemma, form, (_respelt(lemma), _respelt(form))


@remember_words
def _respelt(word: str) -> str:
    return _VARYING.sub(lambda match: "*" if match[0] in ("re", "er") else "", word)
