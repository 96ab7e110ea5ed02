import sqlite3
from contextlib import closing

import pytest

from wordswap.errors import InputError
from wordswap.web.survey.store import Survey


def test_a_survey_reads_back_whole_from_any_file_name(survey, tmp_path):
    made = Survey.create(tmp_path / "étude #1 100%.db", survey.questionnaire)
    assert Survey.open(made.path) == made
    assert made.key != survey.key


def test_an_existing_file_is_never_replaced(survey):
    with pytest.raises(FileExistsError):
        Survey.create(survey.path, survey.questionnaire)
    assert Survey.open(survey.path) == survey


def test_another_schema_version_is_refused(survey):
    with closing(sqlite3.connect(survey.path)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="schema version 2"):
        Survey.open(survey.path)


@pytest.mark.parametrize("content", [b"", b"respondent,name\n" * 20])
def test_another_kind_of_file_is_refused_and_left_alone(tmp_path, content):
    path = tmp_path / "other.db"
    path.write_bytes(content)
    with pytest.raises(InputError, match="wordswap survey"):
        Survey.open(path)
    assert path.read_bytes() == content
