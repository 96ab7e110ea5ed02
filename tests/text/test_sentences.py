from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from wordswap.text.sentences import passage_bounds, sentence_starts
from wordswap.text.windows import CHARACTERS_A_SIDE, window_around

SENTENCE = "The crew repaired the old hull today. "


def test_sentences_end_at_stops_but_not_at_abbreviations_or_wrapped_lines():
    sentences = ['Dr. Lee of the U.S. Navy said "go." ', "We\nwent! ", "i didn't. ", "Title\n\n", "End. "]
    text = "".join(sentences)
    assert [text[a:b] for a, b in pairwise([*sentence_starts(text), len(text)])] == sentences


@settings(derandomize=True)
@given(st.sets(st.integers(0, 999)), st.integers(1, 1000))
def test_passages_cover_the_words_and_are_never_long(sentences, words):
    bounds = passage_bounds(sorted(s for s in sentences if s < words), words, 60)
    assert [i for lo, hi in bounds for i in range(lo, hi)] == list(range(words))
    assert all(0 < hi - lo <= 90 for lo, hi in bounds)


def test_passages_end_with_sentences():
    assert all(lo % 7 == 0 for lo, _ in passage_bounds(range(0, 700, 7), 700, 60))


def test_a_short_text_is_its_own_window():
    assert window_around(SENTENCE * 6, 4, 8) == (0, len(SENTENCE) * 6)


def test_a_window_in_a_long_text_holds_whole_sentences():
    text = SENTENCE * 1000
    start = 500 * len(SENTENCE) + SENTENCE.index("old")
    lo, hi = window_around(text, start, start + 3)
    assert text[lo:hi] == (SENTENCE * 6).rstrip()


@settings(derandomize=True)
@given(
    st.text("ab .\n寿", max_size=30), st.integers(0, 100), st.text("ab .\n", max_size=30), st.integers(0, 100)
)
def test_a_window_holds_its_target_and_is_bounded(before, m, after, n):
    start = len(before) * m
    lo, hi = window_around(before * m + "cat" + after * n, start, start + 3)
    assert max(0, start - CHARACTERS_A_SIDE) <= lo <= start
    assert start + 3 <= hi <= start + 3 + min(CHARACTERS_A_SIDE, len(after) * n)
