import pytest

from wordswap.text.articles import article_for
from wordswap.text.edits import apply_edits, make_edit

AN = """apple honest honourable hour heir herb FBI MRI SUV 8 80th 11 18,000 1800s x-ray unusual uninformed
unimportant unidentified umbrella onerous urgent upset utter usher élite ENORMOUS HONEST UGLY UNUSUAL F"""
A = """dog useful usual one-off once European ewe unit unique unanimous universal utility urine ubiquitous
U-turn UN US UK NATO HUGE FAST SMALL STRONG FLY USEFUL 1 110 7 herbivore historic xylophone year"""


@pytest.mark.parametrize(("article", "words"), [("an", AN), ("a", A)])
def test_the_article_follows_the_sound(article, words):
    assert [word for word in words.split() if article_for(word) != article] == []


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("an enormous dog", "enormous", "huge", "a huge dog"),
        ("A  huge dog", "huge", "enormous", "An  enormous dog"),
        ("It is a\u00a0fair deal", "fair", "honest", "It is an\u00a0honest deal"),
        ('It was a "huge" win', "huge", "enormous", 'It was an "enormous" win'),
        ("It was an (easy) win", "easy", "simple", "It was a (simple) win"),
        ("WHAT A HUGE WIN", "HUGE", "ENORMOUS", "WHAT AN ENORMOUS WIN"),
        ("AN EASY WIN", "EASY", "SIMPLE", "A SIMPLE WIN"),
        ("Making A Big Mistake", "Big", "Enormous", "Making An Enormous Mistake"),
        ("He said: A big win.", "big", "enormous", "He said: An enormous win."),
        ("We plan a trip", "trip", "outing", "We plan an outing"),
        ("vitamin A deficiency", "deficiency", "insufficiency", "vitamin A insufficiency"),
        ("vitamin a deficiency", "deficiency", "insufficiency", "vitamin a insufficiency"),
        ("Plan A failed", "failed", "ended", "Plan A ended"),
        ("the Q&A session", "session", "event", "the Q&A event"),
        ("a banana split", "split", "ice", "a banana ice"),
    ],
)
def test_an_edit_takes_in_the_article_that_must_change(text, old, new, expected):
    start = text.index(old)
    edit = make_edit(text, start, start + len(old), new, 0.5)
    assert apply_edits(text, [edit]) == expected
    assert text[edit.start : edit.end] == edit.old


def test_an_article_that_agrees_is_left_out_of_the_edit():
    assert make_edit("a big dog", 2, 5, "large", 0.5).old == "big"
