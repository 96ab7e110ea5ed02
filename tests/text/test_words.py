import pytest

from wordswap.text.case import copy_case
from wordswap.text.words import count_words, word_spans


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "She didn’t buy second-hand in the U.K.",
            ["She", "didn’t", "buy", "second-hand", "in", "the", "U.K"],
        ),
        ("cafe\u0301s 寿司 🍣 हिन्दी", ["cafe\u0301s", "寿司", "हिन्दी"]),
        ("1,000 at 9:30, 'AT&T'--yes,no", ["1,000", "at", "9:30", "AT&T", "yes", "no"]),
        ("hy\u00adphen", ["hy\u00adphen"]),
        (" ... ", []),
    ],
)
def test_words(text, words):
    assert [text[start:end] for start, end in word_spans(text)] == words
    assert count_words(text) == len(words)


@pytest.mark.parametrize(
    ("model", "word", "expected"),
    [
        ("big", "large", "large"),
        ("Big", "very large", "Very large"),
        ("BIG", "large", "LARGE"),
        ("A", "one", "One"),
        ("Gave Up", "backed down", "Backed Down"),
        ("television", "TV", "TV"),
    ],
)
def test_copy_case(model, word, expected):
    assert copy_case(model, word) == expected
