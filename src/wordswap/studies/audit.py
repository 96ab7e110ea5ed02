"""Faulty benchmark items, and what they do to a method's scores: the paper's critique and its Table 9."""

from dataclasses import replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from wordswap.evaluation.benchmarks import Benchmark, Item
from wordswap.evaluation.metrics.hits import top_three
from wordswap.evaluation.protocols import find_convention
from wordswap.evaluation.scoring import Scoresheet, tally
from wordswap.evaluation.statistics import intervals
from wordswap.settings import Settings
from wordswap.studies.faults import FAULTS
from wordswap.studies.outcome import Estimate, Outcome, Row, listed
from wordswap.studies.substitutions import fingerprint, suggestions
from wordswap.studies.targets import full_name

_ANY = "any of these"
_METRICS = ("best", "oot", "strict_a_f@10", "strict_c_f@10", "t3c", "mmp")
_MISSES_SHOWN = 20
_CONTEXT_CHARACTERS = 100

Mask = NDArray[np.bool_]


def audit(settings: Settings, benchmark: Benchmark, limit: int | None = None, seed: int = 0) -> Outcome:
    """Faults are counted and listed over the whole benchmark. `limit` samples the items that are scored."""
    evidence = {
        fault: {item.id: found for item in benchmark.items if (found := check(item))}
        for fault, check in FAULTS.items()
    }
    faulty = {fault: set(found) for fault, found in evidence.items()}
    faulty[_ANY] = set().union(*faulty.values())

    items, method = benchmark.sample(limit, seed).items, settings.method
    guesses = {
        item.id: list(dict.fromkeys(substitute.lemma for substitute in found))
        for item, found in zip(items, suggestions(settings, items), strict=True)
    }
    standard = find_convention(benchmark.name)
    sheet = tally(items, guesses, replace(standard, scorers=(*standard.scorers, top_three)))
    masks = {fault: np.array([item.id in ids for item in items]) for fault, ids in faulty.items()}
    subsets = {"all": np.ones(len(items), bool), "without faults": ~masks[_ANY], "with a fault": masks[_ANY]}

    missed = [item for item, miss in zip(items, _by_item(sheet, "mmp"), strict=True) if miss == 100]
    missed.sort(key=lambda item: Random(f"{seed} {item.id}").random())
    by_id = {item.id: item for item in benchmark.items}
    tables: dict[str, list[Row]] = {
        "faults": [
            {"fault": fault, "items": len(ids), "of": len(by_id), "share": 100 * len(ids) / len(by_id)}
            for fault, ids in faulty.items()
        ],
        "scores": [
            {"source": method, "subset": name, **_scores(sheet, mask)} for name, mask in subsets.items()
        ],
        "scores_by_fault": [
            {"source": method, "fault": fault, **_contrast(sheet, mask)} for fault, mask in masks.items()
        ],
        "misses": [
            {
                "source": method,
                "id": item.id,
                "context": _in_context(item),
                "gold": "; ".join(item.gold),
                "top_three": "; ".join(guesses[item.id][:3]),
            }
            for item in missed[:_MISSES_SHOWN]
        ],
        "faulty_items": [
            {"fault": fault, "id": item_id, "context": _in_context(by_id[item_id]), "evidence": text}
            for fault, found in evidence.items()
            for item_id, text in found.items()
        ],
    }
    setup = {"items": len(items), "seed": seed}
    per_item = {"P@1": listed(_by_item(sheet, "p@1")), "MMP": listed(_by_item(sheet, "mmp"))}
    return Outcome("audit", full_name(benchmark), setup, fingerprint(settings), tables, per_item)


def _scores(sheet: Scoresheet, mask: Mask) -> Row:
    if not mask.any():
        return {"items": 0}
    part = sheet.subset(np.flatnonzero(mask).tolist())
    figures, (low, high) = part.figures(), intervals(part)["p@1"]
    others = {metric: figures[metric] for metric in _METRICS if metric in figures}
    return {"items": int(mask.sum()), "p@1": Estimate(value=figures["p@1"], low=low, high=high), **others}


def _contrast(sheet: Scoresheet, mask: Mask) -> Row:
    sides = {"with": _scores(sheet, mask), "without": _scores(sheet, ~mask)}
    figures = {f"{key}_{side}": sides[side].get(key) for key in ("p@1", "mmp") for side in sides}
    return {"items": sides["with"]["items"], **figures}


def _by_item(sheet: Scoresheet, metric: str) -> NDArray[np.float64]:
    """Each item's percentage, or NaN if it does not count."""
    column = sheet.metrics.index(metric)
    offered = sheet.offered[:, column]
    return 100 * sheet.earned[:, column] / np.where(offered > 0, offered, np.nan)


def _in_context(item: Item) -> str:
    before, after = item.text[: item.start], item.text[item.end :]
    before = "…" * (len(before) > _CONTEXT_CHARACTERS) + before[-_CONTEXT_CHARACTERS:]
    after = after[:_CONTEXT_CHARACTERS] + "…" * (len(after) > _CONTEXT_CHARACTERS)
    return " ".join(f"{before}[{item.word}]{after}".split())
