"""A journal of the edits made so far, from which an interrupted run resumes.

A rerun writes its output from the start, taking edits from the journal until it runs out. Every format,
compressed or not, then comes out byte for byte as if nothing had happened.
"""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from wordswap.errors import InputError
from wordswap.files.rows import edited
from wordswap.files.variants import Rewriter, Text
from wordswap.results import Edit, Rewrite

FORMAT_VERSION = 1


class Checkpoint:
    """A context manager. The first line describes the run; each other line holds one text's edits."""

    def __init__(self, path: Path, run: dict[str, Any], restart: bool) -> None:
        self._path = path
        self._heading = _line({"format_version": FORMAT_VERSION, **run})
        self._restart = restart
        self.is_replaying = False

    def __enter__(self) -> "Checkpoint":
        if not self._restart and self._has_edits():
            self._check_heading()
        else:
            self._path.write_bytes(self._heading)
        self._file = self._path.open("r+b")
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()
        if not self._has_edits():
            self._path.unlink()

    def resume(self, rewriter: Rewriter, texts: Iterator[Text]) -> Iterator[list[Rewrite]]:
        """What `rewriter` would yield. It is given only the texts that the journal lacks."""
        self.is_replaying = True
        for variants in self._replay():
            text, _ = next(texts)
            yield [edited(text, edits) for edits in variants]
        self.is_replaying = False
        for first in texts:  # With no text left, no model need load.
            for rewrites in rewriter(chain([first], texts)):
                self._file.write(_line([[[*vars(edit).values()] for edit in r.edits] for r in rewrites]))
                self._file.flush()
                yield rewrites

    def _replay(self) -> Iterator[list[list[Edit]]]:
        """The entries up to the first that a crash cut short. The file is left ready to append to."""
        size = len(self._file.readline())
        while (line := self._file.readline()).endswith(b"\n"):
            try:
                variants = [[Edit(*fields) for fields in edits] for edits in json.loads(line)]
            except (ValueError, TypeError):
                break
            size += len(line)
            yield variants
        self._file.seek(size)
        self._file.truncate()

    def _has_edits(self) -> bool:
        if not self._path.exists():
            return False
        with self._path.open("rb") as file:
            file.readline()
            return file.readline().endswith(b"\n")

    def _check_heading(self) -> None:
        with self._path.open("rb") as file:
            try:
                then = dict(json.loads(file.readline()))
            except (ValueError, TypeError):
                then = {}
        if then.get("format_version") != FORMAT_VERSION:
            problem = "its checkpoint is in a format that this version cannot read"
        elif changed := [key for key, value in json.loads(self._heading).items() if then.get(key) != value]:
            problem = f"its {' and '.join(changed)} changed"
        else:
            return
        raise InputError(
            f"The interrupted run in {self._path.parent} cannot resume: {problem}. "
            "Run it as before, or add --restart to start again."
        )


def _line(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"
