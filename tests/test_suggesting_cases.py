"""Inputs that tools of this kind get wrong. Brackets mark the target."""

import unicodedata

import pytest

from wordswap import WordswapError
from wordswap.cli.targets import locate
from wordswap.lexicon import load_lexicon

lexicon = load_lexicon()


@pytest.fixture(params=["concat", "fast", "best"])
def swap(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["fast", "best"])
def trained(request):
    return request.getfixturevalue(request.param)


def suggest(swap, marked, **options):
    """The substitutes' texts, once the promises that hold for every list are checked."""
    text, (start, end), _ = locate(marked, None, None, None)
    found = swap.suggest(text, (start, end), **options)
    scores = [substitute.score for substitute in found]
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 for score in scores)
    for substitute in found:
        edit = substitute.edit
        assert edit.start <= start and edit.end == end and edit.old == text[edit.start : end]
        assert edit.new.endswith(substitute.text)
    words = [substitute.text for substitute in found]
    assert len({word.lower() for word in words} - {text[start:end].lower()}) == len(words)
    return words


def test_the_word_is_masked_and_not_the_same_letters_in_another(swap):
    words = suggest(swap, "Scatter the [cat] food.")
    assert words == [substitute.text for substitute in swap.suggest("Scatter the cat food.", "cat")]
    assert {"kitten", "pet", "feline", "kitty"} & set(words)
    assert "atter" not in words


def test_a_repeated_word_needs_its_span(swap):
    assert suggest(swap, "The party showed art and more [art].")
    with pytest.raises(WordswapError, match="17:20, 30:33"):
        swap.suggest("The party showed art and more art.", "art")


def test_first_and_last_words(swap):
    first, last = suggest(swap, "[Quickly] shut the door"), suggest(swap, "Quickly shut the [door]")
    assert {"Swiftly", "Promptly", "Rapidly"} & set(first)
    assert all(word == word.capitalize() for word in first)
    assert {"gate", "doorway", "entrance"} & set(last)
    assert all(word.islower() for word in last)


def test_capitals_are_kept(swap):
    words = suggest(swap, "[HUGE] news today.")
    assert {"BIG", "MASSIVE", "ENORMOUS"} & set(words)
    assert all(word.isupper() for word in words)


def test_whole_words_and_no_form_of_the_target(swap):
    words = suggest(swap, "The crew [repaired] the hull.", k=30)
    assert "fixed" in words[:5]
    assert all(lexicon.is_word(word) and word.isascii() and "#" not in word for word in words)
    assert not {"repair", "repairs", "repairing", "rep"} & set(words)


def test_the_participle_is_exact(swap):
    words = suggest(swap, "She has [selected] two.")
    assert "chosen" in words[:3]
    assert not {"chose", "choosed", "choose"} & set(words)


def test_every_substitute_takes_the_targets_form(trained):
    for text, word, tag in ("She has selected two.", "selected", "VBN"), ("Two kids ran off.", "kids", "NNS"):
        found = trained.suggest(text, word)
        assert [one.text for one in found] == [lexicon.inflect(one.lemma, tag) for one in found] != []


def test_no_opposites(swap):
    words = suggest(swap, "The soup was [delicious].", k=50)
    assert "tasty" in words[:5]
    assert not {"awful", "bland", "terrible", "disgusting", "horrible", "bad", "tasteless"} & set(words)


def test_nothing_offensive_unless_allowed(swap):
    for marked in "Tighten the [screw].", "This film is [crap].":
        assert not any(map(lexicon.is_offensive, suggest(swap, marked, k=50)))
    assert any(map(lexicon.is_offensive, suggest(swap, "This film is [crap].", k=50, allow_offensive=True)))


def test_special_tokens_are_ordinary_text(swap):
    assert "start" in suggest(swap, "Type <mask> or </s> to [begin].")[:3]


def test_a_rare_word_of_many_tokens_gets_real_words_or_none(swap):
    assert all(map(lexicon.is_word, suggest(swap, "Add [thiamine] daily.")))


def test_a_target_may_be_a_phrase(swap):
    assert {"quit", "surrendered"} & set(suggest(swap, "They [gave up] early."))


def test_candidates_of_several_tokens_are_scored_whole(trained):
    words = ["stingless", "stingy", "parsley", "parsimonious"]
    ranked = [substitute.lemma for substitute in trained.rank("a frugal landlord", "frugal", words)]
    assert sorted(ranked) == sorted(words)
    assert ranked.index("stingy") < ranked.index("stingless")
    assert ranked.index("parsimonious") < ranked.index("parsley")


def test_two_pairs_of_brackets_are_ambiguous():
    with pytest.raises(WordswapError, match=r"'\[1\]', '\[main\]'.*--word or --span"):
        locate("See [1] for the [main] result.", None, None, None)


def test_a_target_far_into_a_text(swap):
    filler = "The committee met again on the following day to talk. " * 300
    assert "fixed" in suggest(swap, f"{filler}The crew [repaired] the hull. {filler}")[:5]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_spans_count_characters_as_python_does(swap, form):
    text = unicodedata.normalize(form, "Café 🍣 is cheap")
    found = swap.suggest(text, "cheap")
    assert {"inexpensive", "affordable"} & {substitute.text for substitute in found}
    assert {(one.edit.start, one.edit.end) for one in found} == {(text.index("cheap"), len(text))}


@pytest.mark.parametrize(
    ("text", "target", "k", "message"),
    [
        ("", "word", 5, "empty"),
        ("a big dog", (5, 50), 5, "outside the text"),
        ("a big dog", "big", 0, "k must be"),
        ("a big dog!", "!", 5, "not a word"),
        ("a big dog!", (9, 10), 5, "not a word"),
    ],
)
def test_bad_input_is_one_clear_error(swap, text, target, k, message):
    with pytest.raises(WordswapError, match=message) as caught:
        swap.suggest(text, target, k)
    assert "\n" not in str(caught.value)
