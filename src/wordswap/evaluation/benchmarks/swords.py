"""Swords v1.1 (Lee et al. 2021)."""

import gzip
import json
from collections import defaultdict
from typing import Any

from wordswap.evaluation.benchmarks.item import Item, Votes
from wordswap.evaluation.sources import fetch


def read(split: str) -> list[Item]:
    dataset = _dataset(split)
    judged: dict[str, dict[str, Votes]] = defaultdict(dict)
    for substitute_id, substitute in dataset["substitutes"].items():
        labels = dataset["substitute_labels"][substitute_id]
        if total := len(labels) - labels.count("UNSURE"):
            judged[substitute["target_id"]][substitute["substitute"]] = Votes(labels.count("TRUE"), total)
    items = []
    for target_id, target in dataset["targets"].items():
        context = dataset["contexts"][target["context_id"]]
        by_votes = sorted(judged[target_id].items(), key=lambda entry: -entry[1].accepts)
        items.append(
            Item(
                id=target_id,
                text=context["context"],
                start=target["offset"],
                end=target["offset"] + len(target["target"]),
                lemma=target["extra"]["coinco_lemma"],
                pos=target["pos"],
                gold={word: votes.accepts for word, votes in by_votes if votes.accepts},
                candidates=tuple(sorted(judged[target_id])),
                document=context["extra"]["coinco_ids"][0].partition(":")[0],
                judged=judged[target_id],
                coinco_ids=tuple(target["extra"]["coinco_ids"]),
            )
        )
    return items


def coinco_ids(split: str) -> set[str]:
    """The ids of the CoInCo items that this split labels again."""
    targets = _dataset(split)["targets"].values()
    return {token_id for target in targets for token_id in target["extra"]["coinco_ids"]}


def _dataset(split: str) -> Any:
    return json.loads(gzip.decompress(fetch(f"swords/swords-v1.1_{split}.json.gz").read_bytes()))
