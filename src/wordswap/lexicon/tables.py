"""The lexicon's file: named arrays, lists of strings and ragged tables, in safetensors format."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

PATH = Path(__file__).with_name("lexicon.safetensors")

Tables = dict[str, NDArray[Any]]


class Ragged:
    """Rows of integers of any length: row `i` is `values[offsets[i] : offsets[i + 1]]`."""

    def __init__(self, lengths: NDArray[np.integer], values: NDArray[Any]) -> None:
        self.values: NDArray[np.int32] = values
        self.offsets = np.zeros(len(lengths) + 1, np.int32)
        np.cumsum(lengths, dtype=np.int32, out=self.offsets[1:])

    @classmethod
    def stored(cls, tables: Tables, name: str) -> "Ragged":
        return cls(tables[f"{name}.lengths"], tables[f"{name}.values"])

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> NDArray[np.int32]:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def union(self, rows: Iterable[int]) -> set[int]:
        """Every value in these rows."""
        return {value for row in rows for value in self[row].tolist()}


def read_tables() -> Tables:
    tables = load_file(PATH)
    for array in tables.values():
        array.flags.writeable = False  # Every caller in the process shares them.
    return tables


def pack_rows(name: str, rows: Sequence[Sequence[int]]) -> Tables:
    """What `Ragged` reads. Lengths are stored because they compress far better than offsets."""
    lengths = np.array([len(row) for row in rows])
    return {
        f"{name}.lengths": lengths.astype(np.min_scalar_type(lengths.max())),
        f"{name}.values": np.fromiter(chain.from_iterable(rows), np.int32),
    }


def pack_lines(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpack_lines(packed: NDArray[np.uint8]) -> tuple[str, ...]:
    """The garbage collector would walk a list again and again, but soon leaves a tuple of strings alone."""
    return tuple(packed.tobytes().decode().split("\n"))
