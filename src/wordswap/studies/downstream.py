"""How much a classifier loses when its whole dataset is substituted: the paper's Table 4 and Figure 2."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordswap.errors import InputError
from wordswap.settings import Settings
from wordswap.studies.classifier import Run, Trainer
from wordswap.studies.corpora import Corpus
from wordswap.studies.outcome import Outcome, estimate_mean, listed
from wordswap.studies.substitutions import RATES, Rewritten, at_rates, content_words_lost, fingerprint

_FEWEST_ROWS = 20

Split = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]


def downstream(
    settings: Settings,
    corpus: Corpus,
    trainer: Trainer,
    runs: int = 5,
    rotate: bool = False,
    seed: int = 0,
    protect: Sequence[str] = (),
) -> Outcome:
    """`corpus` must be in random order. With `rotate`, each run takes its test rows from the next tenth."""
    if (size := len(corpus.texts)) < _FEWEST_ROWS:
        raise InputError(f"An 80/10/10 split needs at least {_FEWEST_ROWS} rows, not {size}.")
    splits = [split_rows(size, run if rotate else 0) for run in range(runs)]
    versions = [Rewritten(list(corpus.texts), 0.0), *at_rates(settings, corpus.texts, seed, protect)]
    marks = [_marks(version.texts, corpus.labels, splits, trainer, seed) for version in versions]
    tested = ~np.isnan(marks[0]).all(0)
    by_row = [np.nanmean(table[:, tested], 0) for table in marks]
    rows = []
    for rate, version, table, row_marks in zip((0, *RATES), versions, marks, by_row, strict=True):
        accuracies = np.nanmean(table, 1)
        rows.append(
            {
                "source": settings.method if rate else "original",
                "rate_asked": round(100 * rate),
                "rate_reached": version.rate_reached,
                "content_words_lost": content_words_lost(corpus.texts, version.texts),
                "accuracy": float(accuracies.mean()),
                "spread": float(accuracies.std(ddof=1)),
                "change": estimate_mean(row_marks - by_row[0]) if rate else None,
                "words_with_a_vector": trainer.vectors.coverage(" ".join(version.texts)),
                "runs": accuracies.tolist(),
            }
        )
    setup = {"test_rows": int(tested.sum()), "runs": runs, "rotate": rotate, **trainer.describe()}
    return Outcome(
        "downstream",
        corpus.name,
        {**corpus.describe(), **setup, "seed": seed},
        fingerprint(settings, protect),
        {"accuracy": rows},
        {f"accuracy at {rate:.0%}": listed(values) for rate, values in zip(RATES, by_row[1:], strict=True)},
    )


def split_rows(size: int, turn: int) -> Split:
    """The training, validation and test rows. Over ten turns, each row is a test row once."""
    tenths = (np.arange(size) * 10 // size + turn) % 10
    return np.flatnonzero(tenths < 8), np.flatnonzero(tenths == 8), np.flatnonzero(tenths == 9)


def _marks(
    texts: Sequence[str], labels: Sequence[int], splits: list[Split], trainer: Trainer, seed: int
) -> NDArray[np.float64]:
    """[runs, rows]: 100 for a right answer, 0 for a wrong one, NaN for a row that the run did not test."""
    examples = trainer.examples(texts, labels)
    runs = []
    for number, split in enumerate(splits):
        train, validation, test = ([examples[row] for row in rows] for rows in split)
        runs.append(Run(train, validation, test, seed + number))
    marks = np.full((len(splits), len(texts)), np.nan)
    for run_marks, (_, _, rows), right in zip(marks, splits, trainer.train_and_test(runs), strict=True):
        run_marks[rows] = 100 * right
    return marks
