"""Find values in valid JSON text, so that they can be changed and the rest left as it is spelt."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from wordswap.results import Edit
from wordswap.text.words import Span

Key = str | int
JsonPath = tuple[Key, ...]

DECODER = json.JSONDecoder(strict=False)  # Raw tabs in strings are common, and harmless.

_GAP = re.compile(r"[\s,:]*")
_CHARACTER = re.compile(r"\\u(?i:d[89ab])..\\u(?i:d[c-f])..|\\u....|\\.|.", re.DOTALL)


class JsonText:
    def __init__(self, raw: str) -> None:
        self._raw = raw
        self._members: dict[JsonPath, dict[Key, Span]] = {}

    def locate(self, path: JsonPath) -> Span:
        if not path:
            return self._skip(0), len(self._raw.rstrip())
        parent = path[:-1]
        if parent not in self._members:
            self._members[parent] = dict(self._scan(self.locate(parent)[0]))
        return self._members[parent][path[-1]]

    def edit_string(self, path: JsonPath, edits: Sequence[Edit]) -> Iterator[Edit]:
        """Move a string's edits onto the JSON text, where one character may be a longer escape."""
        start, end = self.locate(path)
        places = [match.start() for match in _CHARACTER.finditer(self._raw, start + 1, end)]
        for edit in edits:
            new = json.dumps(edit.new)[1:-1]
            yield replace(edit, start=places[edit.start], end=places[edit.end], new=new)

    def _scan(self, opening: int) -> Iterator[tuple[Key, Span]]:
        position, index = self._skip(opening + 1), 0
        while self._raw[position] not in "]}":
            key: Key = index
            if self._raw[opening] == "{":
                key, end = DECODER.raw_decode(self._raw, position)
                position = self._skip(end)
            _, end = DECODER.raw_decode(self._raw, position)
            yield key, (position, end)
            position, index = self._skip(end), index + 1

    def _skip(self, position: int) -> int:
        gap = _GAP.match(self._raw, position)
        assert gap  # It may be empty.
        return gap.end()
