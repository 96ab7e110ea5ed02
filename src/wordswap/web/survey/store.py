"""A survey's one file: its questions, its link's key and its answers, in SQLite."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from wordswap.errors import InputError
from wordswap.web.survey.questions import Option, Question, Questionnaire

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"WSWP")

_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
CREATE TABLE survey (key TEXT NOT NULL, questionnaire TEXT NOT NULL);
CREATE TABLE respondents (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
CREATE TABLE answers (
    respondent INTEGER NOT NULL REFERENCES respondents,
    question INTEGER NOT NULL,
    option INTEGER NOT NULL,
    answered_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    PRIMARY KEY (respondent, question)
);
"""


class Answer(NamedTuple):
    """`question` and `option` are indices into the questionnaire."""

    respondent: int
    name: str
    question: int
    option: int
    answered_at: str


@dataclass(frozen=True)
class Survey:
    """It holds no connection, so any thread may use it. `key` is the secret in the survey's link."""

    path: Path
    key: str
    questionnaire: Questionnaire

    @classmethod
    def create(cls, path: Path, questionnaire: Questionnaire) -> "Survey":
        """Never replaces a file."""
        survey = cls(path, secrets.token_urlsafe(16), questionnaire)
        path.touch(mode=0o600, exist_ok=False)
        with _transaction(path) as database:
            database.executescript(f"BEGIN; {_SCHEMA}")
            database.execute(
                "INSERT INTO survey VALUES (?, ?)", (survey.key, json.dumps(asdict(questionnaire)))
            )
        return survey

    @classmethod
    def open(cls, path: Path) -> "Survey":
        if not path.is_file():
            raise InputError(f"There is no survey at {path}. Make one with: wordswap survey create")
        try:
            with _transaction(path) as database:
                if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                    raise InputError(f"{path} is not a wordswap survey.")
                if (version := database.execute("PRAGMA user_version").fetchone()[0]) != SCHEMA_VERSION:
                    raise InputError(
                        f"{path} has schema version {version}, and this wordswap reads {SCHEMA_VERSION}. "
                        "Open it with the wordswap that made it."
                    )
                key, questionnaire = database.execute("SELECT key, questionnaire FROM survey").fetchone()
        except sqlite3.DatabaseError as error:
            raise InputError(f"{path} cannot be read as a wordswap survey: {error}.") from error
        return cls(path, key, _questionnaire(json.loads(questionnaire)))

    @property
    def link_path(self) -> str:
        return f"/survey/{self.key}"

    def add_respondent(self, name: str = "") -> str:
        """Return the key that the respondent answers and resumes with."""
        key = secrets.token_urlsafe(16)
        with _transaction(self.path) as database:
            database.execute("INSERT INTO respondents (key, name) VALUES (?, ?)", (key, name))
        return key

    def find_respondent(self, key: str) -> int | None:
        with _transaction(self.path) as database:
            row = database.execute("SELECT id FROM respondents WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def record(self, respondent: int, question: int, option: int) -> None:
        """The answer is on disk when this returns. It replaces an earlier one to the same question."""
        questions = self.questionnaire.questions
        if not (0 <= question < len(questions) and 0 <= option < len(questions[question].options)):
            raise InputError(f"The survey has no option {option} for question {question}.")
        with _transaction(self.path) as database:
            database.execute(
                "REPLACE INTO answers (respondent, question, option) VALUES (?, ?, ?)",
                (respondent, question, option),
            )

    def choices(self, respondent: int) -> dict[int, int]:
        """One respondent's options so far, by question."""
        with _transaction(self.path) as database:
            query = "SELECT question, option FROM answers WHERE respondent = ?"
            return dict(database.execute(query, (respondent,)))

    def answers(self) -> list[Answer]:
        with _transaction(self.path) as database:
            rows = database.execute(
                "SELECT respondent, name, question, option, answered_at "
                "FROM answers JOIN respondents ON id = respondent ORDER BY respondent, question"
            )
            return [Answer(*row) for row in rows]


@contextmanager
def _transaction(path: Path) -> Iterator[sqlite3.Connection]:
    # The default rollback journal keeps every answer in the one file, so that copying it loses none.
    uri = f"{path.absolute().as_uri()}?mode=rw"
    with closing(sqlite3.connect(uri, uri=True, timeout=30)) as database, database:
        yield database


def _questionnaire(stored: dict[str, Any]) -> Questionnaire:
    def question(options: list[dict[str, list[str]]], **fields: str) -> Question:
        return Question(
            **fields, options=tuple(Option(tuple(o["words"]), tuple(o["sources"])) for o in options)
        )

    questions = tuple(question(**fields) for fields in stored["questions"])
    return Questionnaire(tuple(stored["sources"]), stored["seed"], questions, stored["synthetic"])
