"""best, oot and their modes: the recall figures of SemEval-2007's score.pl, with its quirks."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from wordswap.evaluation.benchmarks import Item
from wordswap.evaluation.metrics import Tallies

_GOLD_ENTRY = re.compile(r"(\w[\w'\-\s]+) (\d+)", re.ASCII)
_NON = re.compile(r"^non[\s-]")


def semeval(item: Item, guesses: Sequence[str], *, best_guesses: int) -> Tallies:
    """`best` divides the credit of the first `best_guesses` by their number."""
    votes, mode = _read_gold(item.gold)
    total = sum(votes.values())
    votes |= {word.replace("-", " "): count for word, count in votes.items() if "-" in word}
    guesses = [_read_guess(guess) for guess in guesses[:10]]
    earned = [votes.get(guess, 0) / (total or 1) for guess in guesses]
    best = earned[:best_guesses]
    return {
        "best": (sum(best) / (len(best) or 1), total > 0),
        "best_mode": (mode in guesses[:1], mode is not None),
        "oot": (sum(earned), total > 0),
        "oot_mode": (mode in guesses, mode is not None),
    }


def _read_gold(gold: Mapping[str, int]) -> tuple[dict[str, int], str | None]:
    """The votes that the script sees, and the substitute that leads alone, if one does."""
    # The script means to drop the label "pn", but drops "sharpness" too.
    kept = [(word, count) for word, count in gold.items() if "pn" not in word]
    if sum(count for _, count in kept) < 2:
        return {}, None
    entries = [entry for word, count in kept if (entry := _read_entry(word, count))]
    leads_alone = entries and all(count != entries[0][1] for _, count in entries[1:])
    return dict(entries), entries[0][0] if leads_alone else None


@lru_cache(maxsize=1 << 16)
def _read_entry(word: str, count: int) -> tuple[str, int] | None:
    match = _GOLD_ENTRY.search(f"{word} {count}")
    return (match[1].replace("'", "", 1), int(match[2])) if match else None


def _read_guess(guess: str) -> str:
    return guess if guess.isalpha() else _NON.sub("non", guess).replace("-", " ").replace("'", "", 1)
