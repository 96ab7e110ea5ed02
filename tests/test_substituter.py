import subprocess
import sys

import pytest

from wordswap import Substituter, WordswapError
from wordswap.parallel import batched, map_batches
from wordswap.targets import find_target


@pytest.mark.parametrize(
    ("text", "target", "span"),
    [
        ("Scatter the cat food.", "cat", (12, 15)),
        ("Art is art.", "art", (7, 10)),
        ("Art matters.", "art", (0, 3)),
        ("A well-known well.", "well", (13, 17)),
        ("They gave\n up.", "gave up", (5, 13)),
        ("A cafe\u0301 nearby.", "caf\u00e9", (2, 7)),
        ("It was delicious. ", (6, 18), (7, 16)),
    ],
)
def test_a_target_is_found(text, target, span):
    assert find_target(text, target)[1:3] == span


@pytest.mark.parametrize(
    ("text", "target", "message"),
    [
        ("A cat.", "dog", "not in the text"),
        ("A cat.", (2, 99), "outside the text"),
        ("A cat.", (1.5, 3), "a word or a"),
        (None, "cat", "must be a string"),
        ("x" * 200, (0, 200), "at most 100"),
    ],
)
def test_a_bad_target_is_one_clear_error(text, target, message):
    with pytest.raises(WordswapError, match=message):
        find_target(text, target)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "quick"}, "choose from best, fast"),
        ({"precision": "int4"}, "choose from int8"),
        ({"threads": 0}, "threads must be"),
        ({"method": "fast", "layout": "masked-first"}, "setting of the method 'concat'"),
        ({"method": "dropout", "precision": "int8"}, "float32 only"),
    ],
)
def test_bad_settings_are_refused_before_loading(settings, message):
    with pytest.raises(WordswapError, match=message):
        Substituter.load(**settings)


def test_one_text_is_not_taken_for_many(fast):
    with pytest.raises(WordswapError, match="in a list"):
        fast.rewrite_many("One text.")


@pytest.mark.parametrize("threads", [1, 3])
def test_batches_come_back_in_order_and_lazily(threads):
    source = iter(range(10_000))
    results = map_batches(lambda batch: [-number for number in batch], batched(source, 4), threads)
    assert [next(results) for _ in range(10)] == [-number for number in range(10)]
    assert next(source) < 100


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, wordswap; sys.exit('numpy' in sys.modules or 'onnxruntime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
