"""The ten figures of TSAR-2022's ranking of systems."""

from collections.abc import Sequence

from wordswap.evaluation.benchmarks import Item
from wordswap.evaluation.metrics import Tallies


def tsar(item: Item, guesses: Sequence[str]) -> Tallies:
    """Inflected forms are compared. Any of several tied leaders counts as the gold's first."""
    guesses = list(dict.fromkeys(map(str.strip, guesses)))
    votes = [item.gold.get(guess, 0) for guess in guesses if guess != item.word][:10]
    hits = [count > 0 for count in votes]
    precisions = [hit * sum(hits[:rank]) / rank for rank, hit in enumerate(hits, 1)]
    most = max(item.gold.values())
    return {
        "acc@1": (any(hits[:1]), 1),
        **{f"acc@{k}@top1": (most in votes[:k], 1) for k in (1, 2, 3)},
        **{f"map@{k}": (sum(precisions[:k]) / k, 1) for k in (3, 5, 10)},
        **{f"potential@{k}": (any(hits[:k]), 1) for k in (3, 5, 10)},
    }
