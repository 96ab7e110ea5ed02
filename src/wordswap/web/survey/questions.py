"""What a questionnaire is made of."""

from dataclasses import dataclass
from typing import NamedTuple

GOLD = "gold"


class Task(NamedTuple):
    words_per_option: int
    masked: bool


TASKS = {
    "SWR": Task(words_per_option=1, masked=False),
    "SWR-M": Task(words_per_option=1, masked=True),
    "SR": Task(words_per_option=3, masked=False),
    "SR-M": Task(words_per_option=3, masked=True),
}


@dataclass(frozen=True)
class Option:
    """Words on offer, and every source that gave them. Each of those gets the vote."""

    words: tuple[str, ...]
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Question:
    """The sentence is `before + target + after`."""

    task: str
    target_id: str
    before: str
    target: str
    after: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Questionnaire:
    """`synthetic` marks a trial run, whose answers are not people's judgements."""

    sources: tuple[str, ...]
    seed: int
    questions: tuple[Question, ...]
    synthetic: bool = False
