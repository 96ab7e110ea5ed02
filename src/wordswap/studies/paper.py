"""The figures that the ConCat paper reports, as rows of our tables."""

from wordswap.studies.corpora import AG_NEWS
from wordswap.studies.outcome import Row

PREFIX = "paper: "

_TABLE_4 = {
    "original": {0: (88.41, 0.40)},
    "dropout": {25: (87.52, 0.13), 50: (85.91, 0.54), 75: (83.37, 0.36), 100: (81.37, 0.37)},
    "concat": {25: (87.41, 0.48), 50: (86.18, 0.44), 75: (84.48, 0.50), 100: (83.04, 0.30)},
}
# Tables 3 and 5 give each sentence model's cosine, then their mean.
_TABLE_3 = {
    "gold": {"Top-1": (76.15, 69.67, 72.08, 72.63), "Random-1": (76.26, 69.88, 72.27, 72.80)},
    "concat": {"Top-1": (78.00, 70.24, 73.10, 73.77), "Random-1": (76.53, 69.44, 71.81, 72.59)},
}
_TABLE_5 = {
    "dropout": {
        25: (91.23, 91.00, 91.04, 91.09),
        50: (80.73, 81.19, 80.59, 80.84),
        75: (69.77, 71.36, 69.82, 70.32),
        100: (55.51, 59.37, 55.76, 56.88),
    },
    "concat": {
        25: (91.03, 91.38, 91.34, 91.34),
        50: (81.05, 82.07, 81.20, 81.44),
        75: (70.45, 73.22, 71.00, 71.56),
        100: (57.76, 62.91, 58.72, 59.80),
    },
}
_TABLE_7_ROWS = (("original", None), ("gold", None), ("concat", "Top-10"), ("concat", "Top-Match"))
_TABLE_7 = {
    "ls07": (228.62, 292.14, 256.36, 253.80),
    "coinco": (258.19, 232.05, 206.73, 203.58),
    "swords": (66.78, 83.06, 74.69, 73.75),
}
# T3C and MMP. For Swords, the paper's "Swords 1".
_TABLE_8 = {
    "ls07": {"dropout": (11.5, 70.3), "concat": (18.6, 51.3)},
    "coinco": {"dropout": (18.6, 17.8), "concat": (27.7, 11.9)},
    "swords": {"dropout": (15.8, 57.0), "concat": (25.3, 47.0)},
}


def paper_rows(study: str, dataset: str, table: str) -> list[Row]:
    """What the paper has to set beside one of our tables, on whichever split it used."""
    cosines = ("MiniLM", "DistilRoBERTa", "MPNet", "mean_cosine")
    rows: list[Row] = []
    match study, dataset.partition(":")[0], table:
        case "downstream", name, "accuracy" if name == AG_NEWS:
            rows = [
                {"source": source, "rate_asked": rate, "accuracy": accuracy, "spread": spread}
                for source, by_rate in _TABLE_4.items()
                for rate, (accuracy, spread) in by_rate.items()
            ]
        case "similarity", name, "cosine_by_rate" if name == AG_NEWS:
            rows = [
                {"source": source, "rate_asked": rate, **dict(zip(cosines, values, strict=True))}
                for source, by_rate in _TABLE_5.items()
                for rate, values in by_rate.items()
            ]
        case "similarity", "coinco", "cosine":
            rows = [
                {"source": source, "choice": choice, **dict(zip(cosines, values, strict=True))}
                for source, by_choice in _TABLE_3.items()
                for choice, values in by_choice.items()
            ]
        case "perplexity", name, "perplexity":
            rows = [
                {"source": source, "choice": choice, "mean_perplexity": value}
                for (source, choice), value in zip(_TABLE_7_ROWS, _TABLE_7[name], strict=True)
            ]
        case "audit", name, "scores":
            rows = [
                {"source": source, "subset": "all", "t3c": t3c, "mmp": mmp}
                for source, (t3c, mmp) in _TABLE_8[name].items()
            ]
    return [{**row, "source": PREFIX + row["source"]} for row in rows]
