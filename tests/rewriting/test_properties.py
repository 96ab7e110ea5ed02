from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordswap.text.words import count_words, word_spans

WORDS = "the a an A An big old enormous dog quickly repaired soup was not gave up it Rose didn’t U.K. 寿司"
MARKS = '. , " ( _ ` \r\n \u00a0 \u0301 \ud83c <mask> </s> <b> {x} #39;'
PIECES = [*WORDS.split(), *MARKS.split(" "), "an enormous dog", "a big house", "the crew repaired the hull"]
pieces = st.one_of(st.sampled_from(PIECES), st.sampled_from(PIECES), st.text(max_size=6))
texts = st.lists(st.tuples(pieces, st.sampled_from([" ", " ", " ", ""])), max_size=16).map(
    lambda pairs: "".join(piece + gap for piece, gap in pairs)
)
options = st.fixed_dictionaries(
    {"rate": st.sampled_from([0.3, 1]), "seed": st.integers()},
    optional={"protect": st.just(()), "min_score": st.just(0)},
)


@st.composite
def items(draw):
    text = draw(texts)
    offsets = st.integers(0, len(text))
    return text, draw(st.lists(st.tuples(offsets, offsets).map(sorted).map(tuple), max_size=2))


def check(rewrite, text, keep_spans, rate):
    assert rewrite.original == text
    for edit in reversed(rewrite.edits):
        assert text[edit.start : edit.end] == edit.old != edit.new
        assert edit.end in {end for _, end in word_spans(rewrite.original)}
        text = text[: edit.start] + edit.new + text[edit.end :]
    assert text == rewrite.text
    assert len(rewrite.edits) <= rate * count_words(rewrite.original) + 1
    assert all(first.end <= second.start for first, second in pairwise(rewrite.edits))
    for start, end in keep_spans:
        assert all(max(start, edit.start) >= min(end, edit.end) for edit in rewrite.edits)
        assert rewrite.text[slice(*rewrite.map_span(start, end))] == rewrite.original[start:end]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(items(), options)
def test_edits_are_sound_when_every_word_has_a_substitute(scripted, item, options):
    text, keep_spans = item
    for rewrite in scripted().variants(text, 3, keep_spans, **options):
        check(rewrite, text, keep_spans, options["rate"])


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.lists(items(), min_size=2, max_size=3), options)
def test_edits_are_sound_and_a_batch_equals_its_rows(swap, batch, options):
    rewrites = list(swap.rewrite_many(batch, **options))
    assert rewrites == [swap.rewrite(text, keep_spans=spans, **options) for text, spans in batch]
    for rewrite, item in zip(rewrites, batch, strict=True):
        check(rewrite, *item, options["rate"])


@pytest.mark.parametrize("strategy", [texts, st.text()])
@settings(derandomize=True, deadline=None, max_examples=50)
@given(data=st.data())
def test_rate_zero_is_the_identity(best, strategy, data):
    text = data.draw(strategy)
    rewrite = best.rewrite(text, rate=0)
    assert (rewrite.text, rewrite.edits) == (text, ())
