"""Benchmark items as the studies use them: which split, and the sentences that the gold makes."""

from collections.abc import Sequence

from wordswap.errors import InputError
from wordswap.evaluation.benchmarks import Benchmark, Item, load_benchmark
from wordswap.lexicon import TAG_POS, load_lexicon
from wordswap.results import Substitute
from wordswap.settings import TRAINED_METHODS, Settings, check_choice
from wordswap.text.case import copy_case
from wordswap.text.edits import apply_edits, make_edit

BENCHMARKS = ("ls07", "coinco", "swords")
PROPER_NAME = "pn"
"""What LS07's annotators wrote for a target that is part of a name."""


def open_benchmark(name: str, settings: Settings) -> Benchmark:
    """`name` is such as "ls07:trial", or "ls07" for the test split."""
    name, _, split = name.partition(":")
    check_choice("benchmark", name, BENCHMARKS)
    benchmark, method = load_benchmark(name, split or "test"), settings.method
    if method in TRAINED_METHODS and benchmark.has_training_targets:
        raise InputError(f"'{method}' was trained on targets of {name}:{split}. Use {name}:test.")
    return benchmark


def full_name(benchmark: Benchmark) -> str:
    return f"{benchmark.name}:{benchmark.split}"


def method_sentences(item: Item, substitutes: Sequence[Substitute]) -> list[str]:
    return [apply_edits(item.text, [substitute.edit]) for substitute in substitutes]


def gold_sentences(item: Item) -> list[str]:
    """The text with each gold substitute in it as written, which is as a lemma. Most votes first."""
    return [item.text[: item.start] + word + item.text[item.end :] for word in _gold(item)]


def inflected_gold_sentences(item: Item) -> list[str]:
    """The same with the target's inflection, case and article, as a method's substitutes have them."""
    lexicon, target = load_lexicon(), item.word.lower()
    tags = [tag for tag, pos in TAG_POS.items() if pos == item.pos]
    tag = next((tag for tag in tags if lexicon.inflect(item.lemma, tag).lower() == target), tags[0])
    words = [copy_case(item.word, lexicon.inflect(word, tag)) for word in _gold(item)]
    return [apply_edits(item.text, [make_edit(item.text, item.start, item.end, word, 1)]) for word in words]


def _gold(item: Item) -> list[str]:
    return [word for word in item.gold if word != PROPER_NAME]
