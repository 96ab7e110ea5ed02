"""What one respondent sees: no sources, no masked target, and the options in an order of their own."""

import random
from dataclasses import dataclass

from wordswap.text.articles import article_before
from wordswap.web.survey.questions import TASKS, Question
from wordswap.web.survey.store import Survey


@dataclass(frozen=True)
class ShownOption:
    id: int
    words: tuple[str, ...]


@dataclass(frozen=True)
class ShownQuestion:
    before: str
    target: str | None
    after: str
    options: list[ShownOption]
    chosen: int | None


def answer_sheet(survey: Survey, respondent: int) -> list[ShownQuestion]:
    """The same each time, but for the choices made since."""
    choices = survey.choices(respondent)
    order = random.Random(f"{survey.key}/{respondent}")
    return [
        _shown(question, choices.get(number), order)
        for number, question in enumerate(survey.questionnaire.questions)
    ]


def _shown(question: Question, chosen: int | None, order: random.Random) -> ShownQuestion:
    options = [ShownOption(number, option.words) for number, option in enumerate(question.options)]
    order.shuffle(options)
    before = question.before
    # The target's own article would favour the options that happen to agree with it.
    if article := article_before(before + question.target, len(before), len(before + question.target)):
        before = f"{before[: article[0] + 1]}(n){before[article[1] :]}"
    target = None if TASKS[question.task].masked else question.target
    return ShownQuestion(before, target, question.after, options, chosen)
