"""Split CSV or TSV lines into cells that remember where they stand.

The `csv` module forgets how a cell was quoted and spaced, so it cannot write an untouched one back.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordswap.files.source import MAX_ROW_CHARACTERS, Line

_IN_QUOTES = r'(?:[^"]++|"")*+'
_ALL_IN_QUOTES = re.compile(_IN_QUOTES)


class Field(NamedTuple):
    """`start` and `end` bound the value in its record, inside any quotes."""

    value: str
    start: int
    end: int
    quoted: bool


class Record(NamedTuple):
    """`ends` are the places of the delimiters, and last the record's length."""

    line: int
    text: str
    ending: str
    fields: list[Field]
    ends: list[int]
    unclosed: bool
    """Whether a cell opens a quote that does not close. It is then read as an ordinary character."""

    @property
    def values(self) -> list[str]:
        return [field.value for field in self.fields]

    @property
    def is_blank(self) -> bool:
        return not any(field.value.strip() for field in self.fields)


def split_records(lines: Iterable[Line], delimiter: str) -> Iterator[Record]:
    """A cell is quoted only if its closing quote ends it. So `"Stop," she said` keeps its quotes."""
    mark = re.escape(delimiter)
    cell = re.compile(rf' *+"({_IN_QUOTES})" *+(?={mark}|\Z)|( *+"{_IN_QUOTES}\Z)|[^{mark}]*+')
    closing = re.compile(rf'{_IN_QUOTES}" *+(?={mark}|\Z)')
    lines, ahead = iter(lines), deque[Line]()

    def rest_of_cell(first: Line, size: int) -> list[Line]:
        """The lines through the one that closes a quote left open, or none if it never closes."""
        taken = []
        while size <= MAX_ROW_CHARACTERS and (line := ahead.popleft() if ahead else next(lines, None)):
            taken.append(line)
            size += len(line.text) + 1
            if not _ALL_IN_QUOTES.fullmatch(line.text):
                if closing.match(line.text) and not (delimiter == "\t" and _are_rows(first, taken)):
                    return taken
                break
        ahead.extendleft(reversed(taken))
        return []

    while first := ahead.popleft() if ahead else next(lines, None):
        number, raw, ending = last = first
        fields, ends, unclosed, position = [], [], False, 0
        while position <= len(raw):
            match = cell.match(raw, position)
            assert match  # The last choice matches anything.
            end = match.end()
            if match[2] is not None:
                if more := rest_of_cell(last, len(raw)):
                    raw += ending + "".join(line.text + line.ending for line in more[:-1]) + more[-1].text
                    last, ending = more[-1], more[-1].ending
                    continue
                unclosed = True
                end = found if (found := raw.find(delimiter, position)) >= 0 else end
            if match[1] is None:
                fields.append(Field(raw[position:end], position, end, False))
            else:
                fields.append(Field(match[1].replace('""', '"'), *match.span(1), True))
            ends.append(end)
            position = end + 1
        yield Record(number, raw, ending, fields, ends, unclosed)


def _are_rows(first: Line, rest: list[Line]) -> bool:
    """Many TSV files use no quoting. There, a stray quote must not swallow the rows up to the next one."""
    tabs = first.text.count("\t")
    return tabs > 0 and all(line.text.count("\t") == tabs for line in rest if line.text.strip())
