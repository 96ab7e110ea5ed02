"""Whatever can be scored, brought to one form: its predictions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from wordswap.errors import InputError
from wordswap.evaluation.benchmarks import Item
from wordswap.evaluation.predictions import Predictions, ranked_words
from wordswap.evaluation.task import Task

if TYPE_CHECKING:
    from wordswap.settings import Settings
    from wordswap.substituter import Substituter

Function = Callable[[Item], Iterable[Any]]
Scorable: TypeAlias = "str | PathLike[str] | Predictions | Function | Substituter | Settings"
Track = Callable[[Iterable[list[str]], str, int], Iterable[list[str]]]


class System(Protocol):
    """Making one checks it against the task, so that a mistake shows before any slow run starts."""

    @property
    def name(self) -> str: ...

    @property
    def signature(self) -> dict[str, object]: ...

    def predict(self, track: Track) -> Predictions: ...


def as_system(scorable: Scorable, task: Task) -> System:
    """A string names a file if it has a suffix or a folder, and otherwise one of our methods."""
    if isinstance(scorable, PathLike) or (isinstance(scorable, str) and Path(scorable).stem != scorable):
        scorable = Predictions.read(scorable)
    if isinstance(scorable, Predictions):
        task.check_ids(scorable)
        return _Stored(scorable)
    if callable(scorable):
        return _Callable(scorable, task)
    # Imported late: scoring a file needs no inference engine.
    from wordswap.settings import TRAINED_METHODS, Settings, resolve_settings

    settings = (
        resolve_settings(scorable) if isinstance(scorable, str) else getattr(scorable, "settings", scorable)
    )
    if not isinstance(settings, Settings):
        raise InputError(
            "A system is a method's name, a Substituter, a file's path, Predictions or a function, "
            f"not {type(scorable).__name__}."
        )
    if settings.method in TRAINED_METHODS and task.benchmark.has_training_targets:
        raise InputError(
            f"'{settings.method}' was trained on targets in coinco {task.benchmark.split}, "
            "so it is scored on the test split only. Add --split test."
        )
    return _Method(settings, task)


@dataclass(frozen=True)
class _Stored:
    predictions: Predictions

    @property
    def name(self) -> str:
        return self.predictions.name

    @property
    def signature(self) -> dict[str, object]:
        return {"predictions": self.name, "lemmatised": self.predictions.lemmatised}

    def predict(self, track: Track) -> Predictions:
        return self.predictions


@dataclass(frozen=True)
class _Callable:
    function: Function
    task: Task

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", type(self.function).__name__)

    @property
    def signature(self) -> dict[str, object]:
        return {"callable": self.name, "gold-pos": self.task.gold_pos}

    def predict(self, track: Track) -> Predictions:
        items = self.task.benchmark.items
        answers = (ranked_words(item.id, self.function(self._question(item))) for item in items)
        return _collected(self.task, self.name, answers, track, lemmatised=False)

    def _question(self, item: Item) -> Item:
        candidates = item.candidates if self.task.ranking else ()
        return replace(item, pos=self.task.pos_of(item), gold={}, judged={}, candidates=candidates)


@dataclass(frozen=True)
class _Method:
    settings: "Settings"
    task: Task

    @property
    def name(self) -> str:
        return "-".join(filter(None, [self.settings.method, self.settings.layout]))

    @property
    def signature(self) -> dict[str, object]:
        settings = asdict(self.settings) | {"threads": None}  # They do not change the result.
        return settings | {"gold-pos": self.task.gold_pos, "simpler": self.task.simpler}

    def predict(self, track: Track) -> Predictions:
        from wordswap.substituter import Substituter

        swap = Substituter.load(**asdict(self.settings))
        answers = self._rankings(swap) if self.task.ranking else self._suggestions(swap)
        return _collected(self.task, self.name, answers, track, lemmatised=self.task.convention.lemmas)

    def _suggestions(self, swap: "Substituter") -> Iterator[list[str]]:
        task, convention = self.task, self.task.convention
        targets = ((item.text, (item.start, item.end), task.pos_of(item)) for item in task.benchmark.items)
        for substitutes in swap.suggest_many(targets, convention.guesses, simpler=task.simpler):
            # The gold is in lower case even where the target starts a sentence.
            yield [found.lemma if convention.lemmas else found.text.lower() for found in substitutes]

    def _rankings(self, swap: "Substituter") -> Iterator[list[str]]:
        task = self.task
        # A few of CoInCo's candidates are punctuation, which no method ranks. They go last.
        words = [[word for word in item.candidates if _is_word(word)] for item in task.benchmark.items]
        pairs = list(zip(task.benchmark.items, words, strict=True))
        questions = (
            (item.text, (item.start, item.end), own, task.pos_of(item)) for item, own in pairs if own
        )
        answers = swap.rank_many(questions, simpler=task.simpler)
        for item, own in pairs:
            ranked = [found.lemma for found in next(answers)] if own else []
            yield ranked + [word for word in item.candidates if not _is_word(word)]


def _is_word(candidate: str) -> bool:
    return any(map(str.isalnum, candidate))


def _collected(
    task: Task, name: str, answers: Iterable[list[str]], track: Track, *, lemmatised: bool
) -> Predictions:
    ids = [item.id for item in task.benchmark.items]
    words = dict(zip(ids, track(answers, name, len(ids)), strict=True))
    return Predictions(words, lemmatised, name, task.benchmark.name)
