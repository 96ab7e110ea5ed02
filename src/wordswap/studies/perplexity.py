"""How much a substitute surprises GPT-2: the paper's Table 7."""

import math
from statistics import fmean

import numpy as np

from wordswap.errors import InputError
from wordswap.evaluation.benchmarks import Benchmark
from wordswap.settings import Settings
from wordswap.studies.judges import Judges
from wordswap.studies.outcome import Estimate, Outcome, Row, estimate_mean, listed
from wordswap.studies.substitutions import fingerprint, suggestions
from wordswap.studies.targets import full_name, gold_sentences, inflected_gold_sentences, method_sentences

PAPER_SPLITS = ("ls07:trial", "coinco:test", "swords:dev")
"""The paper takes all of CoInCo, on the rest of which `fast` and `best` were trained."""


def perplexity(settings: Settings, benchmark: Benchmark, judges: Judges, seed: int = 0) -> Outcome:
    """An item's figure is the mean over its sentences. It counts if the gold and the method both have some.

    Top-Match takes as many of the top ten as the gold has substitutes.
    """
    items, method = benchmark.items, settings.method
    kinds = [("original", None), ("gold", None), ("gold, inflected", None), (method, "Top-10")]
    kinds.append((method, "Top-Match"))
    sentences: dict[int, list[list[str]]] = {}
    for number, (item, substitutes) in enumerate(zip(items, suggestions(settings, items), strict=True)):
        gold, ours = gold_sentences(item), method_sentences(item, substitutes)
        if gold and ours:
            sentences[number] = [[item.text], gold, inflected_gold_sentences(item), ours, ours[: len(gold)]]
    if not sentences:
        raise InputError("No item of this sample has both gold and a substitute. Raise --limit.")
    judged = judges.perplexities(
        [[text for texts in lists for text in texts] for lists in sentences.values()]
    )
    table = np.full((len(items), len(kinds)), np.nan)
    for (number, lists), known in zip(sentences.items(), judged, strict=True):
        table[number] = [fmean(known[text] for text in texts) for texts in lists]
    log_ratios = np.log(table / table[:, :1])
    rows: list[Row] = []
    per_item: dict[str, list[float | None]] = {}
    for (source, choice), values, logs in zip(kinds, table.T, log_ratios.T, strict=True):
        rows.append(
            {
                "source": source,
                "choice": choice,
                "items": len(sentences),
                "mean_perplexity": float(np.nanmean(values)),
                "median_perplexity": float(np.nanmedian(values)),
                # A few short sentences decide the mean. A ratio's geometric mean weighs all alike.
                "ratio_to_original": _exponential(estimate_mean(logs)) if rows else None,
            }
        )
        if choice:
            per_item[f"100 × log perplexity of {choice}"] = listed(100 * logs)
    setup = {"items": len(items), "seed": seed, "bfloat16": judges.bfloat16}
    return Outcome(
        "perplexity", full_name(benchmark), setup, fingerprint(settings), {"perplexity": rows}, per_item
    )


def _exponential(logs: Estimate | None) -> Estimate | None:
    return logs and Estimate(
        value=math.exp(logs["value"]), low=math.exp(logs["low"]), high=math.exp(logs["high"])
    )
