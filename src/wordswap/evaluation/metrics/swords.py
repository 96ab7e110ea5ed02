"""Swords' own scorer, and the ConCat paper's two readings of its votes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from wordswap.evaluation.benchmarks import Item, Votes
from wordswap.evaluation.metrics import Scorer, Tallies
from wordswap.evaluation.metrics.gap import gap
from wordswap.lexicon import load_lexicon


def f_at_10(item: Item, guesses: Sequence[str]) -> Tallies:
    """Acceptable (a) is over half the votes and conceivable (c) a tenth. Lenient skips unjudged guesses."""
    judged, guesses = _lemmatised(item, guesses)
    lists = {"lenient": [guess for guess in guesses if guess in judged][:10], "strict": guesses[:10]}
    golds = {
        "a": {word for word, votes in judged.items() if 2 * votes.accepts > votes.total},
        "c": {word for word, votes in judged.items() if 10 * votes.accepts >= votes.total},
    }
    # Hits are pooled over targets, and the harmonic mean of hits/guesses and hits/gold is this ratio.
    return {
        f"{setting}_{level}_f@10": (2 * len(gold.intersection(top)), len(top) + min(len(gold), 10))
        for setting, top in lists.items()
        for level, gold in golds.items()
    }


def swords_gap(item: Item, guesses: Sequence[str]) -> Tallies:
    """`gap` weighs a word by its accepting votes, and `gap_rat` by their share of its votes."""
    judged, guesses = _lemmatised(item, guesses)
    accepts = {word: votes.accepts for word, votes in judged.items()}
    shares = {word: votes.accepts / votes.total for word, votes in judged.items()}
    counts = any(accepts.values())
    return {"gap": (gap(accepts, guesses), counts), "gap_rat": (gap(shares, guesses), counts)}


def with_share(item: Item, guesses: Sequence[str], *, scorer: Scorer, name: str, share: float) -> Tallies:
    """Score against the gold that has at least this share of its votes, and put `name` before each metric."""
    gold = {word: votes for word, votes in item.gold.items() if votes >= share * item.judged[word].total}
    return {f"{name}_{metric}": tally for metric, tally in scorer(replace(item, gold=gold), guesses).items()}


def _lemmatised(item: Item, guesses: Sequence[str]) -> tuple[dict[str, Votes], list[str]]:
    """Votes and guesses merged by lemma, without the target's own."""
    target = _lemma(item.word, item.pos)
    judged: dict[str, Votes] = {}
    for word, votes in item.judged.items():
        if (lemma := _lemma(word, item.pos)) in judged:
            votes = Votes(votes.accepts + judged[lemma].accepts, votes.total + judged[lemma].total)
        judged[lemma] = votes
    judged.pop(target, None)
    lemmas = dict.fromkeys(_lemma(guess, item.pos) for guess in guesses)
    return judged, [lemma for lemma in lemmas if lemma != target]


@lru_cache(maxsize=1 << 16)
def _lemma(word: str, pos: str) -> str:
    # In the official order, which leaves a capitalised word inflected.
    return load_lexicon().lemmatise(word, pos).lower().strip()
