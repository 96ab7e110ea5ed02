"""A log of every change: CSV or TSV for a spreadsheet, otherwise JSON Lines."""

import codecs
import csv
import json
from typing import IO

from wordswap.files.formats.delimited import FORMULA_MARKS
from wordswap.files.rows import Row, Variant
from wordswap.files.source import Source

_FIELDS = ("file", "row", "line", "variant", "column", "start", "end", "old", "new", "score")
_DELIMITERS = {"csv": ",", "tsv": "\t"}


class EditLog:
    def __init__(self, sink: IO[bytes], format_name: str | None) -> None:
        # A file's name may hold bytes that are not text.
        self._stream = codecs.getwriter("utf-8")(sink, "backslashreplace")
        self._table = None
        if format_name in _DELIMITERS:
            # Quoted, so that a spreadsheet that expects semicolons cannot split a cell at one.
            self._table = csv.writer(
                self._stream, delimiter=_DELIMITERS[format_name], quoting=csv.QUOTE_NONNUMERIC
            )
            self._table.writerow(_FIELDS)

    def add(self, source: Source, number: int, row: Row, variants: list[Variant]) -> None:
        """Log the edits of the source's row with this number."""
        for variant in variants:
            self._add(source, number, row, variant)

    def _add(self, source: Source, number: int, row: Row, variant: Variant) -> None:
        for cell, rewrite in zip(row.cells, variant.rewrites, strict=True):
            place = (str(source), number, row.line, variant.number, cell.column)
            for edit in rewrite.edits:
                values = (*place, edit.start, edit.end, edit.old, edit.new, round(edit.score, 4))
                if self._table:
                    self._table.writerow(map(_inert, values))
                else:
                    self._stream.write(json.dumps(dict(zip(_FIELDS, values, strict=True))) + "\n")


def _inert(value: object) -> object:
    """An apostrophe makes a spreadsheet show as text what it would otherwise run as a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_MARKS) else value
