"""How sure a figure is, and whether two systems differ."""

from dataclasses import dataclass

import numpy as np

from wordswap.evaluation.scoring import Scoresheet, Table, percentages

_BLOCKS = [50] * 20  # 1,000 draws, in blocks that bound the memory on large benchmarks.

Interval = tuple[float, float]


@dataclass(frozen=True)
class Difference:
    """One system's figure minus another's, in points."""

    points: float
    interval: Interval
    """95%, from resampling the same items for both."""
    p_value: float
    """Two-sided, from swapping the two systems' answers on random items. It is never below 1 / 1001."""


def intervals(sheet: Scoresheet) -> dict[str, Interval]:
    """Each metric's 95% percentile bootstrap interval over items."""
    return dict(zip(sheet.metrics, _middle_95(_resampled(sheet)), strict=True))


def differences(first: Scoresheet, second: Scoresheet) -> dict[str, Difference]:
    """`second` minus `first`, for two sheets of the same items."""
    gaps = _gaps(first, second, np.zeros((1, len(first.earned))))[0]
    generator = np.random.default_rng(0)
    by_chance = np.concatenate(
        [_gaps(first, second, generator.random((size, len(first.earned))).round()) for size in _BLOCKS]
    )
    p_values = (1 + (abs(by_chance) >= abs(gaps) - 1e-9).sum(axis=0)) / (1 + len(by_chance))
    spreads = _middle_95(_resampled(second) - _resampled(first))
    return dict(zip(first.metrics, map(Difference, gaps.tolist(), spreads, p_values.tolist()), strict=True))


def _resampled(sheet: Scoresheet) -> Table:
    """[draws, metrics]. Sheets of one length get the same draws, which pairs them."""
    items = len(sheet.earned)
    generator = np.random.default_rng(0)
    figures = []
    for size in _BLOCKS:
        draws = generator.integers(items, size=(size, items))
        times_drawn = np.array([np.bincount(draw, minlength=items) for draw in draws], np.float64)
        figures.append(percentages(times_drawn @ sheet.earned, times_drawn @ sheet.offered))
    return np.concatenate(figures)


def _gaps(first: Scoresheet, second: Scoresheet, swapped: Table) -> Table:
    """[draws, metrics]: the difference once the systems trade the items marked 1 in [draws, items]."""
    earned, offered = swapped @ (second.earned - first.earned), swapped @ (second.offered - first.offered)
    return percentages(second.earned.sum(axis=0) - earned, second.offered.sum(axis=0) - offered) - (
        percentages(first.earned.sum(axis=0) + earned, first.offered.sum(axis=0) + offered)
    )


def _middle_95(figures: Table) -> list[Interval]:
    return [(low, high) for low, high in np.percentile(figures, [2.5, 97.5], axis=0).T.tolist()]
