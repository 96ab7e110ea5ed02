import itertools

import numpy as np
import pytest

from wordswap import WordswapError
from wordswap.rewriting.draft import PASSAGE_BYTES
from wordswap.rewriting.options import RewriteOptions
from wordswap.rewriting.rewriter import MAX_CHARACTERS
from wordswap.text.words import count_words

SENTENCE = "The tired crew repaired the damaged hull and the captain praised their effort. "
KINDS = [{}, {"default_min_score": 0}, {"has_tagger": False, "default_min_score": 0}]


@pytest.mark.parametrize(
    ("text", "answers", "options", "expected"),
    [
        ("an enormous dog", {"enormous": {"huge": 0.9}}, {}, "a huge dog"),
        ("an enormous dog", {"enormous": {"huge": 0.9, "immense": 0.8}}, {"keep": "an"}, "an immense dog"),
        ("an enormous dog", {"enormous": {"huge": 0.9}}, {"keep_spans": [(0, 2)]}, "an enormous dog"),
        ("an <b>odd</b> dog", {"odd": {"weird": 0.9, "unusual": 0.8}}, {}, "an <b>unusual</b> dog"),
        ("an odd dog", {"an": {"the": 1}, "odd": {"weird": 0.6}}, {"protect": ()}, "the weird dog"),
        ("an odd dog", {"an": {"the": 0.6}, "odd": {"weird": 1}}, {"protect": ()}, "a weird dog"),
        ("it is large and big", {"large": {"big": 0.9, "roomy": 0.6}}, {}, "it is roomy and big"),
        ("it is vast and big", {"vast": {"huge": 1}, "big": {"huge": 0.7}}, {}, "it is huge and big"),
        ("it is cheap", {"cheap": {"not dear": 0.9, "Dollar": 0.9, "red": 0.9}}, {}, "it is cheap"),
        ("we quit it", {"quit": {"gave up": 0.9, "dropped": 0.8}}, {}, "we dropped it"),
        ("we quit", {"quit": {"gave up": 0.9, "stopped": 0.8}}, {}, "we gave up"),
        ("we quit", {"quit": {"gave up": 0.9, "stopped": 0.8}}, {"single_words": True}, "we stopped"),
        ("we quit", {"quit": {"stopped": 0.4}}, {}, "we quit"),
        ("we quit", {"quit": {"stopped": 0.4}}, {"min_score": 0.3}, "we stopped"),
    ],
)
def test_a_substitute_must_fit(scripted, text, answers, options, expected):
    assert scripted(answers).rewrite(text, rate=1, temperature=0, **options).text == expected


def test_safer_words_go_first_and_at_random_among_them(scripted):
    method = scripted({"crew": {"team": 0.95}, "hull": {"shell": 0.94}, "effort": {"toil": 0.55}})
    chosen = {method.rewrite(SENTENCE, rate=1 / 13, seed=seed).edits[0].old for seed in range(30)}
    assert chosen == {"crew", "hull"}


def test_temperature_widens_the_choice_of_substitute(scripted):
    method = scripted({"quit": {"stopped": 0.9, "resigned": 0.7}})

    def share_of_second(temperature):
        rewrites = [method.rewrite("we quit", rate=1, seed=s, temperature=temperature) for s in range(200)]
        return sum(rewrite.text == "we resigned" for rewrite in rewrites) / 200

    assert 0 == share_of_second(0) == share_of_second(1e-9) < share_of_second(0.1) < share_of_second(1) < 0.55


@pytest.mark.parametrize("kind", KINDS)
def test_neighbours_change_only_when_nothing_else_can(scripted, kind):
    for seed in range(20):
        edits = scripted(**kind).rewrite(SENTENCE, rate=4 / 13, seed=seed).edits
        assert len(edits) == 4
        assert all(second.start - first.end > 1 for first, second in itertools.pairwise(edits))


@pytest.mark.parametrize("kind", KINDS)
def test_a_long_text_gets_its_exact_share_evenly(scripted, kind):
    text = SENTENCE * 230
    edits = scripted(**kind).rewrite(text, rate=0.2).edits
    assert len(edits) == count_words(text) // 5
    thirds = np.bincount([3 * edit.start // len(text) for edit in edits])
    assert thirds.max() - thirds.min() <= 8


@pytest.mark.parametrize("kind", KINDS)
def test_the_rest_of_a_text_makes_up_for_a_protected_stretch(scripted, kind):
    text = f"```{SENTENCE * 20}``` {SENTENCE * 20}"
    assert len(scripted(**kind).rewrite(text, rate=0.1).edits) == count_words(text) // 10


def test_the_method_is_asked_only_what_is_needed(scripted):
    method = scripted()
    method.rewrite(SENTENCE, rate=0)
    assert method.passages == []
    method.rewrite(SENTENCE, rate=0.1)
    assert method.asked == ["tired", "crew", "repaired", "damaged", "hull", "captain", "praised", "effort"]
    method = scripted(has_tagger=False, default_min_score=0)
    assert len(method.rewrite(SENTENCE * 10, rate=0.1).edits) == len(method.asked) == 13


def test_a_method_without_a_tagger_is_asked_again_after_a_shortfall(scripted):
    method = scripted({"hull": {"shell": 0.1}}, has_tagger=False, default_min_score=0)
    assert all(method.rewrite(SENTENCE, rate=1 / 13, seed=seed).edits for seed in range(10))


@pytest.mark.parametrize("junk", ["🍣" * 5000, "x" * 5000, "寿司 " * 500, " " * 5000, "http://a.b/c" * 500])
def test_passages_are_short_whatever_lies_between_the_words(scripted, junk):
    method = scripted()
    method.rewrite(f"{SENTENCE}{junk} {SENTENCE}", rate=1, protect="function_words")
    assert method.asked.count("hull") == 2
    assert max(len(passage.text.encode()) for passage in method.passages) <= PASSAGE_BYTES


@pytest.mark.parametrize("kind", KINDS)
def test_variants_are_distinct_and_start_with_the_plain_rewrite(scripted, kind):
    variants = scripted(**kind).variants(SENTENCE * 8, 6)
    assert len({variant.text for variant in variants}) == 6
    assert variants[0] == scripted(**kind).rewrite(SENTENCE * 8)


def test_variants_share_one_reading_of_the_text(scripted):
    method = scripted()
    assert len(method.variants(SENTENCE, 10, rate=0.2)) == 10
    assert len(method.passages) == 1


def test_further_variants_of_a_short_text_change_a_word(scripted):
    method = scripted({"work": {"job": 0.9, "effort": 0.6}})
    assert {v.text for v in method.variants("Nice work.", 20, rate=0.001)} == {
        "Nice work.",
        "Nice job.",
        "Nice effort.",
    }
    assert len(method.variants("Nice work.", 20, rate=0)) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_rates_give_nested_edits_that_equal_separate_rewrites(scripted, kind):
    rates, text = [0.3, 0, 0.1, 1], SENTENCE * 12
    [rewrites] = scripted(**kind).rewriter().at_rates([(text, ())], rates)
    assert rewrites == [scripted(**kind).rewrite(text, rate=rate) for rate in rates]
    assert (
        set()
        == set(rewrites[1].edits)
        < set(rewrites[2].edits)
        < set(rewrites[0].edits)
        < set(rewrites[3].edits)
    )


@pytest.mark.parametrize("threads", [1, 3])
def test_an_endless_stream_is_read_lazily_and_answered_in_order(scripted, threads):
    numbers = itertools.count()
    items = ((f"{SENTENCE * (number % 9)}{number}", ()) for number in numbers)
    rewrites = itertools.islice(scripted().rewriter(threads).variants(items, 1), 200)
    assert [int(first.text.split()[-1]) for [first] in rewrites] == list(range(200))
    assert next(numbers) < 500


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rate": 10}, "rate must be a number from 0 to 1"),
        ({"rate": float("nan")}, "rate must be"),
        ({"rate": "0.1"}, "rate must be"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"min_score": -1}, "min_score must be"),
        ({"temperature": -1}, "temperature must be a number of 0 or more"),
        ({"keep": [1]}, "keep takes a list of strings"),
        ({"keep_patterns": "("}, "not a regular expression"),
        ({"protect": ["nmes"]}, "Choose from: names"),
        ({"keep_spans": [(0, 99)]}, "0:99 does not lie"),
        ({"keep_spans": (0, 2)}, "pairs"),
        ({"n": 0}, "n must be 1 or more"),
        ({"text": None}, "must be a string"),
        ({"text": "a" * (MAX_CHARACTERS + 1)}, "the limit is 2,000,000"),
    ],
)
def test_bad_input_gets_a_clear_error(scripted, options, message):
    with pytest.raises(WordswapError, match=message):
        scripted().variants(**{"text": "some text", "n": 1, **options})


def test_options_are_stored_in_one_form():
    given = RewriteOptions(rate=1, seed=np.int64(3), keep="a b", protect=iter(["Function-words", "names"]))
    assert given == RewriteOptions(rate=1.0, seed=3, keep=("a b",), protect=("names", "function_words"))
