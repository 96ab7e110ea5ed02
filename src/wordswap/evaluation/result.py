"""Run an evaluation, and what comes of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from wordswap import __version__
from wordswap.errors import InputError
from wordswap.evaluation import statistics
from wordswap.evaluation.predictions import Predictions
from wordswap.evaluation.scoring import Scoresheet, tally
from wordswap.evaluation.statistics import Difference, Interval
from wordswap.evaluation.systems import Scorable, System, as_system
from wordswap.evaluation.task import Task
from wordswap.lexicon import POS


@dataclass(frozen=True)
class Result:
    """One system's figures on one task, in percent."""

    system: str
    signature: str
    """Every setting that the figures depend on, in one line."""
    metrics: dict[str, float]
    predictions: Predictions = field(repr=False)
    task: Task = field(repr=False)
    _sheet: Scoresheet = field(repr=False, compare=False)

    @cached_property
    def intervals(self) -> dict[str, Interval]:
        """Each metric's 95% bootstrap interval."""
        return statistics.intervals(self._sheet)

    @property
    def counted(self) -> dict[str, int]:
        """How many items count towards each metric: `best_mode`, for one, takes only those with a mode."""
        return dict(zip(self._sheet.metrics, (self._sheet.offered > 0).sum(axis=0).tolist(), strict=True))

    @property
    def missing(self) -> int:
        """How many items that have gold got no substitute. They score zero."""
        words = self.predictions.words
        return sum(1 for item in self.task.benchmark.items if item.gold and not words.get(item.id))

    @property
    def by_pos(self) -> dict[str, dict[str, float]]:
        """The figures for each of the benchmark's parts of speech. TSAR has none."""
        items = self.task.benchmark.items
        rows = {pos: [row for row, item in enumerate(items) if item.pos == pos] for pos in POS}
        return {pos: self._sheet.subset(rows[pos]).figures() for pos in POS if rows[pos]}

    def minus(self, baseline: "Result") -> dict[str, Difference]:
        """A paired test of each metric against another result on the same items."""
        if self.task.signature != baseline.task.signature:
            raise InputError("A paired test needs two results with the same split, protocol, limit and seed.")
        return statistics.differences(baseline._sheet, self._sheet)


def evaluate(
    benchmark: str,
    system: Scorable = "best",
    *,
    split: str | None = None,
    protocol: str = "standard",
    ranking: bool = False,
    limit: int | None = None,
    seed: int = 0,
    gold_pos: bool = True,
    simpler: bool | None = None,
    progress: bool = True,
) -> Result:
    """Score a system on ls07, coinco, swords or tsar.

    The system is a method's name, a `Substituter`, the path of a predictions file, `Predictions`, or a
    function from an `Item` (without its gold) to words, best first, or to (word, score) pairs.
    The protocol chooses the split, and whether our methods look for `simpler` words, unless they are given.
    `limit` takes a sample, seeded by `seed`. The progress bar shows only on a terminal.
    """
    task = Task.load(
        benchmark,
        split=split,
        protocol=protocol,
        ranking=ranking,
        limit=limit,
        seed=seed,
        gold_pos=gold_pos,
        simpler=simpler,
    )
    return run(as_system(system, task), task, progress=progress)


def run(system: System, task: Task, *, progress: bool = True) -> Result:
    predictions = system.predict(_with_progress_bar if progress else lambda answers, *_: answers)
    sheet = tally(task.benchmark.items, task.guesses(predictions), task.convention)
    settings = task.signature | system.signature | {"wordswap": __version__}
    signature = "|".join(f"{key}:{_spelt(value)}" for key, value in settings.items() if value is not None)
    return Result(system.name, signature, sheet.figures(), predictions, task, sheet)


def _spelt(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _with_progress_bar(answers: Iterable[list[str]], name: str, total: int) -> Iterable[list[str]]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(answers, name, total, console=console, transient=True, disable=not console.is_terminal)
