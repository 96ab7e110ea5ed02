"""What every format reads and writes: rows that hold texts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from wordswap.results import Edit, Rewrite
from wordswap.text.edits import apply_edits
from wordswap.text.words import Span


class Cell(NamedTuple):
    """A text to rewrite, and the spans in it that must stay."""

    column: str
    text: str
    keep_spans: Sequence[Span] = ()


class Variant(NamedTuple):
    """One row of the output, with a rewrite for each cell. Number 0 is the original."""

    number: int
    rewrites: Sequence[Rewrite]


@dataclass
class Row:
    """`cells` leaves out what is not text, such as a null."""

    line: int
    cells: Sequence[Cell]

    @property
    def is_data(self) -> bool:
        return True

    def admits(self, rewrite: Rewrite) -> bool:
        """Whether the format can hold this rewrite of one of the cells without harm."""
        return True


@dataclass
class TextRow(Row):
    """A row of a text format, which keeps its exact spelling: `raw`, then the line `ending`."""

    raw: str
    ending: str

    def render(self, variant: Variant) -> str:
        raise NotImplementedError

    def separator(self, newline: str) -> str:
        """What stands between two variants."""
        return newline


class Verbatim(TextRow):
    """What is not data, and is copied once: a header, a title, a blank line."""

    def __init__(self, line: int, raw: str, ending: str) -> None:
        super().__init__(line, (), raw, ending)

    @property
    def is_data(self) -> bool:
        return False

    def render(self, variant: Variant) -> str:
        return self.raw


AnyRow = TypeVar("AnyRow", bound=Row)
Rewritten = Iterator[tuple[AnyRow, list[Variant]]]


def edited(text: str, edits: Iterable[Edit] = ()) -> Rewrite:
    edits = tuple(edits)
    return Rewrite(text, apply_edits(text, edits), edits)
