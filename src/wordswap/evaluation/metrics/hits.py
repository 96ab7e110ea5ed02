"""Metrics that only ask whether a guess is in the gold, as it is written."""

from collections.abc import Sequence

from wordswap.evaluation.benchmarks import Item
from wordswap.evaluation.metrics import Tallies


def precision_and_recall(item: Item, guesses: Sequence[str]) -> Tallies:
    """P@k is hits in the top k ÷ k. R@10 is the share of an item's gold in its top ten."""
    hits = [guess in item.gold for guess in guesses[:10]]
    counts = bool(item.gold)
    return {
        "p@1": (sum(hits[:1]), counts),
        "p@3": (sum(hits[:3]) / 3, counts),
        "r@10": (sum(hits) / (len(item.gold) or 1), counts),
    }


def top_three(item: Item, guesses: Sequence[str]) -> Tallies:
    """As the ConCat paper counts: P@3 is any hit in the top three, MMP is none, and T3C is hits ÷ 3."""
    hits = [guess in item.gold for guess in guesses[:3]]
    counts = bool(item.gold or item.judged)  # A Swords target counts even if no substitute was accepted.
    return {
        "p@1": (sum(hits[:1]), counts),
        "p@3": (any(hits), counts),
        "t3c": (sum(hits) / 3, counts),
        "mmp": (counts and not any(hits), counts),
    }
