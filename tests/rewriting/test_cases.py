"""Inputs that rewriting tools get wrong, with the real model."""

import itertools
import multiprocessing
import random
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pytest

from wordswap.text.articles import article_for
from wordswap.text.words import count_words

ROWS = [
    "The company said that it would buy a smaller rival to boost its sales.",
    "We had a wonderful meal, and the staff were friendly and helpful.",
    "Officials began a lengthy investigation after the huge blaze destroyed several homes.",
    "I think the movie was awful, but my friends seemed to enjoy the final scene.",
    "Please tell me quickly if you need help with this difficult task.",
]


def changed(swap, text, **options):
    """The words that change when nothing but protection holds them back."""
    return {edit.old.split()[-1] for edit in swap.rewrite(text, rate=1, min_score=0, **options).edits}


def test_nothing_changes_outside_the_edits(swap):
    text = "A  big\t(red)\u00a0box.\r\n"
    rewritten = swap.rewrite(text, rate=1, min_score=0).text
    assert rewritten != text
    assert re.fullmatch("An?  [a-z -]+\t\\(red\\)\u00a0[a-z -]+\\.\r\n", rewritten)
    assert swap.rewrite(text, rate=0).text == text


def test_other_scripts_and_languages_are_untouched(swap):
    assert {"cheap"} <= changed(swap, "Order 寿司 at the cheap café 🍣") <= {"Order", "cheap"}
    for text in [
        "寿司を食べました。🍣",
        "Le pain est sur la table.",
        "Die Katze war alt.",
        "Mi hijo come pan.",
    ]:
        assert changed(swap, text) == set()


def test_no_half_of_a_word_is_replaced(swap):
    assert changed(swap, "She didn’t buy second-hand tools in the U.K.") == {"buy", "tools"}


def test_the_article_follows_the_sound(swap):
    for variant in swap.variants("an enormous dog", 8, rate=1, min_score=0):
        article, word, *_ = variant.text.split()
        assert article == article_for(word)


def test_the_article_does_not_hold_back_a_substitute(gated):
    assert "a huge dog" in [
        variant.text for variant in gated.variants("an enormous dog", 8, rate=1, keep="dog")
    ]


@pytest.mark.parametrize("text", ["They gave up and looked after it.", "They gave it up."])
def test_a_phrasal_verb_is_left_whole(swap, text):
    assert changed(swap, text) == set()


def test_names_and_dates_stay(swap):
    assert changed(swap, "Rose Baker joined Apple in May.") == {"joined"}


def test_a_headline_is_rewritten_but_not_its_names(gated):
    words = changed(gated, "Microsoft Unveils a Cheaper Version of Its Popular Software")
    assert words
    assert "Microsoft" not in words


def test_negation_and_sentiment_hold(swap):
    for variant in swap.variants("The soup was delicious, not salty.", 5, rate=1):
        assert ", not " in variant.text
        assert not re.search(
            "awful|bland|bad|terrible|disgusting|horrible|tasteless", variant.text.split(",")[0]
        )


def test_placeholders_codes_and_kept_phrases_are_intact(swap):
    assert changed(swap, "Hi {name}, your credit limit on AB-12/7 rose.", keep=["credit limit"]) <= {"rose"}


def test_markup_and_code_are_intact(swap):
    words = changed(swap, 'Read <a href="big/file">this</a> or run `make clean`.')
    assert {"run"} <= words <= {"Read", "run"}


def test_a_span_still_covers_its_name(swap):
    rewrite = swap.rewrite("A big firm hired Ada Okoye.", rate=1, min_score=0, keep_spans=[(17, 26)])
    assert rewrite.edits
    assert rewrite.text[slice(*rewrite.map_span(17, 26))] == "Ada Okoye"


def test_no_sibling_changes_a_fact(swap):
    assert changed(swap, "We walked six miles on Friday morning.") == {"walked"}
    assert changed(swap, "My aunt drove north in her green truck.") == {"drove", "truck"}


def test_a_rewrite_repeats_no_word(swap):
    for variant in swap.variants("a large and big house", 10, rate=1, min_score=0):
        words = variant.text.split()
        assert len(set(words)) == len(words)


def test_a_long_text_is_whole_and_evenly_rewritten(fast):
    text = " ".join(random.Random(0).choices(ROWS, k=235))
    rewrite = fast.rewrite(text, rate=0.2)
    assert count_words(text) > 3000
    assert rewrite.text.count(".") == 235
    rates = np.bincount([3 * edit.start // len(text) for edit in rewrite.edits]) / (count_words(text) / 3)
    assert 0.1 < rates.min() <= rates.max() < min(0.22, rates.min() + 0.04)


def test_short_rows_reach_the_rate_on_average(fast):
    nouns = "movie film meal hotel story trip show task book job"
    adjectives = "great awful wonderful terrible excellent fantastic boring amazing horrible superb"
    rows = itertools.product(
        ["The", "This", "That", "Our", "Their"], nouns.split(), ["was", "is"], adjectives.split()
    )
    edits = sum(len(rewrite.edits) for rewrite in fast.rewrite_many(map(" ".join, rows), rate=0.1))
    assert 0.08 < edits / 4000 < 0.115


def test_variants_of_a_short_text_are_distinct_and_fall_short(swap):
    variants = swap.variants("Nice work.", 20)
    assert 1 <= len({variant.text for variant in variants}) == len(variants) < 20
    assert variants[0] == swap.rewrite("Nice work.")


def test_the_output_depends_on_the_text_and_the_seed_alone(swap):
    python_state, numpy_state = random.getstate(), np.random.get_state()[1].copy()
    rewrites = list(swap.rewrite_many(ROWS, rate=0.2, seed=7))
    padded = [*ROWS[:2:-1], *[""] * 40, *ROWS[2::-1]]
    assert [r for r in swap.rewrite_many(padded, rate=0.2, seed=7) if r.text] == rewrites[::-1]
    assert swap.rewrite(ROWS[2], rate=0.2, seed=7) == rewrites[2]
    assert list(swap.rewrite_many(ROWS, rate=0.2, seed=8)) != rewrites
    assert random.getstate() == python_state
    assert (np.random.get_state()[1] == numpy_state).all()


def test_a_spawned_worker_with_another_hash_seed_gives_the_same_rows(best, fast, concat, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "12345")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for swap in (best, fast, concat):
            variants = partial(swap.variants, n=2, rate=0.2, seed=3)
            assert list(pool.map(variants, ROWS[:3])) == list(map(variants, ROWS[:3]))
