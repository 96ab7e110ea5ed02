"""What counts as one word."""

import re

Span = tuple[int, int]

# `\w` leaves out combining accents, the vowel signs of many scripts, and invisible characters inside words.
_MARKS = (
    r"\u00ad\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u0900-\u0963\u0966-\u0eff"
    r"\u1ab0-\u1aff\u1dc0-\u1dff\u200b-\u200d\u2060\u20d0-\u20ff\u3099\u309a\ufe20-\ufe2f"
)
_JOINER = r"(?:[-\u2010\u2011'’´`.&]|(?<=\d)[,:](?=\d))"
WORD = re.compile(rf"\w[\w{_MARKS}]*+(?:{_JOINER}\w[\w{_MARKS}]*+)*+")
"""A contraction, a hyphenated compound, an abbreviation, a number or a run of another script is one word."""


def word_spans(text: str) -> list[Span]:
    """Where each word starts and ends."""
    return [match.span() for match in WORD.finditer(text)]


def count_words(text: str) -> int:
    """The number of words, of which a rate is a share."""
    return len(WORD.findall(text))


def fold(word: str) -> str:
    """The spelling under which word lists hold a word."""
    return word.lower().replace("’", "'")
