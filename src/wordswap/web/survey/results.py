"""The paper's Table 6 from a survey's answers, and the answers as CSV."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TextIO

import numpy as np

from wordswap.web.survey.questions import TASKS, Questionnaire
from wordswap.web.survey.store import Answer

TOTAL = "Total"
RESAMPLES = 2000
_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Share:
    """How many of a task's answers chose a source's option, with a 95% interval for the percentage."""

    votes: int
    percent: float
    low: float
    high: float


@dataclass(frozen=True)
class Results:
    """`answers` is by task and `shares` by source, then task. A task with no answers is left out."""

    synthetic: bool
    respondents: int
    finished: int
    answers: dict[str, int]
    shares: dict[str, dict[str, Share]]


def tally(questionnaire: Questionnaire, answers: Sequence[Answer]) -> Results:
    """Count the votes.

    One person's answers are alike, and so are the answers to one question. The intervals therefore come from
    resampling both respondents and questions, not single answers.
    """
    sources, questions = questionnaire.sources, questionnaire.questions
    rows = {respondent: row for row, respondent in enumerate(sorted({a.respondent for a in answers}))}
    answered = np.zeros((len(rows), len(questions)))
    votes = np.zeros((len(sources), *answered.shape))
    for answer in answers:
        credited = questions[answer.question].options[answer.option].sources
        answered[rows[answer.respondent], answer.question] = 1
        votes[:, rows[answer.respondent], answer.question] = [source in credited for source in sources]

    generator = np.random.default_rng(0)
    tasks = np.array([question.task for question in questions])
    columns = {task: tasks == task for task in TASKS if answered[:, tasks == task].any()}
    question_weights = np.zeros((RESAMPLES, len(questions)))
    for chosen in columns.values():
        question_weights[:, chosen] = _resample(generator, int(chosen.sum()))
    shares: dict[str, dict[str, Share]] = {source: {} for source in sources}
    if answers:
        columns[TOTAL] = np.ones(len(questions), bool)
        respondent_weights = _resample(generator, len(rows))
        drawn_answers = respondent_weights @ answered * question_weights
        for source, source_votes in zip(sources, votes, strict=True):
            drawn_votes = respondent_weights @ source_votes * question_weights
            for task, chosen in columns.items():
                count, drawn = source_votes[:, chosen].sum(), drawn_answers[:, chosen].sum(1)
                percents = 100 * drawn_votes[:, chosen].sum(1)[drawn > 0] / drawn[drawn > 0]
                low, high = np.percentile(percents, [2.5, 97.5]).tolist()
                shares[source][task] = Share(
                    int(count), float(100 * count / answered[:, chosen].sum()), low, high
                )

    counts = {task: int(answered[:, chosen].sum()) for task, chosen in columns.items()}
    return Results(questionnaire.synthetic, len(rows), int(answered.all(1).sum()), counts, shares)


def _resample(generator: np.random.Generator, size: int) -> np.ndarray:
    """[RESAMPLES, size]: how often each of `size` things is drawn, with replacement."""
    return generator.multinomial(size, np.full(size, 1 / size), RESAMPLES)


def write_csv(questionnaire: Questionnaire, answers: Sequence[Answer], file: TextIO) -> None:
    """One row for each answer, with a column for each source: 1 if it gets the vote."""
    writer = csv.writer(file)
    described = ["question", "task", "coinco_id", "sentence", "target", "chosen"]
    writer.writerow(["respondent", "name", "synthetic", "answered_at", *described, *questionnaire.sources])
    for answer in answers:
        question = questionnaire.questions[answer.question]
        option = question.options[answer.option]
        row = [
            *(answer.respondent, answer.name, int(questionnaire.synthetic), answer.answered_at),
            *(answer.question + 1, question.task, question.target_id),
            *(question.before + question.target + question.after, question.target, ", ".join(option.words)),
            *(int(source in option.sources) for source in questionnaire.sources),
        ]
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
