import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordswap.lexicon import load_lexicon
from wordswap.methods.onepass.tables import read_tables
from wordswap.methods.onepass.verdicts import KINDS, Verdicts

lexicon = load_lexicon()
VERBS = [
    lexicon.entry(word, "VERB")
    for word in ("buy", "purchase", "sell", "run", "operate", "say", "state", "defenestrate")
]


@pytest.fixture(scope="module")
def verdicts():
    return Verdicts(read_tables("words", "verdicts"))


def meanings(seed, count):
    return np.random.default_rng(seed).integers(-30, 30, (count, 64), np.int8)


def test_the_labels_speak_for_a_synonym_and_say_nothing_of_an_unrelated_word(verdicts):
    buy, purchase, *_, unrelated = VERBS
    [[synonym, other]] = verdicts.of(np.array([buy]), meanings(0, 1), np.array([[purchase, unrelated]]))
    found = dict(zip(KINDS, synonym, strict=True))
    assert found["usually"] == pytest.approx(1)
    assert found["safe_anywhere"] > 4 * found["unsafe_anywhere"]
    assert found["safe_anywhere"] > found["safe_near"] > found["safe_close"] > 0
    assert not other.any()


@given(
    st.lists(st.sampled_from([-1, *VERBS]), min_size=1, max_size=6),
    st.permutations([-1, *VERBS]),
    st.integers(0, 99),
)
def test_a_verdict_depends_on_its_own_pair_and_meaning_alone(verdicts, targets, members, seed):
    meant = meanings(seed, len(targets))
    together = verdicts.of(np.array(targets), meant, np.array([members] * len(targets)))
    for row, target in enumerate(targets):
        for place, member in enumerate(members):
            [[alone]] = verdicts.of(np.array([target]), meant[row, None], np.array([[member]]))
            np.testing.assert_array_equal(together[row, place], alone)
            assert min(target, member) >= 0 or not alone.any()
