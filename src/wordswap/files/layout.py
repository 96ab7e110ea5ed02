"""What the user says about a dataset: where its texts are, and what rows to write."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordswap.errors import InputError
from wordswap.files.source import Source

_DEFAULT_COLUMN = "text"
_MOST_NAMES_SHOWN = 30


@dataclass(frozen=True)
class Layout:
    """Each field is the option of `wordswap rewrite` with that name."""

    format: str | None = None
    columns: tuple[str, ...] = ()
    spans: tuple[str, ...] = ()
    header: bool | None = None
    delimiter: str | None = None
    encoding: str = "utf-8"
    n: int | None = None
    keep_original: bool = False
    variant_column: str = "variant"

    def __post_init__(self) -> None:
        if self.n is not None and self.n < 1:
            raise InputError(f"The number of variants must be 1 or more, not {self.n}.")
        if self.delimiter is not None and (
            len(self.delimiter) != 1 or self.delimiter.isalnum() or self.delimiter in "\"' \r\n"
        ):
            raise InputError(f"--delimiter takes one mark, such as ';', or 'tab', not {self.delimiter!r}.")
        try:
            "".encode(self.encoding)
        except LookupError:
            raise InputError(f"--encoding {self.encoding} is not a known text encoding.") from None

    @property
    def numbered(self) -> bool:
        """Whether the output gains a column that numbers each row's variants."""
        return self.n is not None or self.keep_original

    def find_columns(self, names: Sequence[str], source: Source) -> list[int]:
        """The places among `names` of the columns to rewrite, in order."""
        if self.numbered and self.variant_column in names:
            raise source.error(
                f"there is already a column {self.variant_column!r}. Name the new one with --variant-column."
            )
        if self.columns:
            return sorted({find_column(column, names, source) for column in self.columns})
        if len(names) == 1:
            return [0]
        if _DEFAULT_COLUMN in map(fold_name, names):
            return [find_column(_DEFAULT_COLUMN, names, source)]
        raise source.error(f"choose what to rewrite with --column. The columns are {_listed(names)}.")


def fold_name(name: str) -> str:
    """A column's name without what people do not notice: letter case, outer spaces and Unicode form."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def find_column(wanted: str, names: Sequence[str], source: Source) -> int:
    """The place of the one name that is `wanted`, or failing that, that looks the same."""
    places = [place for place, name in enumerate(names) if name == wanted] or [
        place for place, name in enumerate(names) if fold_name(name) == fold_name(wanted)
    ]
    if len(places) != 1:
        problem = "more than one column is named" if places else "there is no column"
        raise source.error(f"{problem} {wanted!r}. The columns are {_listed(names)}.")
    return places[0]


def column_place(number: str, width: int, source: Source) -> int:
    """The index of the column that the user numbered from 1."""
    if not (number.isdecimal() and len(number) < 10 and 1 <= int(number) <= width):
        raise source.error(f"there is no column {number!r}. The columns are numbered from 1 to {width}.")
    return int(number) - 1


def _listed(names: Iterable[str]) -> str:
    shown = [repr(name if len(name) <= 40 else name[:37] + "...") for name in names]
    more = len(shown) - _MOST_NAMES_SHOWN
    return ", ".join(shown[:_MOST_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
