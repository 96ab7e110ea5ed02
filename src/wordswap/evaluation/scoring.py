"""From ranked words to figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from wordswap.evaluation.benchmarks import Benchmark, Item
from wordswap.evaluation.metrics import Tallies
from wordswap.evaluation.protocols import Convention, find_convention

Ranked = Mapping[str, Sequence[str]]
Table = NDArray[np.float64]


@dataclass(frozen=True)
class Scoresheet:
    """The credit that each item earned and offered: two arrays of [items, metrics]."""

    metrics: tuple[str, ...]
    earned: Table
    offered: Table
    cut: bool

    def subset(self, rows: Sequence[int]) -> "Scoresheet":
        return replace(self, earned=self.earned[list(rows)], offered=self.offered[list(rows)])

    def figures(self) -> dict[str, float]:
        """Percentages. A metric to which no item counts is 0."""
        figures = percentages(self.earned.sum(axis=0), self.offered.sum(axis=0))
        if self.cut:
            figures = np.floor(figures * 100 + 1e-9) / 100
        return dict(zip(self.metrics, figures.tolist(), strict=True))


def percentages(earned: Table, offered: Table) -> Table:
    return 100 * earned / np.where(offered > 0, offered, 1)


def tally(items: Sequence[Item], ranked: Ranked, convention: Convention) -> Scoresheet:
    """An item without guesses earns nothing, and a repeated guess counts once."""
    cells: list[float] = []
    tallies: Tallies = {}
    for item in items:
        guesses = list(dict.fromkeys(ranked.get(item.id, ())))
        for scorer in convention.scorers:
            tallies |= scorer(item, guesses)
        for pair in tallies.values():
            cells += pair
    table = np.array(cells, dtype=np.float64).reshape(len(items), len(tallies), 2)
    return Scoresheet(tuple(tallies), table[..., 0], table[..., 1], convention.cut)


def score(
    benchmark: Benchmark, ranked: Ranked, *, protocol: str = "standard", ranking: bool = False
) -> dict[str, float]:
    """The figures alone, quickly, for words listed best first by item id. The words are taken as given."""
    return tally(benchmark.items, ranked, find_convention(benchmark.name, protocol, ranking)).figures()
