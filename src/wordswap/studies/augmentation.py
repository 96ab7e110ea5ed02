"""Whether adding variants of a small training set raises a classifier's accuracy on untouched text."""

from collections.abc import Sequence

import numpy as np

from wordswap.errors import InputError
from wordswap.settings import Settings
from wordswap.studies.classifier import Run, Trainer
from wordswap.studies.corpora import Corpus
from wordswap.studies.outcome import Outcome, Row, estimate_mean, listed
from wordswap.studies.substitutions import fingerprint, variants

SIZES = (100, 500, 2000)


def augmentation(
    settings: Settings,
    corpus: Corpus,
    trainer: Trainer,
    sizes: Sequence[int] | None = None,
    n: int = 4,
    rate: float = 0.1,
    runs: int = 10,
    seed: int = 0,
) -> Outcome:
    """`corpus` must be in random order. Each run draws its training rows afresh from the first `max(sizes)`.

    Of the other rows, a sixteenth stop the training and the rest are the test. Neither is ever rewritten.
    The default sizes are those of `SIZES` that leave half of the corpus.
    """
    size = len(corpus.texts)
    sizes = sorted(set(sizes or [count for count in SIZES if 2 * count <= size] or [max(1, size // 2)]))
    pool = sizes[-1]
    if size < pool + 16:
        raise InputError(
            f"Training on {pool:,} of {size:,} rows leaves too few to test on. Lower --size or raise --limit."
        )
    examples = trainer.examples(corpus.texts, corpus.labels)
    first_test = pool + (size - pool) // 16
    validation, test = examples[pool:first_test], examples[first_test:]
    rewritten = variants(settings, corpus.texts[:pool], n, rate, seed)
    method = settings.method
    additions = {
        "none": [],
        "duplicates": [examples] * n,
        method: [trainer.examples(version.texts, corpus.labels[:pool]) for version in rewritten],
    }
    orders = [np.random.default_rng(seed + run).permutation(pool) for run in range(runs)]
    rows: list[Row] = []
    per_run: dict[str, list[float | None]] = {}
    for count in sizes:
        accuracies = {}
        for source, added in additions.items():
            trains = [[part[row] for part in (examples, *added) for row in order[:count]] for order in orders]
            trainings = [Run(train, validation, test, seed + run) for run, train in enumerate(trains)]
            scores = accuracies[source] = 100 * np.mean(trainer.train_and_test(trainings), 1)
            row = {"source": source, "training_rows": count, "accuracy": float(scores.mean())}
            row["spread"] = float(scores.std(ddof=1))
            for control in ("none", "duplicates"):
                if control in accuracies and control != source:
                    row[f"gain_over_{control}"] = estimate_mean(scores - accuracies[control])
            rows.append({**row, "runs": scores.tolist()})
        rows[-1] |= {
            "rate_asked": round(100 * rate, 6),
            "rate_reached": float(np.mean([version.rate_reached for version in rewritten])),
        }
        per_run[f"accuracy with {count:,} rows"] = listed(accuracies[method])
    setup = {"test_rows": len(test), "sizes": sizes, "variants": n, "rate": rate, "runs": runs}
    return Outcome(
        "augmentation",
        corpus.name,
        {**corpus.describe(), **setup, **trainer.describe(), "seed": seed},
        fingerprint(settings),
        {"accuracy": rows},
        per_run,
    )
