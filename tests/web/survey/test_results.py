import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from wordswap.cli import app
from wordswap.errors import InputError
from wordswap.web.survey.results import tally, write_csv
from wordswap.web.survey.store import Answer


@pytest.fixture
def answered(survey):
    """Synthetic answers: two respondents finish, one stops early and one never begins."""
    for name, options in {"=1+1": [0, 1, 1, 1], "Zoë": [1, 0, 1, 0], "@c": [0], "d": []}.items():
        respondent = survey.find_respondent(survey.add_respondent(name))
        for question, option in enumerate(options):
            survey.record(respondent, question, option)
    return survey


def results(*arguments):
    return CliRunner().invoke(app, ["survey", "results", *map(str, arguments)], catch_exceptions=False).stdout


def test_a_merged_option_counts_for_each_source(answered):
    tallied = tally(answered.questionnaire, answered.answers())
    assert (tallied.respondents, tallied.finished) == (3, 2)
    assert tallied.answers == {"SWR": 3, "SWR-M": 2, "SR": 2, "SR-M": 2, "Total": 9}
    votes = {source: [share.votes for share in shares.values()] for source, shares in tallied.shares.items()}
    assert votes == {"gold": [2, 1, 0, 1, 4], "best": [2, 1, 2, 1, 6], "concat": [1, 0, 2, 1, 4]}
    total = tallied.shares["best"]["Total"]
    assert total.low < total.percent == pytest.approx(100 * 6 / 9) and total.percent < total.high


@pytest.mark.parametrize("alike", ["question", "respondent"])
def test_answers_that_go_together_widen_the_interval(survey, alike):
    """Here 400 answers hold only 20 separate judgements."""
    questionnaire = replace(survey.questionnaire, questions=survey.questionnaire.questions[:1] * 20)
    answers = [
        Answer(respondent, "", question, (question if alike == "question" else respondent) % 2, "")
        for respondent in range(20)
        for question in range(20)
    ]
    share = tally(questionnaire, answers).shares["gold"]["SWR"]
    assert share.percent == 50
    assert (share.high - share.low) / 2 == pytest.approx(196 * np.sqrt(0.25 / 20), abs=3.5)


def test_cells_that_look_like_formulas_stay_text(answered):
    file = io.StringIO()
    write_csv(answered.questionnaire, answered.answers(), file)
    rows = list(csv.DictReader(io.StringIO(file.getvalue())))
    assert [rows[1][column] for column in ("name", "sentence", "chosen")] == [
        "'=1+1",
        "'=1+1 is an easy sum.",
        "'=hard",
    ]
    assert rows[-1]["name"] == "'@c"
    assert [rows[0][column] for column in ("synthetic", "gold", "best", "concat")] == ["1", "1", "1", "0"]


def test_the_command_prints_the_table_and_exports(answered, tmp_path):
    export = tmp_path / "answers.csv"
    table = results(answered.path, "--csv", export)
    assert table.startswith("SYNTHETIC")
    assert "6   66.7%" in table
    assert "Zoë" in export.read_text(encoding="utf-8-sig")
    assert json.loads(results(answered.path, "--json"))["shares"]["best"]["Total"]["votes"] == 6
    with pytest.raises(InputError, match="--overwrite"):
        results(answered.path, "--csv", export)
    with pytest.raises(InputError, match="the survey itself"):
        results(answered.path, "--csv", answered.path, "--overwrite")
    assert len(answered.answers()) == 9


def test_no_answers_yet(survey):
    assert results(survey.path) == "Nobody has answered yet.\n"
