import pytest

from wordswap import WordswapError
from wordswap.evaluation import Predictions, evaluate, load_benchmark

pytestmark = pytest.mark.usefixtures("data_dir")


def test_a_function_and_its_saved_file_score_alike(tmp_path):
    result = evaluate("ls07", lambda item: [("good", 1), ("Movies", 2)], split="trial")
    result.predictions.write(tmp_path / "p.json")
    assert evaluate("ls07", str(tmp_path / "p.json"), split="trial").metrics == result.metrics
    assert result.by_pos["NOUN"]["p@1"] > result.by_pos["VERB"]["p@1"] == 0


def test_only_the_standard_protocol_lemmatises():
    def first_hits(lemmatised, protocol):
        words = {
            item.id: ["movies"] for item in load_benchmark("ls07", "trial").items if item.lemma == "film"
        }
        return evaluate("ls07", Predictions(words, lemmatised), split="trial", protocol=protocol).metrics[
            "p@1"
        ]

    assert first_hits(False, "standard") > 0
    assert first_hits(True, "standard") == first_hits(False, "paper") == 0


@pytest.mark.parametrize("gold_pos", [True, False])
def test_a_function_is_shown_no_answers(gold_pos):
    seen = []
    evaluate("swords", lambda item: seen.append(item) or [], split="dev", limit=5, gold_pos=gold_pos)
    assert len(seen) == 5
    assert not any(item.gold or item.judged or item.candidates for item in seen)
    assert all((item.pos is not None) == gold_pos for item in seen)


def test_missing_items_score_zero_and_are_counted():
    first = load_benchmark("tsar", "trial").items[0]
    result = evaluate("tsar", Predictions({"1": list(first.gold), "2": []}), split="trial")
    assert (result.missing, result.metrics["acc@1"]) == (9, 10)


def test_predictions_outside_a_sample_are_not_unknown():
    gold = {item.id: list(item.gold) for item in load_benchmark("tsar", "test").items}
    result = evaluate("tsar", Predictions(gold), limit=7, seed=3)
    assert result.metrics["acc@1"] == 100
    assert "|items:7|seed:3|" in result.signature


@pytest.mark.parametrize(
    ("name", "system", "options", "message"),
    [
        ("ls07", Predictions({"1": ["a"], "301": ["a"]}), {}, "1 of 2 ids are unknown in ls07 test"),
        ("tsar", Predictions({"1": ["a"]}, benchmark="ls07"), {}, "for ls07, not tsar"),
        ("ls07", "nowhere.json", {}, "nowhere.json: No such file"),
        ("ls07", "concatenate", {}, "Unknown method"),
        ("ls07", {"301": ["a"]}, {}, "not dict"),
        ("ls07", lambda item: "word", {}, "must be a list"),
        ("ls07", "concat", {"limit": 0}, "at least 1"),
        ("tsar", "concat", {"ranking": True}, "no candidates"),
        ("tsar", "concat", {"protocol": "paper"}, "Choose from"),
        ("coinco", "fast", {"protocol": "paper"}, "trained on"),
        ("coinco", "best", {"split": "dev", "limit": 3}, "trained on"),
    ],
)
def test_mistakes_are_refused(name, system, options, message):
    with pytest.raises(WordswapError, match=message):
        evaluate(name, system, **options)


def test_only_results_on_the_same_items_are_paired():
    first, second = (evaluate("ls07", lambda item: ["good"], limit=9, seed=seed) for seed in (0, 1))
    with pytest.raises(WordswapError, match="same split"):
        first.minus(second)


def test_a_method_answers_in_the_form_that_the_protocol_wants(concat):
    item = load_benchmark("tsar", "trial").sample(3).items[0]
    expected = concat.suggest(item.text, (item.start, item.end), simpler=True)
    result = evaluate("tsar", concat, split="trial", limit=3)
    assert result.predictions.words[item.id] == [found.text for found in expected]
    assert "|simpler:yes|" in result.signature
    for words in evaluate("swords", concat, split="dev", limit=2).predictions.words.values():
        assert len(words) == 50


def test_a_method_ranks_every_candidate(concat):
    result = evaluate("ls07", concat, split="trial", ranking=True, limit=2)
    for item in result.task.benchmark.items:
        assert sorted(result.predictions.words[item.id]) == list(item.candidates)


def test_concat_is_at_or_above_the_papers_ls07_row(concat):
    theirs = {"best": 3.52, "best_mode": 16.26, "oot": 35.11, "oot_mode": 46.31, "p@1": 21.67, "p@3": 40.33}
    metrics = evaluate("ls07", concat, protocol="paper").metrics
    assert not {name: metrics[name] for name in theirs if metrics[name] < theirs[name]}
