from dataclasses import replace

import pytest

from wordswap import WordswapError
from wordswap.evaluation import evaluate, load_benchmark
from wordswap.evaluation.benchmarks import Benchmark, Item
from wordswap.studies.audit import audit
from wordswap.studies.faults import FAULTS
from wordswap.studies.targets import open_benchmark


def item(marked, gold=("say",), pos="VERB"):
    start, end = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "").replace("]", "")
    return Item(marked, text, start, end, text[start:end], pos, {w: 9 - i for i, w in enumerate(gold)})


@pytest.mark.parametrize(
    ("example", "faults"),
    [
        (item("She [said]."), ["context of one or two words"]),
        (item("She [said] so."), []),
        (item("I [don]’t know why."), ["target is a word piece"]),
        (item("I [did]n't know why."), ["target is a word piece"]),
        (item("[Let]'s go home now."), ["target is a word piece"]),
        (item("It is o'[clock] now."), ["target is a word piece"]),
        (item("The [firm]'s third-quarter loss", pos="NOUN"), []),
        (item("The firm's third-[quarter] loss"), []),
        (item("They call it '[art]' here."), []),
        (item("I ate [enough] today.", ["plenty", "very much"]), ["some gold has several words"]),
        (
            item("I ate [enough] today.", ["a lot"]),
            ["some gold has several words", "top gold has several words"],
        ),
        (item("Wait a [day] more.", ["date", "@card@"]), ["artefact in the gold"]),
        (item("Ask Mr [Bright] now.", ["pn"]), ["artefact in the gold"]),
        (item("It\x92s a [fine] day."), ["uncleaned text"]),
        (item("Home | News | [Help]"), ["uncleaned text"]),
        (item("AT&T’s café [earned] $3 (up 5%)."), []),
    ],
)
def test_faults(example, faults):
    assert [fault for fault, check in FAULTS.items() if check(example)] == faults


def test_scores_with_and_without_faults(concat):
    def with_gold(marked, *places):
        target = item(marked)
        guesses = concat.suggest(target.text, (target.start, target.end), pos="VERB")
        return item(marked, ["zzz", *(guesses[place].lemma for place in places)])

    items = (
        with_gold("She [said].", 5),
        with_gold("They [repaired] the roof.", 0, 2),
        with_gold("We [bought] a house.", 1),
        with_gold("Prices [rose] again today."),
    )
    tables = audit(concat.settings, Benchmark("coinco", "test", items)).tables
    assert {row["fault"]: row["share"] for row in tables["faults"] if row["items"]} == {
        "context of one or two words": 25,
        "any of these": 25,
    }
    assert [row["context"] for row in tables["faulty_items"]] == ["She [said]."]
    figures = [[row["items"], row["p@1"]["value"], row["t3c"], row["mmp"]] for row in tables["scores"]]
    assert figures == [
        pytest.approx(expected)
        for expected in ([4, 25, 25, 50], [3, 100 / 3, 100 / 3, 100 / 3], [1, 0, 0, 100])
    ]
    short = tables["scores_by_fault"][0]
    assert (short["mmp_with"], short["mmp_without"]) == pytest.approx((100, 100 / 3))
    assert {row["context"] for row in tables["misses"]} == {"She [said].", "Prices [rose] again today."}


def test_a_sample_is_scored_as_evaluate_scores_it_and_faults_are_counted_in_all(concat, data_dir):
    tables = audit(concat.settings, load_benchmark("ls07", "trial"), limit=12).tables
    metrics = evaluate("ls07", concat, split="trial", limit=12).metrics
    scores = tables["scores"][0]
    assert (scores["best"], scores["oot"]) == pytest.approx((metrics["best"], metrics["oot"]), abs=0.01)
    gold = (data_dir / "ls07/gold.trial").read_text().splitlines()
    phrases = sum(
        any(len(entry.split()) > 2 for entry in line.partition("::")[2].split(";")) for line in gold
    )
    assert tables["faults"][2] == {
        "fault": "some gold has several words",
        "items": phrases,
        "of": 300,
        "share": pytest.approx(phrases / 3),
    }


def test_a_trained_method_is_kept_off_its_training_targets(concat, data_dir):
    trained = replace(concat.settings, method="fast")
    with pytest.raises(WordswapError, match="Use coinco:test"):
        open_benchmark("coinco:all", trained)
    assert open_benchmark("coinco", trained).split == "test"
