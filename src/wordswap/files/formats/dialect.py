"""Find a table's delimiter, its header and the columns to rewrite, from its first lines."""

import re
from collections.abc import Iterator
from itertools import chain, islice, tee
from statistics import fmean, median, multimode
from typing import NamedTuple

from wordswap.files.formats.records import Record, split_records
from wordswap.files.layout import Layout, column_place, fold_name
from wordswap.files.source import Line, Source, take_sample

_DELIMITERS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=([^\w\s"]|\t)"?[\s,;]*', re.IGNORECASE)
_MOST_ROWS_ABOVE_HEADER = 30
_NAME = re.compile(r"[^\W\d][\w.-]*( \w+){0,2}")


class Table(NamedTuple):
    delimiter: str
    width: int
    first_line: int
    """Where the header stands, or without one, the first row."""
    has_header: bool
    columns: dict[int, str]
    """The name of each column to rewrite, by its place."""
    quotes_all: bool


class _Reading(NamedTuple):
    """The rows that one delimiter gives, from the header or first row down."""

    delimiter: str
    records: list[Record]
    has_names: bool

    @property
    def merit(self) -> tuple[bool, bool, float, float]:
        width = len(self.records[0].fields)
        regular = fmean(len(record.fields) == width for record in self.records)
        # A mark with a space after it is more likely punctuation than a delimiter.
        tidy = fmean(not any(value[:1] == " " for value in record.values[1:]) for record in self.records)
        return self.has_names, width > 1 and (self.has_names or regular > 0.5), regular, tidy


def find_table(lines: Iterator[Line], usual_delimiter: str, layout: Layout, source: Source) -> Table | None:
    """None if the first lines hold no row."""
    delimiters = usual_delimiter + _DELIMITERS.replace(usual_delimiter, "")
    top = list(islice(lines, 1))
    if top and (hint := _EXCEL_HINT.fullmatch(top[0].text)):
        delimiters, top = hint[1], []
    delimiters = layout.delimiter or delimiters
    numbers = [column for column in layout.columns if column.isdecimal()]
    has_header = layout.header
    if has_header is None:
        has_header = not numbers or len(numbers) < len(layout.columns)
    names = {fold_name(column) for column in layout.columns if column not in numbers}
    copies = tee(chain(top, lines), len(delimiters))
    readings = [_read(*pair, names, layout) for pair in zip(copies, delimiters, strict=True)]
    if not all(reading.records for reading in readings):
        return None
    delimiter, records, _ = max(readings, key=lambda reading: reading.merit)
    first = records[0]
    width = len(first.fields) if has_header else max(len(record.fields) for record in records)
    if has_header:
        columns = {place: first.values[place].strip() for place in _named(first.values, layout, source)}
    else:
        if width > 1 and not layout.columns:
            raise source.error(f"choose what to rewrite with --column and a number from 1 to {width}.")
        places = sorted({column_place(column, width, source) for column in layout.columns or "1"})
        columns = {place: str(place + 1) for place in places}
        if layout.header is None and _starts_with_header(records, places):
            raise source.error(
                "this looks like a header. Name the column, or add --header or --no-header.", first.line
            )
    return Table(delimiter, width, first.line, has_header, columns, all(f.quoted for f in first.fields))


def _read(lines: Iterator[Line], delimiter: str, names: set[str], layout: Layout) -> _Reading:
    records = [record for record in take_sample(split_records(lines, delimiter)) if not record.is_blank]
    usual_width = max(multimode(len(record.fields) for record in records), default=0)
    top = list(enumerate(records[:_MOST_ROWS_ABOVE_HEADER]))
    if not layout.columns and layout.header is not False:
        names = {"text"}
    named = [(i, record) for i, record in top if names and names <= set(map(fold_name, record.values))]
    # A title is narrower than the table, or is padded with empty cells, as spreadsheets save it.
    wide = [(i, record) for i, record in named or top if len(record.fields) >= usual_width]
    if named or layout.header is not False:
        is_title = [usual_width > 2 and not "".join(record.values[1:]).strip() for _, record in wide]
        wide = wide[is_title.index(False) :] if False in is_title else wide
    start = next((i for i, _ in wide or named), 0)
    return _Reading(delimiter, records[start:], bool(named))


def _named(header: list[str], layout: Layout, source: Source) -> list[int]:
    """With a header, a number that names no column counts them."""
    names = list(header)
    for column in layout.columns:
        if column.isdecimal() and column not in map(fold_name, header):
            place = column_place(column, len(header), source)
            if fold_name(header[place]) not in map(fold_name, layout.columns):
                names[place] = column
    return layout.find_columns(names, source)


def _starts_with_header(records: list[Record], places: list[int]) -> bool:
    """Whether the first row is all short names, above cells that hold sentences."""
    first, *rest = (record.values for record in records)
    lengths = [len(values[place].split()) for values in rest for place in places if place < len(values)]
    names = [value.strip() for value in first if value.strip()]
    return (
        all(_NAME.fullmatch(name) and not name.endswith(".") for name in names)
        and all(len(first[place].split()) <= 2 for place in places if place < len(first))
        and median(lengths or [0]) >= 4
    )
