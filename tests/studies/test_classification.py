"""The classifier, and the two studies that train it."""

import statistics
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import ttest_rel

from wordswap import WordswapError
from wordswap.studies import classifier
from wordswap.studies.augmentation import augmentation
from wordswap.studies.classifier import Lstm, Run, Trainer
from wordswap.studies.downstream import downstream, split_rows
from wordswap.studies.glove import load_glove
from wordswap.text.words import count_words


@pytest.fixture(scope="module")
def headlines(news):
    sample = news.sample(40, seed=0)
    return replace(sample, texts=[" ".join(text.split()[:5]) for text in sample.texts])


@pytest.fixture(scope="module")
def trainer(data_dir):
    return Trainer(load_glove())


def test_the_classifier_learns_repeatably_and_leaves_global_state_alone(news, trainer):
    sample = news.sample(800, seed=0)
    examples = trainer.examples(sample.texts, sample.labels)
    run = Run(examples[:400], examples[400:500], examples[500:], seed=0)
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    first, second = trainer.train_and_test([run, run._replace(test=run.test[::-1])])
    assert first.mean() > 0.7
    assert first.tolist() == second.tolist()[::-1]
    assert torch.equal(state, torch.get_rng_state())
    assert torch.get_num_threads() == threads


def test_padding_does_not_change_an_answer(trainer):
    model, embeddings = Lstm(50, 4, seed=0), torch.from_numpy(trainer.vectors.matrix)
    alone = model(torch.tensor([[5], [9]]), embeddings)
    padded = model(torch.tensor([[5, 1], [9, 2], [0, 3], [0, 4]]), embeddings)
    assert torch.allclose(alone[0], padded[0], atol=1e-6)


@settings(derandomize=True, max_examples=30)
@given(st.integers(20, 3000))
def test_splits_are_80_10_10_and_ten_turns_test_every_row_once(size):
    splits = [split_rows(size, turn) for turn in range(10)]
    for train, validation, test in splits:
        assert sorted([*train, *validation, *test]) == list(range(size))
        assert abs(len(test) - size / 10) < 1 > abs(len(validation) - size / 10)
    assert sorted(row for _, _, test in splits for row in test) == list(range(size))


def test_downstream(concat, headlines, trainer, monkeypatch):
    outcome = downstream(concat.settings, headlines, trainer, runs=3)
    rows = outcome.tables["accuracy"]
    assert [row["rate_asked"] for row in rows] == [0, 25, 50, 75, 100]

    options = {"seed": 0, "protect": (), "min_score": 0, "temperature": 0}
    halves = [both[0] for both in concat.rewrite_at_rates(headlines.texts, [0.5, 1], **options)]
    edits, words = sum(len(r.edits) for r in halves), sum(map(count_words, headlines.texts))
    assert rows[2]["rate_reached"] == pytest.approx(100 * edits / words)
    assert 45 < rows[2]["rate_reached"] < 55

    # These very trainings, with all three parts substituted, must be the ones that the study stored.
    monkeypatch.delattr(classifier, "_train_and_predict")
    marks = []
    for texts in (headlines.texts, [rewrite.text for rewrite in halves]):
        examples = trainer.examples(texts, headlines.labels)
        runs = [Run(examples[:32], examples[32:36], examples[36:], seed) for seed in range(3)]
        marks.append(100 * np.array(trainer.train_and_test(runs)))
    for row, table in zip((rows[0], rows[2]), marks, strict=True):
        accuracies = [sum(run) / 4 for run in table.tolist()]
        assert row["accuracy"] == pytest.approx(statistics.mean(accuracies))
        assert row["spread"] == pytest.approx(statistics.stdev(accuracies))
    assert rows[2]["change"]["value"] == pytest.approx(rows[2]["accuracy"] - rows[0]["accuracy"])
    assert downstream(concat.settings, headlines, trainer, runs=3) == outcome


def test_rotation_tests_more_rows(concat, headlines, trainer):
    outcome = downstream(concat.settings, headlines, trainer, runs=2, rotate=True)
    assert outcome.setup["test_rows"] == 8
    assert outcome.tables["accuracy"][4]["accuracy"] == statistics.mean(outcome.per_item["accuracy at 100%"])


def test_augmentation(concat, headlines, trainer, monkeypatch):
    outcome = augmentation(concat.settings, headlines, trainer, sizes=[8], n=2, rate=0.4, runs=4)
    none, duplicates, ours = outcome.tables["accuracy"]
    assert outcome.setup["test_rows"] == 30
    for control in (none, duplicates):
        paired = ttest_rel(ours["runs"], control["runs"]).confidence_interval()
        gain = ours["accuracy"] - control["accuracy"]
        expected = {"value": gain, "low": paired.low, "high": paired.high}
        assert ours[f"gain_over_{control['source']}"] == pytest.approx(expected)

    monkeypatch.delattr(classifier, "_train_and_predict")
    examples = trainer.examples(headlines.texts, headlines.labels)
    order = np.random.default_rng(0).permutation(8)
    found = [concat.variants(headlines.texts[row], 2, rate=0.4, seed=0) for row in order]
    texts = [variants[place].text for place in (0, -1) for variants in found]
    originals = [examples[row] for row in order]
    added = trainer.examples(texts, [example.label for example in originals] * 2)
    for row, train in ((none, originals), (duplicates, originals * 3), (ours, originals + added)):
        [right] = trainer.train_and_test([Run(train, examples[8:10], examples[10:], 0)])
        assert row["runs"][0] == pytest.approx(100 * sum(right) / 30)


def test_too_few_rows_are_refused(concat, headlines, trainer):
    with pytest.raises(WordswapError, match="at least 20 rows"):
        downstream(concat.settings, headlines.sample(19, 0), trainer)
    with pytest.raises(WordswapError, match="too few to test on"):
        augmentation(concat.settings, headlines, trainer, sizes=[30])


def test_an_unusable_device_is_refused(trainer):
    for device in ("gpu", "cuda:99"):
        with pytest.raises(WordswapError, match="cannot train on"):
            Trainer(trainer.vectors, device)
