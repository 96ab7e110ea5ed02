"""CSV and TSV."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import tee

from wordswap.files.formats.dialect import Table, find_table
from wordswap.files.formats.records import Field, Record, split_records
from wordswap.files.layout import Layout
from wordswap.files.rows import Cell, TextRow, Variant, Verbatim
from wordswap.files.source import Source
from wordswap.results import Edit, Rewrite
from wordswap.text.edits import apply_edits

FORMULA_MARKS = ("=", "+", "-", "@")

# What pandas, R, databases and spreadsheets read as something other than text.
_NOT_TEXT = frozenset(
    {"na", "n/a", "#n/a", "<na>", "nan", "null", "none", "nil", "\\n", "inf", "infinity", "true", "false"}
)
_NUMBER = re.compile(r"[\W\d]*+(e[-+]?\d+)?")


@dataclass
class _DelimitedRow(TextRow):
    table: Table
    fields: list[Field]
    """One for each cell."""
    variant_slot: Edit | None

    def admits(self, rewrite: Rewrite) -> bool:
        start, old_start = rewrite.text.lstrip()[:1], rewrite.original.lstrip()[:1]
        return (
            _is_text(rewrite.text)
            and (start == old_start or start not in FORMULA_MARKS)
            and not any(mark in edit.new for edit in rewrite.edits for mark in ('"', self.table.delimiter))
        )

    def render(self, variant: Variant) -> str:
        edits = [
            Edit(field.start, field.end, "", r.text.replace('"', '""') if field.quoted else r.text, 0)
            for field, r in zip(self.fields, variant.rewrites, strict=True)
        ]
        if slot := self.variant_slot:
            edits.append(replace(slot, new=slot.new + _quote(str(variant.number), self.table)))
        return apply_edits(self.raw, edits)


def read(usual_delimiter: str, source: Source, layout: Layout) -> Iterator[TextRow]:
    lines = source.lines()
    mark = next(lines)
    lines, ahead = tee(lines)
    table = find_table(ahead, usual_delimiter, layout, source)
    del ahead  # Or the copy that lags behind would hold on to every line.
    yield Verbatim(*mark)
    if table is None:
        for line in lines:
            if line.number > 1 and any(map(str.isalnum, line.text)):
                raise source.error("too many empty rows stand above the table.", line.number)
            yield Verbatim(*line)
        return
    for record in split_records(lines, table.delimiter):
        slot = _variant_slot(record, table) if layout.numbered else None
        if record.line < table.first_line or record.is_blank:
            yield Verbatim(record.line, record.text, record.ending)
        elif record.line == table.first_line and table.has_header:
            name = [replace(slot, new=slot.new + _quote(layout.variant_column, table))] if slot else []
            yield Verbatim(record.line, apply_edits(record.text, name), record.ending)
        else:
            check_record(record, table, source)
            places = [p for p in table.columns if p < len(record.fields) and _is_text(record.fields[p].value)]
            fields = [record.fields[place] for place in places]
            cells = [Cell(table.columns[place], record.fields[place].value) for place in places]
            yield _DelimitedRow(record.line, cells, record.text, record.ending, table, fields, slot)


def _is_text(value: str) -> bool:
    value = value.strip().lower()
    return not (value in _NOT_TEXT or value.startswith("=") or _NUMBER.fullmatch(value))


def check_record(record: Record, table: Table, source: Source) -> None:
    """Cells out of place would have the wrong column rewritten."""
    if record.unclosed and table.delimiter != "\t":
        raise source.error(
            'a cell opens a quote and does not close it. Write a quote inside a cell as "".', record.line
        )
    if any(field.value.strip() for field in record.fields[table.width :]):
        raise source.error(
            f"this row has {len(record.fields)} cells, but the table has {table.width} columns. "
            f"Put a cell that holds {table.delimiter!r} in double quotes, or set --delimiter.",
            record.line,
        )


def _variant_slot(record: Record, table: Table) -> Edit:
    """Insert the delimiters that lead to a new last column, however many cells this row has."""
    width = min(len(record.fields), table.width)
    end = record.ends[width - 1]
    return Edit(end, end, "", table.delimiter * (table.width - width + 1), 0)


def _quote(value: str, table: Table) -> str:
    if table.quotes_all or table.delimiter in value or '"' in value:
        return '"' + value.replace('"', '""') + '"'
    return value
