"""best, oot and their modes: the recall figures of SemEval-2007's score.pl, with its quirks."""

import re
from collections.abc import Sequence
from functools import lru_cache

from wordswap.evaluation.benchmarks import Item
from wordswap.evaluation.metrics import Tallies

_GOLD_ENTRY = re.compile(r"(\w[\w'\-\s]+) (\d+)", re.ASCII)
_ENDS_IN_WORD = re.compile(r"[\w'\-\s]$", re.ASCII)
_NON = re.compile(r"^non[\s-]")


def semeval(item: Item, guesses: Sequence[str], *, best_guesses: int) -> Tallies:
    """`best` divides the credit of the first `best_guesses` by their number."""
    # The script means to drop the label "pn", but drops "sharpness" too.
    gold = [(word, count) for word, count in item.gold.items() if "pn" not in word]
    counts = len(gold) > 1 or any(count > 1 and _ENDS_IN_WORD.search(word) for word, count in gold)
    votes, mode = _read_gold(gold if counts else [])
    total = sum(votes.values())
    votes |= {word.replace("-", " "): count for word, count in votes.items() if "-" in word}
    guesses = [_read_guess(guess) for guess in guesses[:10]]
    earned = [votes.get(guess, 0) / (total or 1) for guess in guesses]
    best = earned[:best_guesses]
    return {
        "best": (sum(best) / (len(best) or 1), counts),
        "best_mode": (mode in guesses[:1], mode is not None),
        "oot": (sum(earned), counts),
        "oot_mode": (mode in guesses, mode is not None),
    }


def _read_gold(gold: list[tuple[str, int]]) -> tuple[dict[str, int], str | None]:
    """The votes that the script sees, and the substitute that leads alone, if one does."""
    entries = [entry for word, count in gold if (entry := _read_entry(word, count))]
    leads_alone = entries and all(count != entries[0][1] for _, count in entries[1:])
    return dict(entries), entries[0][0] if leads_alone else None


@lru_cache(maxsize=1 << 16)
def _read_entry(word: str, count: int) -> tuple[str, int] | None:
    match = _GOLD_ENTRY.search(f"{word} {count}")
    return (match[1].replace("'", "", 1), int(match[2])) if match else None


def _read_guess(guess: str) -> str:
    return guess if guess.isalpha() else _NON.sub("non", guess).replace("-", " ").replace("'", "", 1)
