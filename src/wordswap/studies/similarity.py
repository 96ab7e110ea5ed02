"""How close a substituted text stays to the original: the paper's Tables 3 and 5."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from wordswap.errors import InputError
from wordswap.evaluation.benchmarks import Benchmark
from wordswap.settings import Settings
from wordswap.studies.corpora import Corpus
from wordswap.studies.judges import SENTENCE_MODELS, Judges
from wordswap.studies.outcome import Outcome, Row, estimate_mean, listed
from wordswap.studies.substitutions import RATES, at_rates, content_words_lost, fingerprint, suggestions
from wordswap.studies.targets import full_name, gold_sentences, inflected_gold_sentences, method_sentences

_CHOICES = ("Top-1", "Random-1")


def similarity_at_rates(
    settings: Settings, corpus: Corpus, judges: Judges, seed: int = 0, protect: Sequence[str] = ()
) -> Outcome:
    """Of whole texts, rewritten as for the downstream study."""
    versions = at_rates(settings, corpus.texts, seed, protect)
    cosines = _cosines(judges, corpus.texts, list(zip(*(version.texts for version in versions), strict=True)))
    rows = [
        {
            "source": settings.method,
            "rate_asked": round(100 * rate),
            "rate_reached": version.rate_reached,
            "content_words_lost": content_words_lost(corpus.texts, version.texts),
            **_summary(table),
        }
        for rate, version, table in zip(RATES, versions, cosines, strict=True)
    ]
    return Outcome(
        "similarity",
        corpus.name,
        {**corpus.describe(), "seed": seed, "bfloat16": judges.bfloat16},
        fingerprint(settings, protect),
        {"cosine_by_rate": rows},
        {f"cosine at {rate:.0%}": listed(table.mean(1)) for rate, table in zip(RATES, cosines, strict=True)},
    )


def similarity_to_gold(settings: Settings, benchmark: Benchmark, judges: Judges, seed: int = 0) -> Outcome:
    """Of sentences with one word replaced. Random-1 takes the same place in the gold's list and the method's.

    An item counts only if both the gold and the method have a substitute.
    """
    items = benchmark.items
    answered, versions = [], []
    for number, (item, substitutes) in enumerate(zip(items, suggestions(settings, items), strict=True)):
        lists = gold_sentences(item), inflected_gold_sentences(item), method_sentences(item, substitutes)
        if shortest := min(map(len, lists)):
            place = int(Random(f"{seed} {item.id}").random() * shortest)
            answered.append(number)
            versions.append([sentences[at] for at in (0, place) for sentences in lists])
    if not answered:
        raise InputError("No item of this sample has both gold and a substitute. Raise --limit.")
    method = settings.method
    kinds = [(choice, source) for choice in _CHOICES for source in ("gold", "gold, inflected", method)]
    tables = dict(zip(kinds, _cosines(judges, [items[i].text for i in answered], versions), strict=True))
    per_item: dict[str, list[float | None]] = {}
    for choice in _CHOICES:
        values = np.full(len(items), np.nan)
        values[answered] = tables[choice, method].mean(1)
        per_item[f"cosine of {choice}"] = listed(values)
    rows = [
        {"source": source, "choice": choice, "items": len(answered), **_summary(table)}
        for (choice, source), table in tables.items()
    ]
    setup = {"items": len(items), "seed": seed, "bfloat16": judges.bfloat16}
    return Outcome(
        "similarity", full_name(benchmark), setup, fingerprint(settings), {"cosine": rows}, per_item
    )


def _cosines(
    judges: Judges, originals: Sequence[str], versions: Sequence[Sequence[str]]
) -> NDArray[np.float64]:
    """[versions, texts, sentence models], times 100 as in the paper."""
    pairs = [(original, text) for original, texts in zip(originals, versions, strict=True) for text in texts]
    return 100 * judges.cosines(pairs).reshape(len(originals), -1, len(SENTENCE_MODELS)).swapaxes(0, 1)


def _summary(cosines: NDArray[np.float64]) -> Row:
    by_model = dict(zip(SENTENCE_MODELS, cosines.mean(0).tolist(), strict=True))
    return {**by_model, "mean_cosine": estimate_mean(cosines.mean(1))}
