from collections import Counter

import pytest
from typer.testing import CliRunner

from wordswap.cli import app
from wordswap.errors import InputError
from wordswap.evaluation.benchmarks import Item, load_benchmark
from wordswap.web.survey.drawing import draw_questionnaire
from wordswap.web.survey.questions import TASKS
from wordswap.web.survey.store import Survey


def items_about_selecting(count):
    text = "She has selected two of the {} paintings for the hall."
    gold = {"select": 5, "single out": 4, "@card@": 3, "choose": 2, "take": 1}
    return [Item(str(n), text.format(n + 10), 8, 16, "select", "VERB", gold) for n in range(count)]


def test_the_command_draws_a_questionnaire_from_coinco(data_dir, tmp_path):
    path = tmp_path / "survey.db"
    CliRunner().invoke(app, ["survey", "create", str(path), "--questions", "5"], catch_exceptions=False)
    questionnaire = Survey.open(path).questionnaire
    questions = questionnaire.questions
    assert Counter(question.task for question in questions) == dict.fromkeys(TASKS, 5)
    sentences = {item.id: item.text for item in load_benchmark("coinco", "test").items}
    assert len({sentences[question.target_id] for question in questions}) == 20
    for question in questions:
        assert question.before + question.target + question.after == sentences[question.target_id]
        assert sorted(s for option in question.options for s in option.sources) == ["best", "concat", "gold"]
        assert len({frozenset(option.words) for option in question.options}) == len(question.options) > 1
        assert {len(set(option.words)) for option in question.options} == {
            TASKS[question.task].words_per_option
        }
    assert {"gold" in question.options[0].sources for question in questions} == {True, False}
    with pytest.raises(InputError, match="may hold answers"):
        CliRunner().invoke(app, ["survey", "create", str(path)], catch_exceptions=False)


def test_the_gold_is_inflected_and_equal_options_merge(best):
    questionnaire = draw_questionnaire(items_about_selecting(4), {"one": best, "two": best}, best, 1)
    options = {option.sources: option.words for option in questionnaire.questions[2].options}
    assert options.keys() == {("gold",), ("one", "two")}
    assert options["gold",] == ("chosen", "singled out", "taken")


def test_the_seed_decides_the_questions(best):
    def draw(seed):
        return draw_questionnaire(items_about_selecting(50), {"best": best}, best, 1, seed).questions

    assert draw(1) == draw(1) != draw(2)


def test_too_few_sentences(best):
    with pytest.raises(InputError, match="too few"):
        draw_questionnaire(items_about_selecting(1) * 9, {"best": best}, best, 1)
