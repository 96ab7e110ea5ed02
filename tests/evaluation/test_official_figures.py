"""Figures that the official scorers give. The prediction files are in the data folder's `oracles`."""

import pytest

from wordswap.evaluation import Predictions, evaluate, load_benchmark

pytestmark = pytest.mark.usefixtures("data_dir")

SEMEVAL = ("best", "best_mode", "oot", "oot_mode", "p@1", "p@3")
SWORDS = ("lenient_a_f@10", "lenient_c_f@10", "strict_a_f@10", "strict_c_f@10")
TSAR = ("acc@1", "map@3", "potential@3", "acc@1@top1")


@pytest.fixture
def oracles(data_dir):
    if not (data_dir / "oracles").is_dir():
        pytest.skip("the data folder has no reference predictions")
    return data_dir / "oracles"


def assert_figures(result, names, figures, tolerance=0.01):
    assert [result.metrics[name] for name in names] == pytest.approx(figures, abs=tolerance)


def test_ls07_standard(oracles):
    result = evaluate("ls07", oracles / "ls07_test.prototype.json")
    assert_figures(result, SEMEVAL, [24.69, 43.01, 60.26, 79.59, 59.37, 41.98])
    assert [result.counted[name] for name in SEMEVAL] == [1696, 1230, 1696, 1230, 1703, 1703]


def test_ls07_paper(oracles):
    result = evaluate("ls07", oracles / "ls07_trial.concat-authors.json", protocol="paper")
    assert_figures(result, SEMEVAL, [3.15, 12.81, 31.38, 42.36, 22.67, 41.67])
    assert [result.counted[name] for name in SEMEVAL] == [295, 203, 295, 203, 300, 300]
    assert result.metrics["mmp"] == pytest.approx(100 - result.metrics["p@3"])


def test_swords_standard(oracles):
    result = evaluate("swords", oracles / "swords_dev.concat-authors.json", split="dev")
    assert_figures(result, SWORDS, [34.99, 48.37, 18.83, 26.96])


def test_swords_1_and_5(oracles):
    result = evaluate("swords", oracles / "swords_dev.concat-authors.json", protocol="paper")
    names = ["swords1_p@1", "swords1_p@3", "swords5_p@1", "swords5_p@3"]
    assert_figures(result, names, [36.2, 49.5, 30.0, 41.6], 0.05)


def test_tsar_cuts_its_figures(oracles):
    result = evaluate("tsar", oracles / "tsar_test.prototype.json")
    assert_figures(result, TSAR, [75.60, 54.75, 94.10, 40.75], 1e-9)


def test_gap_of_sorted_candidates():
    result = evaluate("ls07", lambda item: sorted(item.candidates), ranking=True)
    assert_figures(result, ["gap"], [30.45])
    assert result.counted == {"gap": 1688}


@pytest.mark.parametrize(
    ("name", "split", "figures", "tolerance", "counted"),
    [
        ("ls07", "trial", [46.00, 97.04, 99.80, 97.04], 0.01, [295, 203]),
        ("coinco", "test", [34.02, 99.94, 98.60, 99.99], 0.05, [10011, 7111]),
    ],
)
def test_the_gold_as_guesses(name, split, figures, tolerance, counted):
    gold = {item.id: list(item.gold) for item in load_benchmark(name, split).items}
    result = evaluate(name, Predictions(gold, lemmatised=True), split=split)
    assert_figures(result, SEMEVAL[:4], figures, tolerance)
    assert [result.counted["best"], result.counted["best_mode"]] == counted
