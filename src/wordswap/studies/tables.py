"""Outcomes as tables of text: methods side by side, their paired differences, and the paper's rows."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from wordswap.encoder.checkpoint import ROBERTA_BASE
from wordswap.studies.outcome import Outcome, Row, estimate_mean
from wordswap.studies.paper import paper_rows
from wordswap.studies.store import digest

LISTINGS = ("faulty_items", "misses")
"""Tables of single items, too long for a terminal."""

_SIGNED = ("change", "gain_over_none", "gain_over_duplicates", "difference")
_DECIMALS = {"ratio_to_original": 2, "spread": 2, "share": 2}
_HEADINGS = {
    "rate_asked": "Rate asked, %",
    "rate_reached": "Rate reached, %",
    "content_words_lost": "Content words lost, %",
    "accuracy": "Accuracy, %",
    "spread": "Standard deviation",
    "words_with_a_vector": "Words with a vector, %",
    "share": "Share, %",
    "t3c": "T3C",
    "mmp": "MMP",
    "mmp_with": "MMP with",
    "mmp_without": "MMP without",
    "strict_a_f@10": "F10 acceptable",
    "strict_c_f@10": "F10 conceivable",
}


class Cells(NamedTuple):
    headings: list[str]
    is_figure: list[bool]
    rows: list[list[str]]


def merged_tables(outcomes: Sequence[Outcome]) -> dict[str, list[Row]]:
    """The tables of outcomes on one sample. A row that several share, such as the baseline, stands once."""
    first, names = outcomes[0], _method_names(outcomes)
    tables: dict[str, dict[str, Row]] = {}
    for outcome, name in zip(outcomes, names, strict=True):
        for table, rows in outcome.tables.items():
            for row in rows:
                named = {**row, "source": name} if row.get("source") == outcome.method["method"] else row
                tables.setdefault(table, {}).setdefault(digest(named), named)
    merged = {
        table: [*rows.values(), *paper_rows(first.study, first.dataset, table)]
        for table, rows in tables.items()
    }
    merged["between_methods"] = [
        {
            "methods": f"{name} − {other_name}",
            "measure": measure,
            "difference": estimate_mean(np.array(values, float) - np.array(other.per_item[measure], float)),
        }
        for (name, outcome), (other_name, other) in combinations(zip(names, outcomes, strict=True), 2)
        for measure, values in outcome.per_item.items()
    ]
    return {table: merged[table] for table in sorted(merged, key=LISTINGS.__contains__) if merged[table]}


def _method_names(outcomes: Sequence[Outcome]) -> list[str]:
    """Each method's name, with the settings that tell it from the usual or from another of that name."""
    methods, names = [outcome.method for outcome in outcomes], []
    for method in methods:
        usual = {"model": ROBERTA_BASE, "protect": None}
        others = [usual, *(other for other in methods if other["method"] == method["method"])]
        telling = [
            f"keeping {', '.join(value)}" if key == "protect" else value
            for key, value in method.items()
            if value and key != "package" and any(other.get(key, value) != value for other in others)
        ]
        names.append(f"{method['method']} ({', '.join(telling)})" if telling else method["method"])
    return names


def cells(rows: Sequence[Row]) -> Cells:
    """Lists, such as the accuracy of each run, are left to the JSON."""
    values = [(key, value) for row in rows for key, value in row.items() if not isinstance(value, list)]
    filled = {key: value for key, value in values if value is not None}
    keys = [key for key in dict.fromkeys(key for key, _ in values) if key in filled]
    return Cells(
        [heading(key) for key in keys],
        [not isinstance(filled[key], str) for key in keys],
        [[_text(key, row.get(key)) for key in keys] for row in rows],
    )


def heading(key: str) -> str:
    words = key.replace("_", " ")
    return _HEADINGS.get(key, words[0].upper() + words[1:])


def describe_setup(setup: dict[str, Any]) -> str:
    """Such as "rows 10,000 · runs 5 · seed 0"."""
    return " · ".join(
        key.replace("_", " ")
        + ("" if value is True else f" {value:,}" if isinstance(value, int) else f" {value}")
        for key, value in setup.items()
        if value is not False
    )


def _text(key: str, value: Any) -> str:
    if isinstance(value, dict):
        return "{} ({} to {})".format(*(_text(key, value[part]) for part in ("value", "low", "high")))
    if isinstance(value, float):
        return f"{value:{'+' if key in _SIGNED else ''},.{_DECIMALS.get(key, 1)}f}".replace("-", "−")
    if isinstance(value, int):
        return f"{value:,}"
    return value or ""
