"""Cut a text into sentences, and group sentences into passages."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from wordswap.text.function_words import word_set

_BREAK = re.compile(r"""[.!?…]["'”’)\]]{0,3}\s+|[。！？]|\n[^\S\n]*\n\s*""")
_LAST_WORD = re.compile(r"(?<![\w'’])[A-Za-z]{1,6}\Z")
_ABBREVIATIONS = word_set("""
    adm approx apr assn aug ave blvd bros capt cf cmdr co col corp dec dept dr feb fig ft gen gov hon inc jan
    jr jul jun lt ltd maj messrs mr mrs ms mt nov oct pres prof rep rev sen sep sept sgt sr st vol vs
""")


def sentence_starts(text: str) -> list[int]:
    """Where each sentence starts, the first at 0. A single line break ends none: text may be wrapped."""
    starts = [0]
    for match in _BREAK.finditer(text):
        if match.end() < len(text) and not _ends_abbreviation(text, match.start()):
            starts.append(match.end())
    return starts


def _ends_abbreviation(text: str, stop: int) -> bool:
    word = _LAST_WORD.search(text, max(0, stop - 6), stop) if text[stop] == "." else None
    return word is not None and (len(word[0]) == 1 or word[0].lower() in _ABBREVIATIONS)


def passage_bounds(sentences: Sequence[int], words: int, size: int) -> list[tuple[int, int]]:
    """Cut `words` words into ranges of about `size`, at a sentence's first word where one is near.

    `sentences` holds the index of each sentence's first word. No range is over 1.5 times `size`.
    """
    cuts = [0]
    while (left := words - cuts[-1]) > size * 1.25:
        ideal = cuts[-1] + min(size, left // 2)
        after = bisect_left(sentences, ideal)
        nearest = min(sentences[max(0, after - 1) : after + 1], key=lambda s: abs(s - ideal), default=ideal)
        cuts.append(nearest if abs(nearest - ideal) <= (ideal - cuts[-1]) // 2 else ideal)
    return list(pairwise([*cuts, words]))
