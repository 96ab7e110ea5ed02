import numpy as np
import pytest

from wordswap.lexicon import CLASSES, POS, load_lexicon

lexicon = load_lexicon()


def lemmas(entries):
    return {lexicon.lemma(entry) for entry in entries}


def test_it_holds_all_of_wordnet_3():
    assert (len(lexicon), len(lexicon.members), len(lexicon.senses.values)) == (155_287, 117_659, 206_941)
    assert len(lexicon.sense_counts) == len(lexicon.senses.values)


def test_entries_are_found_by_their_lemma_and_list_synsets_that_list_them():
    for entry in [*range(0, len(lexicon), 97), len(lexicon) - 1]:
        assert lexicon.entry(lexicon.lemma(entry), POS[lexicon.pos[entry]]) == entry
        assert all(entry in lexicon.members[synset] for synset in lexicon.senses[entry])


@pytest.mark.parametrize(
    ("lemma", "pos"), [("", "NOUN"), ("chose", "VERB"), ("soup", "ADV"), ("寿司", "NOUN")]
)
def test_only_a_lemma_with_its_part_of_speech_is_an_entry(lemma, pos):
    assert lexicon.entry(lemma, pos) is None


@pytest.mark.parametrize(
    ("lemma", "pos", "relation", "expected"),
    [
        ("car", "NOUN", "synonyms", "automobile"),
        ("buy", "VERB", "antonyms", "sell"),
        ("dog", "NOUN", "hypernyms", "canine"),
        ("dog", "NOUN", "hyponyms", "puppy"),
        ("car", "NOUN", "meronyms", "bumper"),
        ("finger", "NOUN", "holonyms", "hand"),
    ],
)
def test_relations(lemma, pos, relation, expected):
    related = lemmas(lexicon.related(lexicon.entry(lemma, pos), relation))
    assert expected in related
    assert lemma not in related


@pytest.mark.parametrize(
    ("word", "opposite", "similar", "pos"),
    [
        ("increase", "reduction", "growth", "NOUN"),  # A synonym of the antonym.
        ("delicious", "bland", "tasty", "ADJ"),  # Through the heads of two clusters.
        ("delicious", "awful", "wonderful", "ADJ"),  # By valence alone.
        ("terrific", "dreadful", "terrifying", "ADJ"),  # A synonym is safe whatever its valence.
    ],
)
def test_opposites(word, opposite, similar, pos):
    word, opposite, similar = (lexicon.entry(lemma, pos) for lemma in (word, opposite, similar))
    assert lexicon.is_opposite(word, opposite)
    assert not lexicon.is_opposite(word, similar)


def test_what_is_known_of_a_sense():
    dog = lexicon.entry("dog", "NOUN")
    first = lexicon.senses[dog][0]
    assert CLASSES[lexicon.synset_class[first]] == "noun.animal"
    assert {"wolf", "breed"} <= lemmas(lexicon.gloss_words[first])
    assert lexicon.sense_counts[lexicon.senses.offsets[dog]] == 42
    assert "decision" in lemmas(lexicon.derived[lexicon.entry("decide", "VERB")])


def test_frequencies_and_shares():
    give, give_up, give_ear = (lexicon.entry(verb, "VERB") for verb in ("give", "give up", "give tongue to"))
    assert lexicon.zipf[give] > lexicon.zipf[give_up] > 4 > lexicon.zipf[give_ear]
    assert lexicon.pos_share[lexicon.entry("dog", "VERB")] < 0.1 < 0.9 < lexicon.pos_share[give]
    assert np.all(lexicon.pos_share > 0)
    assert lexicon.proper[lexicon.entry("paris", "NOUN")]
    assert not lexicon.proper[lexicon.entry("china", "NOUN")]
