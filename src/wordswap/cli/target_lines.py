"""The targets in `suggest --input`: one JSON object on each line."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wordswap.cli.targets import Item, locate
from wordswap.errors import InputError
from wordswap.files.formats.jsonl import parse_line
from wordswap.files.layout import Layout
from wordswap.files.source import Source


class TargetLines:
    """The targets of a JSON Lines file. `pending` holds the records that are read but not yet answered.

    A bad line ends the stream and sets `error`, so that the lines before it are still answered.
    """

    def __init__(self, path: Path, encoding: str, default_pos: str | None) -> None:
        self._source = Source(None if str(path) == "-" else path, Layout(encoding=encoding).encoding)
        self._default_pos = default_pos
        self.pending: deque[dict[str, Any]] = deque()
        self.error: InputError | None = None

    def __iter__(self) -> Iterator[Item]:
        try:
            for line in self._source.lines():
                if line.number and line.text.strip():
                    record = parse_line(line, self._source)
                    item = self._item(record, line.number)
                    self.pending.append(record)
                    yield item
        except InputError as error:
            if not self.pending:
                raise
            self.error = error

    def _item(self, record: dict[str, Any], number: int) -> Item:
        # Tables export a missing value as null or as an empty string.
        fields = {name.strip().lower(): value for name, value in record.items() if value not in (None, "")}
        try:
            if not isinstance(text := fields.get("text"), str):
                raise InputError('There is no "text" string.')
            word, pos = fields.get("word", fields.get("target")), fields.get("pos", self._default_pos)
            return locate(text, word, fields.get("span"), pos, 'a "word" or "span" field')
        except InputError as error:
            raise self._source.error(str(error), number) from None
