import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordswap import Substituter, WordswapError
from wordswap.encoder.interface import Tokens
from wordswap.encoder.loading import load_encoder
from wordswap.evaluation import load_benchmark, score
from wordswap.lexicon import load_lexicon
from wordswap.methods.interface import Passage, Preferences
from wordswap.methods.onepass.reading import read
from wordswap.text.words import word_spans

TEXTS = [
    "The bank charged a steep fee for the late payment, and customers complained bitterly.",
    "Quickly stir the SAUCE until it thickens.",
    "Add thiamine daily.",
    "A pale moon hung over the silent marsh, and something stirred in the reeds. " * 6,
    "Café 🍣 is cheap",
]
TARGETS = [(text, span) for text in TEXTS for span in word_spans(text)[:14]]


@pytest.fixture(params=["fast", "best"])
def swap(request):
    return request.getfixturevalue(request.param)


def words(substitutes):
    return [substitute.text for substitute in substitutes]


@pytest.mark.parametrize("method", ["fast", "best"])
@settings(max_examples=4, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(TARGETS), min_size=2, max_size=12))
def test_a_target_gives_the_same_words_and_scores_in_any_batch(method, targets):
    swap = Substituter.load(method)
    assert list(swap.suggest_many(targets, 20)) == [swap.suggest(*target, 20) for target in targets]


def test_batches_on_worker_threads_equal_single_calls(swap):
    assert list(swap.suggest_many(TARGETS))[::5] == [swap.suggest(*target) for target in TARGETS[::5]]


def test_a_short_list_is_the_start_of_a_long_one(swap):
    long = swap.suggest(TEXTS[0], "steep", 50)
    assert len(long) == 50
    assert long[:3] == swap.suggest(TEXTS[0], "steep", 3)
    scores = [substitute.score for substitute in long]
    assert scores == sorted(scores, reverse=True)
    assert 0 < scores[-1] < scores[0] < 1


def test_probes_do_not_disturb_the_text():
    encoder = load_encoder(precision="float32")
    text = "The crew repaired the hull."
    reading = read(encoder, [Passage(text, [(4, 8), (9, 17)])], keep_cache=False)
    [scene] = reading.scenes
    [plain] = encoder.encode([Tokens(scene.ids, [start for start, _ in scene.ranges])])
    np.testing.assert_allclose(reading.layers[:, 0], plain.layers, atol=1e-3)


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("They sat on the bank of the river.", "bank", "shore"),
        ("He is a bright student.", "bright", "smart"),
        ("The room was bright and airy.", "bright", "light"),
        ("She runs a small hotel.", "runs", "operates"),
    ],
)
def test_the_context_picks_the_sense(swap, text, word, expected):
    assert expected in words(swap.suggest(text, word, 5))


@pytest.mark.parametrize(
    ("text", "word", "wrong"),
    [
        ("The bank charged a steep fee.", "charged", "paid"),
        ("She teaches French at the college.", "teaches", "learns"),
        ("The colour has faded.", "colour", "color"),
        ("We must organise the files.", "organise", "organize"),
        ("Early readers do better at school.", "better", "more good"),
    ],
)
def test_no_converse_respelling_or_false_comparative(swap, text, word, wrong):
    found = words(swap.suggest(text, word, 50))
    assert found
    assert wrong not in found


@pytest.mark.parametrize("word", ["if", "the", "not", "1950"])
def test_function_words_and_numbers_get_no_junk(swap, word):
    assert swap.suggest("Tell me if the house was not built in 1950.", word) == []


def test_an_unlisted_phrase_takes_the_form_of_its_head_and_none_of_its_words(swap):
    found = swap.suggest("He ran quickly away from it.", "ran quickly")
    assert all(load_lexicon().inflect(one.lemma, "VBD") == one.text for one in found)
    assert len(found) == 10
    assert not {"ran", "quickly"} & set(words(found))


def test_a_given_part_of_speech_is_followed(swap):
    lexicon = load_lexicon()
    for pos in ("NOUN", "VERB"):
        found = swap.suggest("Time flies.", "flies", pos=pos)
        assert len(found) == 10
        assert all(lexicon.entry(substitute.lemma, pos) is not None for substitute in found)


def test_excluded_relations_are_left_out(swap):
    text = "They bought a new car."
    assert "automobile" in words(swap.suggest(text, "car"))
    assert "automobile" not in words(swap.suggest(text, "car", 50, exclude=["synonyms"]))


def test_simpler_prefers_commoner_words(swap):
    targets = [
        ("They will commence work.", "commence"),
        ("An arduous task.", "arduous"),
        (TEXTS[0], "bitterly"),
    ]

    def commonness(simpler):
        lists = swap.suggest_many(targets, 5, simpler=simpler)
        return np.mean([load_lexicon().word_zipf(found.lemma) for own in lists for found in own])

    assert commonness(True) > commonness(False) + 0.1


def test_rank_inflects_only_what_can_be_inflected(swap):
    ranked = swap.rank("She has selected two.", "selected", ["xqzt", "cherry-pick", "in readiness", "choose"])
    assert ranked[0].text == "chosen"
    assert set(words(ranked)) == {"chosen", "cherry-picked", "in readiness", "xqzt"}


def test_a_rank_score_does_not_depend_on_the_other_candidates(best):
    [alone] = best.rank("a frugal landlord", "frugal", ["thrifty"])
    among = best.rank("a frugal landlord", "frugal", ["green", "thrifty", "thrifty", "parsimonious"])
    assert among[0].score == pytest.approx(alone.score, abs=0.03)
    assert [found.text for found in among] == ["thrifty", "thrifty", "parsimonious", "green"]


def test_a_target_among_many_tokens_fits_the_model(swap):
    text = "🍣" * 390 + " a big house " + "寿" * 390
    assert "large" in words(swap.suggest(text, "big"))


def test_the_gate_trusts_a_synonym_and_not_a_sibling(swap):
    text = "The company hired more nurses in the morning."
    [[company, nurses, morning]] = swap._method.propose(
        [Passage(text, [(4, 11), (23, 29), (37, 44)])], Preferences()
    )
    assert company.candidates[0].text == "firm"
    assert company.candidates[0].score > swap._method.default_min_score
    assert max(candidate.score for candidate in nurses.candidates + morning.candidates) < 0.5


@pytest.mark.parametrize(
    ("word", "substitute", "fits", "fails"),
    [
        ("runs", "operates", "She runs a chain of hotels.", "She runs five miles before work."),
        ("raise", "increase", "The bank will raise its rates.", "They moved north to raise their children."),
        ("fired", "dismissed", "The board fired its chairman.", "The soldiers fired their rifles."),
    ],
)
def test_the_gate_tells_a_words_senses_apart(swap, word, substitute, fits, fails):
    def chance(text):
        start = text.index(word)
        [[proposal]] = swap._method.propose([Passage(text, [(start, start + len(word))])], Preferences())
        return {found.text: found.score for found in proposal.candidates}.get(substitute, 0)

    assert chance(fits) > 0.6
    assert chance(fails) < 0.3


def test_best_is_the_default_for_roberta_base_alone():
    assert Substituter.load().settings.method == "best"
    with pytest.raises(WordswapError, match="trained for roberta-base"):
        Substituter.load("best", model="distilroberta-base")


def test_accuracy_and_calibration_on_swords_dev(swap, data_dir):
    benchmark = load_benchmark("swords", "dev").sample(150)
    lists = list(swap.suggest_many((item.text, (item.start, item.end), item.pos) for item in benchmark.items))
    pairs = list(zip(benchmark.items, lists, strict=True))
    assert (
        score(benchmark, {item.id: [found.lemma for found in own] for item, own in pairs})["strict_c_f@10"]
        > 45
    )
    judged = [
        (found.score, votes.accepts / votes.total)
        for item, own in pairs
        for found in own
        if (votes := item.judged.get(found.lemma)) and votes.total
    ]
    predicted, observed = np.mean(judged, axis=0)
    assert predicted == pytest.approx(observed, abs=0.05)
