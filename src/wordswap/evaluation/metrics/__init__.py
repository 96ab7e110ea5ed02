"""The official scorers' rules, one module for each.

Every metric here is a ratio of two sums over items, so a scorer returns one item's share of both.
Intervals, paired tests and breakdowns then work alike for all of them.
"""

from collections.abc import Callable, Sequence

from wordswap.evaluation.benchmarks import Item

# For each metric, the credit earned and the credit on offer. Both are 0 where the item does not count.
Tallies = dict[str, tuple[float, float]]

# Takes an item and its guesses, best first and distinct.
Scorer = Callable[[Item, Sequence[str]], Tallies]
