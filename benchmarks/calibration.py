"""How well `score` predicts the share of Swords' readers who accept a word."""

import itertools

import numpy as np
from reporting import print_table

from wordswap import Substituter
from wordswap.evaluation import load_benchmark

EDGES = (0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 1)


def reliability(method: str) -> list[dict]:
    """Over the top ten words for each test target. Readers judged only some of them."""
    items = load_benchmark("swords", "test").items
    lists = Substituter.load(method).suggest_many(
        (item.text, (item.start, item.end), item.pos) for item in items
    )
    scores, accepts, totals = np.array(
        [
            (found.score, *item.judged.get(found.lemma, (0, 0)))
            for item, substitutes in zip(items, lists, strict=True)
            for found in substitutes
        ]
    ).T
    rows = []
    for low, high in itertools.pairwise(EDGES):
        band = (low <= scores) & (scores < high)
        judged = band & (totals > 0)
        rows.append(
            {
                "Score": f"{low} to {high}",
                "Words": int(band.sum()),
                "Judged": int(judged.sum()),
                "Mean score, %": 100 * scores[judged].mean(),
                "Readers who accept, %": 100 * (accepts[judged] / totals[judged]).mean(),
            }
        )
    return rows


if __name__ == "__main__":
    for name in ("best", "fast"):
        print_table(name, reliability(name))
