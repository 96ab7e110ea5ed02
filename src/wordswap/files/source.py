"""An input file or standard input, as bytes or as numbered lines."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple, Protocol, TypeVar, cast

from wordswap.errors import InputError

MAX_ROW_CHARACTERS = 32_000_000
BYTE_ORDER_MARK = "\ufeff"

_SAMPLE_LINES = 1000
_SAMPLE_CHARACTERS = 8_000_000
_GZIP_MAGIC = b"\x1f\x8b"
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


class Line(NamedTuple):
    """Number 0 is what precedes the text: a byte-order mark, or nothing."""

    number: int
    text: str
    ending: str


class _HasText(Protocol):
    @property
    def text(self) -> str: ...


_Line = TypeVar("_Line", bound=_HasText)


@dataclass(frozen=True)
class Source:
    """`path` is None for standard input."""

    path: Path | None
    encoding: str = "utf-8"
    unnamed: str = "standard input"

    def __str__(self) -> str:
        return str(self.path or self.unnamed)

    @property
    def rereadable(self) -> bool:
        """False for a pipe."""
        return self.path is not None and self.path.is_file()

    def error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(f"{self}, line {line}: {problem}" if line else f"{self}: {problem}")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The content, unzipped if it is gzip."""
        with ExitStack() as stack:
            stream = sys.stdin.buffer if self.path is None else stack.enter_context(self.path.open("rb"))
            if cast(io.BufferedReader, stream).peek(2).startswith(_GZIP_MAGIC):
                stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=stream, mode="rb")))
            try:
                yield stream
            except (EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise self.error(f"the gzip data is cut short or damaged ({error}).") from error

    def lines(self) -> Iterator[Line]:
        """Line 0, then each line with its own ending."""
        with self.open() as stream:
            # Strict decoding would fail a block ahead of the bad line.
            reader = io.TextIOWrapper(stream, self.encoding, "surrogateescape", newline="")
            try:
                for number in count(1):
                    line = self._read_line(reader, number)
                    if number == 1:
                        mark = BYTE_ORDER_MARK if line.startswith(BYTE_ORDER_MARK) else ""
                        line = line.removeprefix(mark)
                        yield Line(0, mark, "")
                    if not line:
                        return
                    text = line.rstrip("\r\n")
                    yield Line(number, text, line[len(text) :])
            finally:
                if not stream.closed:
                    reader.detach()  # Or it would close standard input.

    def _read_line(self, reader: IO[str], number: int) -> str:
        try:
            line = reader.readline(MAX_ROW_CHARACTERS + 1)
        except UnicodeError:
            line = None
        if line is None or (not line.isascii() and _UNDECODED_BYTE.search(line)):
            raise self.error(
                f"this is not {self.encoding.upper()} text. "
                "Name its encoding with --encoding, such as cp1252 or utf-16.",
                number,
            )
        if len(line) > MAX_ROW_CHARACTERS:
            raise self.error(f"a row may hold at most {MAX_ROW_CHARACTERS:,} characters.", number)
        return line


def take_sample(lines: Iterator[_Line]) -> list[_Line]:
    """Take enough lines or records to tell a file's columns from."""
    sample, filled, size = [], 0, 0
    for line in lines:
        sample.append(line)
        filled += bool(line.text.strip())
        size += len(line.text) + 1
        if filled >= _SAMPLE_LINES or size >= _SAMPLE_CHARACTERS:
            break
    return sample
