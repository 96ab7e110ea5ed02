import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordswap.evaluation import Benchmark, Item, score
from wordswap.evaluation.benchmarks import Votes
from wordswap.evaluation.metrics.gap import gap

WORDS = st.sampled_from(["big", "large", "huge", "non-stop", "non stop", "ne'er", "pn", "x", "so big", ""])


def figures(name, gold, guesses, judged=None, **options):
    judged = judged or {word: Votes(votes, 10) for word, votes in gold.items()}
    item = Item("1", "It runs.", 3, 7, "run", "VERB", gold, judged=judged)
    return score(Benchmark(name, "test", (item,)), {"1": guesses}, **options)


def test_the_protocols_count_the_same_guesses_differently():
    gold, guesses = {"go": 3, "work": 1}, ["go", "fly", "work", "swim"]
    assert figures("ls07", gold, guesses) == pytest.approx(
        {"best": 75, "best_mode": 100, "oot": 100, "oot_mode": 100, "p@1": 100, "p@3": 200 / 3, "r@10": 100}
    )
    paper = figures("ls07", gold, guesses, protocol="paper")
    assert [paper[name] for name in ("best", "p@3", "t3c", "mmp")] == pytest.approx([25, 100, 200 / 3, 0])


@pytest.mark.parametrize(
    ("gold", "guesses", "oot", "oot_mode"),
    [
        ({"go": 2, "pn": 2}, ["go"], 100, 100),
        ({"go": 1, "pn": 1}, ["go"], 0, 0),
        ({"go": 1, "work": 1}, ["go"], 50, 0),
        ({"go": 1, "work": 1}, ["go", "go"], 50, 0),
        ({"nonstop": 2}, ["non-stop"], 100, 100),
        ({"tick-over": 2}, ["tick-over"], 100, 0),
        ({"ne'er": 2}, ["ne'er"], 100, 100),
        ({"@card@ hour": 2}, ["hour"], 100, 100),
        ({"go": 2}, [*"abcdefghij", "go"], 0, 0),
    ],
)
def test_semeval_quirks(gold, guesses, oot, oot_mode):
    result = figures("ls07", gold, guesses)
    assert (result["oot"], result["oot_mode"]) == (oot, oot_mode)


def test_swords_merges_lemmas_and_drops_the_target():
    judged = {"go": Votes(5, 10), "goes": Votes(3, 3), "work": Votes(1, 10), "fly": Votes(0, 3)}
    result = figures("swords", {}, ["ran", "went", "going", "swim", "fly"], judged)
    assert result == pytest.approx(
        {"lenient_a_f@10": 200 / 3, "lenient_c_f@10": 50, "strict_a_f@10": 50, "strict_c_f@10": 40}
    )


def test_swords_gap_by_votes_and_by_share():
    judged = {"go": Votes(4, 10), "work": Votes(3, 3)}
    result = figures("swords", {}, ["go", "work"], judged, ranking=True)
    assert result == pytest.approx({"gap": 100, "gap_rat": 100 * (0.4 + 0.7) / (1 + 0.7)})


def test_tsar_skips_the_target_and_takes_any_leader():
    result = figures("tsar", {"goes": 2, "works": 2, "moves": 1}, ["runs", "works", "go", "moves"])
    assert (result["acc@1@top1"], result["map@3"]) == (100, 55.55)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.dictionaries(WORDS, st.integers(1, 9), min_size=1),
    st.lists(WORDS),
    st.sampled_from(["standard", "paper"]),
)
def test_no_guesses_earn_nothing_and_repeats_earn_no_more(gold, guesses, protocol):
    for name in ("ls07", "swords"):
        nothing = figures(name, gold, [], protocol=protocol)
        assert not any(value for metric, value in nothing.items() if "mmp" not in metric)
        once = figures(name, gold, guesses, protocol=protocol)
        assert once == figures(name, gold, guesses * 2, protocol=protocol)


@settings(derandomize=True, max_examples=60)
@given(st.dictionaries(WORDS, st.integers(1, 9), min_size=1), st.lists(WORDS, unique=True))
def test_no_order_has_a_higher_gap_than_the_golds(gold, guesses):
    assert gap(gold, sorted(gold, key=gold.get, reverse=True)) == 1
    assert 0 <= gap(gold, guesses) <= 1
