"""The texts and targets that the timings run on."""

import random
from collections.abc import Iterator
from itertools import cycle

from fidelity import descriptions

from wordswap.evaluation.benchmarks import load_benchmark
from wordswap.evaluation.sources import fetch

Target = tuple[str, int, int]

SENTENCE = (
    "After several months of careful planning, the committee selected two young architects "
    "to design a new library on the northern edge of the old town."
)
SENTENCE_TARGET = (SENTENCE, SENTENCE.index("selected"), SENTENCE.index(" two"))


def news() -> Iterator[str]:
    """AG News test descriptions, in a fixed random order."""
    return iter(descriptions("test", 7600))


def tweets() -> Iterator[str]:
    """Web sentences of a tweet's length, from UD EWT. Real tweets may not be passed on."""
    lines = fetch("ud_ewt/en_ewt-ud-test.conllu").read_text("utf-8").splitlines()
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    random.Random(0).shuffle(texts)
    return cycle(text for text in texts if 40 <= len(text) <= 140)


def targets() -> list[Target]:
    """LS07 test targets in a fixed random order: those that concat-ls can find by their spelling."""
    found = [
        (item.text, item.start, item.end)
        for item in load_benchmark("ls07", "test").items
        if item.text.count(item.word) == 1 and item.word in item.text.split()
    ]
    random.Random(0).shuffle(found)
    return found


def take_words(texts: Iterator[str], words: int) -> list[str]:
    """The next texts, until they hold this many words."""
    taken = []
    while words > 0:
        taken.append(next(texts))
        words -= len(taken[-1].split())
    return taken
