"""What is asked of every system in one evaluation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from wordswap.errors import InputError
from wordswap.evaluation.benchmarks import Benchmark, Item, load_benchmark
from wordswap.evaluation.predictions import Predictions
from wordswap.evaluation.protocols import Convention, find_convention
from wordswap.lexicon import load_lexicon


@dataclass(frozen=True)
class Task:
    """The options of `evaluate`, checked, with the items that they select."""

    benchmark: Benchmark
    protocol: str
    ranking: bool
    sample_seed: int | None
    """None if `benchmark` is the whole split."""
    gold_pos: bool
    simpler: bool

    @classmethod
    def load(
        cls,
        benchmark: str,
        *,
        split: str | None = None,
        protocol: str = "standard",
        ranking: bool = False,
        limit: int | None = None,
        seed: int = 0,
        gold_pos: bool = True,
        simpler: bool | None = None,
    ) -> "Task":
        convention = find_convention(benchmark, protocol, ranking)
        whole = load_benchmark(benchmark, split or convention.split)
        sample = whole.sample(limit, seed)
        sample_seed = seed if len(sample.items) < len(whole.items) else None
        simpler = convention.simpler if simpler is None else simpler
        return cls(sample, protocol, ranking, sample_seed, gold_pos, simpler)

    @property
    def convention(self) -> Convention:
        return find_convention(self.benchmark.name, self.protocol, self.ranking)

    @property
    def signature(self) -> dict[str, object]:
        return {
            "benchmark": self.benchmark.name,
            "split": self.benchmark.split,
            "protocol": "ranking" if self.ranking else self.protocol,
            "items": len(self.benchmark.items),
            "seed": self.sample_seed,
        }

    def pos_of(self, item: Item) -> str | None:
        """The part of speech that systems are told."""
        return item.pos if self.gold_pos else None

    def check_ids(self, predictions: Predictions) -> None:
        """Refuse predictions that were made for something else. Items outside a sample are fine."""
        name, split = self.benchmark.name, self.benchmark.split
        if predictions.benchmark not in (None, name):
            raise InputError(f"{predictions.name} holds predictions for {predictions.benchmark}, not {name}.")
        known = {item.id for item in load_benchmark(name, split).items}
        if unknown := [item_id for item_id in predictions.words if item_id not in known]:
            raise InputError(
                f"{predictions.name}: {len(unknown):,} of {len(predictions.words):,} ids are unknown in "
                f"{name} {split}, such as {unknown[0]!r}; its ids look like {self.benchmark.items[0].id!r}. "
                "Check the benchmark and the split."
            )

    def guesses(self, predictions: Predictions) -> Mapping[str, Sequence[str]]:
        """The words to score: as given, or lemmatised where the protocol wants that."""
        if predictions.lemmatised or not self.convention.lemmatise:
            return predictions.words
        words, count = predictions.words, self.convention.guesses
        return {item.id: _lemmas(item, words.get(item.id, ()), count) for item in self.benchmark.items}


def _lemmas(item: Item, words: Sequence[str], count: int) -> list[str]:
    """The first `count` distinct ones."""
    for_base_form = item.word.lower() == item.lemma.lower()
    lemmas: dict[str, None] = {}
    for word in words:
        lemmas[_lemma(word, item.pos, for_base_form)] = None
        if len(lemmas) == count:
            break
    return list(lemmas)


@lru_cache(maxsize=1 << 16)
def _lemma(word: str, pos: str | None, for_base_form: bool) -> str:
    """The likeliest lemma. For a target in its base form, "found" stays a lemma of its own."""
    lexicon, word = load_lexicon(), word.lower()
    options = [lexicon.lemma(entry) for entry in lexicon.analyse(word, pos)]
    return word if not options or (for_base_form and word in options) else options[0]
