"""Character spans as JSON datasets spell them."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from wordswap.files.formats.json_text import JsonPath
from wordswap.files.layout import fold_name

_OFFSET_KEYS = (
    ("start", "end"),
    ("start_offset", "end_offset"),  # Doccano
    ("start_char", "end_char"),  # spaCy
    ("char_start", "char_end"),
    ("begin", "end"),
    ("answer_start", "answer_end"),  # SQuAD, which has a text in place of the end
)


class Label(NamedTuple):
    """A span, and where in the record its offsets stand."""

    start: int
    end: int
    start_path: JsonPath
    end_path: JsonPath | None


def find_labels(value: Any, path: JsonPath, text: str) -> Iterator[Label]:
    """The spans of `text` in the value at `path`. A ValueError says what is wrong with one."""
    if value is None or value == [] or value == {}:
        return
    if isinstance(value, list) and all(isinstance(item, list | dict | None) for item in value):
        for index, item in enumerate(value):
            yield from find_labels(item, (*path, index), text)
    elif isinstance(value, list) and len(value) > 1:
        yield _label(value[0], value[1], None, (*path, 0), (*path, 1), text)
    elif isinstance(value, dict) and (keys := _offset_keys(value)):
        start_path, end_path = ((*path, key) for key in keys)
        start, end, quote = value[keys[0]], value.get(keys[1]), value.get("text")
        if not isinstance(start, list):
            yield _label(start, end, quote, start_path, end_path, text)
            return
        # Hugging Face stores a list of objects as an object of lists.
        ends, quotes = (items if isinstance(items, list) else [None] * len(start) for items in (end, quote))
        if not len(start) == len(ends) == len(quotes):
            raise ValueError("its lists differ in length.")
        for index, parts in enumerate(zip(start, ends, quotes, strict=True)):
            yield _label(*parts, (*start_path, index), (*end_path, index), text)
    else:
        raise ValueError(
            f"{json.dumps(value)[:60]} is not a span. "
            'Write [start, end], {"start": ..., "end": ...} or {"answer_start": ..., "text": ...}.'
        )


def _offset_keys(value: dict[str, Any]) -> tuple[str, str] | None:
    return next((keys for keys in _OFFSET_KEYS if keys[0] in value), None)


def _label(start: Any, end: Any, quote: Any, start_path: JsonPath, end_path: JsonPath, text: str) -> Label:
    has_end = end is not None
    if not has_end and isinstance(quote, str) and _is_whole(start):
        end = start + len(quote)
    if not (_is_whole(start) and _is_whole(end)):
        raise ValueError(f"a span needs whole numbers for its start and end, not {start!r} and {end!r}.")
    start, end = int(start), int(end)
    if not 0 <= start <= end <= len(text):
        raise ValueError(f"the span {start}:{end} does not lie in its text of {len(text)} characters.")
    if isinstance(quote, str) and fold_name(quote) != fold_name(text[start:end]):
        raise ValueError(
            f"the span {start}:{end} reads {text[start:end][:40]!r}, not {quote[:40]!r}. "
            "Offsets count characters from 0, and the end is excluded."
        )
    return Label(start, end, start_path, end_path if has_end else None)


def _is_whole(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())
