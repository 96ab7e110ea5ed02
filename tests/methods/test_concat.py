import numpy as np
import pytest

from wordswap import Substituter
from wordswap.encoder.interface import Tokens
from wordswap.encoder.loading import load_encoder
from wordswap.lexicon import load_lexicon
from wordswap.methods.concat import LAYOUTS, ConCat
from wordswap.methods.interface import Passage, Preferences, Target
from wordswap.text.function_words import FUNCTION_WORDS

lexicon = load_lexicon()


def texts(substitutes):
    return [substitute.text for substitute in substitutes]


@pytest.mark.parametrize(
    ("layout", "sequence"),
    [
        ("masked-second", "<s> a big dog </s> </s> a [<mask>] dog </s>"),
        ("masked-first", "<s> a [<mask>] dog </s> </s> a big dog </s>"),
        ("masked-only", "<s> a [<mask>] dog </s>"),
        ("unmasked-only", "<s> a [big] dog </s>"),
    ],
)
def test_a_layout_reads_the_sequence_that_the_paper_describes(layout, sequence):
    encoder = load_encoder()
    words = encoder.tokenizer.whole_words
    known = {"<s>": 0, "</s>": 2, "<mask>": encoder.tokenizer.mask_id} | words
    tokens = sequence.split()
    wanted = [index for index, token in enumerate(tokens) if token.startswith("[")]
    [encoded] = encoder.encode([Tokens([known[token.strip("[]")] for token in tokens], wanted)])
    [[first, second]] = ConCat(encoder, layout).suggest([Target("a big dog", 2, 5)], 2, Preferences())
    [logits] = encoder.head(np.array([words[first.text], words[second.text]]))(encoded.head_states)
    assert np.log(first.score / second.score) == pytest.approx(logits[0] - logits[1], abs=1e-3)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_rank_and_suggest_agree_on_words_of_one_token(layout):
    swap, text = Substituter.load(method="concat", layout=layout), "They live in a very large house."
    suggested = texts(swap.suggest(text, "large", k=4))
    assert texts(swap.rank(text, "large", sorted(suggested))) == suggested


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Finally, we thank the reviewers.", "Finally", "Lastly"),
        ("  Huge crowds lined the route.", "Huge", "Massive"),
        ("Perhaps it will rain.", "Perhaps", "Maybe"),
    ],
)
def test_the_first_word_of_a_text_gets_its_synonyms(concat, text, word, expected):
    assert expected in texts(concat.suggest(text, word, k=3))


def test_scores_are_shares_that_do_not_depend_on_k(concat):
    fifty = concat.suggest("The crew repaired the hull.", "repaired", k=50)
    assert sum(substitute.score for substitute in fifty) == pytest.approx(1)
    assert concat.suggest("The crew repaired the hull.", "repaired", k=3) == fifty[:3]


def test_even_the_longest_list_is_clean(concat):
    found = concat.suggest("Prices will increase.", "increase", k=10**6)
    words, lemmas = set(texts(found)), {substitute.lemma for substitute in found}
    assert len(words) == len(lemmas) == len(found) > 5000
    assert words.isdisjoint(
        FUNCTION_WORDS | {"increased", "increasing", "decrease", "lessen", "paris", "ing"}
    )
    assert not any(map(lexicon.is_offensive, words))


@pytest.mark.parametrize(
    ("text", "word", "relation", "related"),
    [
        ("She parked the car outside.", "car", "synonyms", "automobile"),
        ("She walked her puppy.", "puppy", "hypernyms", "dog"),
        ("She walked her dog.", "dog", "hyponyms", "puppy"),
        ("She hurt her hand.", "hand", "meronyms", "finger"),
        ("She hurt her finger.", "finger", "holonyms", "hand"),
    ],
)
def test_a_relation_is_kept_unless_it_is_excluded(concat, text, word, relation, related):
    assert related in texts(concat.suggest(text, word, k=50))
    assert related not in texts(concat.suggest(text, word, k=50, exclude=[relation]))


def test_a_given_part_of_speech_rules_out_the_others(concat):
    text = "They were punished severely."
    assert "severe" in texts(concat.suggest(text, "severely", k=50))
    assert "severe" not in texts(concat.suggest(text, "severely", k=50, pos="ADV"))


def test_a_function_word_stays_if_it_is_a_synonym(concat):
    assert "outside" in texts(concat.suggest("We sat at an outdoor table.", "outdoor"))


def test_simpler_prefers_commoner_words(concat):
    def mean_zipf(**options):
        found = concat.suggest("The results were extraordinary.", "extraordinary", **options)
        return np.mean([lexicon.word_zipf(word) for word in texts(found)])

    assert mean_zipf(simpler=True) > mean_zipf()


def test_rank_tells_words_apart_by_their_later_tokens(concat):
    words = ["picked out", "picked soup", "picked out of the very long purple list"]
    ranked = concat.rank("She has selected two.", "selected", words[::-1])
    assert [substitute.lemma for substitute in ranked] == words


def test_rank_inflects_to_the_form_that_fits(concat):
    assert texts(concat.rank("She has selected two.", "selected", ["choose"])) == ["chosen"]
    assert texts(concat.rank("Yesterday she selected two.", "selected", ["chosen"])) == ["chose"]


def test_an_answer_does_not_depend_on_its_batch(concat):
    items = [("a big dog", "big"), ("The crew repaired the hull in a day.", "hull"), ("Go home now.", "home")]
    assert list(concat.suggest_many(items)) == [concat.suggest(*item) for item in items]


def test_the_window_is_bounded_in_tokens(concat):
    text = "🍣" * 390 + " a big dog " + "🍣" * 390
    assert concat.suggest(text, "big")
    assert len(concat.rank(text + " " + "寿" * 100, (len(text) + 1, len(text) + 101), ["司" * 100, "a"])) == 2


def test_each_span_gets_a_proposal():
    method = ConCat(load_encoder())
    passages = [Passage("a big dog", [(2, 5), (6, 9)]), Passage("none", []), Passage("a small cat", [(2, 7)])]
    proposals = method.propose(passages, Preferences())
    assert list(map(len, proposals)) == [2, 0, 1]
    [expected] = method.suggest([Target("a small cat", 2, 7)], 3, Preferences())
    assert proposals[2][0].candidates[:3] == expected


@pytest.mark.parametrize("model", ["distilroberta-base", "bert-base-cased"])
def test_other_models_default_to_concat(model):
    swap = Substituter.load(model=model)
    assert swap.settings.method == "concat"
    assert "chosen" in texts(swap.suggest("She has selected two of them.", "selected"))
    assert texts(swap.rank("She bought a cheap car.", "cheap", ["photosynthetic", "small"]))[0] == "small"
