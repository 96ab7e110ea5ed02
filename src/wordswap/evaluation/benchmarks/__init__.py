"""The four benchmarks, read from their original files into one shape."""

import random
from dataclasses import dataclass, field, replace
from functools import cache

from wordswap.errors import InputError
from wordswap.evaluation.benchmarks import coinco, ls07, swords, tsar
from wordswap.evaluation.benchmarks.item import Item, Votes

__all__ = ["SPLITS", "Benchmark", "Item", "Votes", "load_benchmark"]

SPLITS = {
    "ls07": ("trial", "test"),
    "coinco": ("train", "dev", "test", "all"),
    "swords": ("dev", "test"),
    "tsar": ("trial", "test"),
}
_READERS = {"ls07": ls07.read, "coinco": coinco.read, "swords": swords.read, "tsar": tsar.read}


@dataclass(frozen=True)
class Benchmark:
    """One split of a benchmark, or a sample of it."""

    name: str
    split: str
    items: tuple[Item, ...] = field(repr=False)

    @property
    def has_training_targets(self) -> bool:
        """Whether `fast` and `best` were trained on some of these targets."""
        return self.name == "coinco" and self.split != "test"

    def sample(self, size: int | None, seed: int = 0) -> "Benchmark":
        """A seeded sample, in the original order; None is all. A smaller sample lies inside a larger one."""
        if size is None:
            return self
        if size < 1:
            raise InputError(f"The limit must be at least 1, not {size}.")
        # Of Python's generator, only random() is promised to stay the same across versions.
        draw = random.Random(seed).random
        chosen = sorted(range(len(self.items)), key=lambda _: draw())[:size]
        return replace(self, items=tuple(self.items[index] for index in sorted(chosen)))


@cache
def load_benchmark(name: str, split: str = "test") -> Benchmark:
    """Read a split, downloading its files the first time. Later calls return the same object."""
    if name not in SPLITS:
        raise InputError(f"Unknown benchmark {name!r}. Choose from: {', '.join(SPLITS)}.")
    if split not in SPLITS[name]:
        raise InputError(f"{name} has no split {split!r}. Choose from: {', '.join(SPLITS[name])}.")
    return Benchmark(name, split, tuple(_READERS[name](split)))
