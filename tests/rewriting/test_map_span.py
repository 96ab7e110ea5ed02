import pytest

from wordswap import Edit, Rewrite, WordswapError

REWRITE = Rewrite(
    "Big firms hired an enormous team",
    "Large firms hired a huge crew",
    (
        Edit(0, 3, "Big", "Large", 1),
        Edit(16, 27, "an enormous", "a huge", 1),
        Edit(28, 32, "team", "crew", 1),
    ),
)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Big", "Large"),
        (" firms hired ", " firms hired "),
        ("ig fi", "Large fi"),
        ("enormous team", "huge crew"),
        ("hired an", "hired a"),
        ("norm", "huge"),
        (REWRITE.original, REWRITE.text),
    ],
)
def test_a_span_covers_the_same_words(old, new):
    start = REWRITE.original.index(old)
    assert REWRITE.text[slice(*REWRITE.map_span(start, start + len(old)))] == new


def test_an_empty_span_stays_empty():
    assert [REWRITE.map_span(at, at) for at in (0, 3, 32)] == [(0, 0), (5, 5), (29, 29)]


@pytest.mark.parametrize("span", [(-1, 2), (5, 4), (0, 33)])
def test_a_span_outside_the_text_is_refused(span):
    with pytest.raises(WordswapError, match="does not lie"):
        REWRITE.map_span(*span)
