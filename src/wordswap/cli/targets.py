"""Targets as the command takes them: in brackets, or named by a word or a span."""

import re
from typing import Any

from wordswap.errors import InputError
from wordswap.targets import check_word, find_target
from wordswap.text.words import Span

Item = tuple[str, Span, str | None]

_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
_SPAN = re.compile(r"\s*(\d{1,12})\s*:\s*(\d{1,12})\s*")
_MOST_LISTED = 5


def locate(text: str, word: Any, span: Any, pos: str | None, other_ways: str = "--word or --span") -> Item:
    """The text, less the brackets if they mark the target, with a checked span and part of speech."""
    if isinstance(span, str):
        if not (match := _SPAN.fullmatch(span)):
            raise InputError(f"A span is START:END, such as 8:16, not {span!r}.")
        span = int(match[1]), int(match[2])
    if word is None and span is None and text.strip():
        text, span = _unbracket(text, other_ways)
    text, start, end, pos = find_target(text, word if span is None else span, pos)
    if span is not None and word is not None and text[start:end].lower() != str(word).strip().lower():
        raise InputError(f"The span {start}:{end} reads {text[start:end]!r}, not {word!r}.")
    return text, (start, end), pos


def _unbracket(text: str, other_ways: str) -> tuple[str, Span]:
    marked = list(_BRACKETED.finditer(text))
    if not marked:
        raise InputError(f"Put the target in [brackets], or name it with {other_ways}.")
    if len(marked) > 1:
        listed = ", ".join(repr(match[0][:40]) for match in marked[:_MOST_LISTED])
        raise InputError(
            f"The text has {len(marked)} pairs of brackets ({listed}), so the target is ambiguous. "
            f"Name it with {other_ways} instead."
        )
    [match] = marked
    check_word(match[1], "target")
    return text[: match.start()] + match[1] + text[match.end() :], (match.start(), match.end() - 2)
