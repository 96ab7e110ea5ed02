"""One text on its way through a rewrite: its words, its passages, and what may replace each word."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from wordswap.methods.interface import Candidate, Passage
from wordswap.rewriting.protection import Protection
from wordswap.rewriting.vocabulary import LONGEST_WORD, describe
from wordswap.text.sentences import passage_bounds, sentence_starts
from wordswap.text.words import Span

PASSAGE_WORDS = 60
PASSAGE_BYTES = 500  # No tokenizer makes more tokens than bytes, and models take 512.

_LONGEST_PUNCTUATION = 8
_OPENING = re.compile(r"[^\w\s]*\Z")
_CLOSING = re.compile(r"(?:\s?[^\w\s\"“‘(\[]|\")*")


class Slot(NamedTuple):
    """A word, by its index, and the substitutes that may replace it, safest first."""

    word: int
    candidates: list[Candidate]


@dataclass(slots=True)
class Part:
    """A passage of a text. One thread at a time fills its slots."""

    start: int
    end: int
    size: int
    """In words, protected ones included."""
    unasked: list[int]
    """The words that may change and have no proposal yet."""
    slots: list[Slot] = field(default_factory=list)
    needed: int = 0
    """How many slots the first variant needs."""
    first_slots: int = 0
    """How many slots the first variant may use. The rest were filled for later variants."""


class Draft:
    """`parts` holds the passages in which some word may change."""

    def __init__(
        self, text: str, spans: list[Span], keep_spans: Sequence[Span], protection: Protection
    ) -> None:
        self.text = text
        self.spans = spans
        self.words = [describe(text[start : min(end, start + LONGEST_WORD)]) for start, end in spans]
        self.lemmas = [word.lemma for word in self.words]
        self.mask = protection.mask(text, keep_spans)
        firsts = sorted({bisect_left(spans, (start,)) for start in sentence_starts(text)} - {len(spans)})
        sentences = [range(first, stop) for first, stop in pairwise([*firsts, len(spans)])]
        open_words = protection.open_words(text, spans, self.words, sentences, self.mask)
        self.parts = list(self._cut(0, len(spans), PASSAGE_WORDS, firsts, open_words))

    def passage(self, part: Part, words: Sequence[int]) -> Passage:
        """What a method reads to propose substitutes for these words, which are in order."""
        spans = [(self.spans[word][0] - part.start, self.spans[word][1] - part.start) for word in words]
        return Passage(self.text[part.start : part.end], spans)

    def _cut(
        self, first: int, stop: int, size: int, sentences: list[int], open_words: list[int]
    ) -> Iterator[Part]:
        inside = sentences[bisect_left(sentences, first) : bisect_left(sentences, stop)]
        for lo, hi in passage_bounds([sentence - first for sentence in inside], stop - first, size):
            lo, hi = lo + first, hi + first
            if unasked := open_words[bisect_left(open_words, lo) : bisect_left(open_words, hi)]:
                start, end = self._with_punctuation(self.spans[lo][0], self.spans[hi - 1][1])
                if len(self.text[start:end].encode(errors="replace")) <= PASSAGE_BYTES:
                    yield Part(start, end, hi - lo, unasked)
                elif hi - lo > 1:
                    yield from self._cut(lo, hi, (hi - lo) // 2, sentences, open_words)

    def _with_punctuation(self, start: int, end: int) -> Span:
        opening = _OPENING.search(self.text, max(0, start - _LONGEST_PUNCTUATION), start)
        closing = _CLOSING.match(self.text, end, end + _LONGEST_PUNCTUATION)
        return opening.start() if opening else start, closing.end() if closing else end
