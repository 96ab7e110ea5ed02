"""From a target as the caller gives it, a word or a span, to a checked `Target`."""

import operator
import re
import unicodedata

from wordswap.errors import InputError
from wordswap.lexicon import POS
from wordswap.methods.interface import Target
from wordswap.settings import check_choice
from wordswap.text.words import WORD, Span

MAX_TARGET_CHARACTERS = 100
_SPANS_LISTED = 10


def find_target(text: str, target: str | Span, pos: str | None = None) -> Target:
    if not isinstance(text, str):
        raise InputError(f"The text must be a string, not {type(text).__name__}.")
    if not text or text.isspace():
        raise InputError("The text is empty.")
    start, end = _only_occurrence(text, target) if isinstance(target, str) else _checked_span(text, target)
    check_word(text[start:end], "target")
    # A selection often takes in a space or a stop beside the word, which its edit must not remove.
    words = [match.span() for match in WORD.finditer(text, start, end)]
    start, end = words[0][0], words[-1][1]
    if pos is not None:
        pos = str(pos).upper()
        check_choice("part of speech", pos, POS)
    return Target(text, start, end, pos)


def check_word(word: object, what: str) -> None:
    if isinstance(word, str) and len(word) > MAX_TARGET_CHARACTERS:
        raise InputError(f"A {what} is a word or phrase of at most {MAX_TARGET_CHARACTERS} characters.")
    if not (isinstance(word, str) and any(map(str.isalnum, word))):
        raise InputError(f"The {what} {word!r} is not a word.")


def _checked_span(text: str, span: Span) -> Span:
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise InputError(f"A target is a word or a (start, end) span, not {span!r}.") from None
    if not 0 <= start < end <= len(text):
        raise InputError(f"The span {start}:{end} is empty or outside the text, which is 0:{len(text)}.")
    return start, end


def _only_occurrence(text: str, word: str) -> Span:
    """The strictest reading that finds the word: as written, then in any case, then inside a compound."""
    check_word(word, "target")
    spellings = {word, unicodedata.normalize("NFC", word), unicodedata.normalize("NFD", word)}
    either = "|".join(r"\s+".join(map(re.escape, spelling.split())) for spelling in sorted(spellings))
    matches = re.finditer(rf"(?<!\w)(?:{either})(?![\w\u0300-\u036f])", text, re.IGNORECASE)
    found = [match.span() for match in matches]
    whole = [span for span in found if _is_whole(text, *span)]
    spans = [(start, end) for start, end in whole if text[start:end] in spellings] or whole or found
    if not spans:
        raise InputError(f"The word {word!r} is not in the text.")
    if len(spans) > 1:
        listed = ", ".join(f"{start}:{end}" for start, end in spans[:_SPANS_LISTED])
        more = " ..." if len(spans) > _SPANS_LISTED else ""
        raise InputError(
            f"The word {word!r} occurs {len(spans)} times; choose one by its span: {listed}{more}"
        )
    return spans[0]


def _is_whole(text: str, start: int, end: int) -> bool:
    nearby = (match.span() for match in WORD.finditer(text, max(0, start - 2), end + 2))
    return not any(lo < edge < hi for lo, hi in nearby for edge in (start, end))
