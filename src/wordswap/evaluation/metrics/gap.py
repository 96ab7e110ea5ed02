"""Generalised average precision (Kishida 2005), for ordering given candidates."""

from collections.abc import Iterable, Mapping, Sequence

from wordswap.evaluation.benchmarks import Item
from wordswap.evaluation.metrics import Tallies


def melamud_gap(item: Item, guesses: Sequence[str]) -> Tallies:
    """As Melamud's script scores LS07 and CoInCo: without words that hold a space or a hyphen."""
    gold = {word: votes for word, votes in item.gold.items() if _is_one_word(word)}
    return {"gap": (gap(gold, filter(_is_one_word, guesses)), bool(gold))}


def gap(weights: Mapping[str, float], ranked: Iterable[str]) -> float:
    """From 0 to 1, where 1 is the order of the weights. It is 0 if no word has weight."""
    ideal = _summed_precision(sorted(weights.values(), reverse=True))
    return _summed_precision(weights.get(word, 0) for word in ranked) / ideal if ideal else 0.0


def _summed_precision(weights: Iterable[float]) -> float:
    found = total = 0.0
    for rank, weight in enumerate(weights, 1):
        if weight:
            found += weight
            total += found / rank
    return total


def _is_one_word(word: str) -> bool:
    return " " not in word and "-" not in word
