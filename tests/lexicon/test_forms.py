import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordswap.lexicon import POS, TAG_POS, load_lexicon

lexicon = load_lexicon()


def rows(table):
    return [tuple(row.strip().split("/")) for row in table.split(",")]


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    rows("""
        choose/VBN/chosen, choose/VBD/chose, run/VBN/run, see/VBD/saw, saw/NN/saw, be/VBZ/is, be/VBP/are,
        put/VBD/put, mimic/VBG/mimicking, prefer/VBD/preferred, stay/VBN/stayed, tie/VBG/tying,
        give up/VBD/gave up, take place/VBN/taken place, double-check/VBD/double-checked,
        point of view/NNS/points of view, mother-in-law/NNS/mothers-in-law, credit card/NNS/credit cards,
        child/NNS/children, crisis/NNS/crises, glass/NNS/glasses, information/NNS/information,
        people/NNS/people, sheep/NNS/sheep, means/NNS/means, good/JJR/better, well/RBR/better,
        big/JJS/biggest, simple/JJR/simpler, beautiful/JJR/more beautiful, real/JJS/most real,
        quickly/RBR/more quickly, soon/RBR/sooner,
        blick/VBD/blicked, glorp/NNS/glorps, zorb out/VBG/zorbing out, frizzify/VBZ/frizzifies
    """),
)
def test_a_lemma_and_its_form_give_each_other(lemma, tag, form):
    assert lexicon.inflect(lemma, tag) == form
    assert lexicon.lemma_of(form, tag) == lexicon.lemma_of(form.upper(), tag) == lemma


@pytest.mark.parametrize(("word", "tag"), rows("children/NNS, goods/NNS, better/JJR, larger/JJR, the/DT"))
def test_nothing_is_inflected_twice(word, tag):
    assert lexicon.inflect(word, tag) == word


def test_analyses_are_likeliest_first():
    def read(word, pos=None):
        return [(lexicon.lemma(entry), POS[lexicon.pos[entry]]) for entry in lexicon.analyse(word, pos)]

    assert read("Saw") == [("see", "VERB"), ("saw", "NOUN"), ("saw", "VERB")]
    assert read("leaves", "NOUN")[0] == ("leaf", "NOUN")
    assert read("gave \n up") == [("give up", "VERB")]
    assert read("gerrymanders", "VERB") == [("gerrymander", "VERB")]
    assert read("atter") == []


def test_fragments_are_not_words():
    assert not any(map(lexicon.is_word, ["atter", "ing", "rep", "couldn", "trans", "b", "", "##s"]))
    assert all(map(lexicon.is_word, ["cat", "Chosen", "ox", "app", "smartphones", "gave up", "the"]))


def test_a_word_is_offensive_by_its_usual_sense():
    assert all(map(lexicon.is_offensive, ["shit", "Fucking", "bitches", "retarded", "piece of crap", "dago"]))
    assert not any(
        map(lexicon.is_offensive, ["screw", "screwing", "tool", "nuts", "shrimp", "class", "assess"])
    )
    assert lexicon.offensive[lexicon.entry("fuck", "VERB")]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text() | st.text("abeisgnd -"), st.sampled_from(sorted(TAG_POS)))
def test_any_string_gets_an_answer(word, tag):
    assert all(POS[lexicon.pos[entry]] == TAG_POS[tag] for entry in lexicon.analyse(word, TAG_POS[tag]))
    assert bool(lexicon.inflect(word, tag).strip()) == bool(word.strip())
    assert lexicon.lemma_of(word, tag) == lexicon.lemma_of(word, tag).lower()


def test_forms_and_lemmas_agree_with_ud_english(data_dir):
    [path] = (data_dir / "ud_ewt").glob("*dev*")
    columns = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    words = [
        (row[1].lower(), row[2].lower(), row[4])
        for row in columns
        if len(row) == 10 and TAG_POS.get(row[4]) == row[3] and row[1].isalpha()
        if "Typo" not in row[5] and "Abbr" not in row[5]
    ]
    inflected = [word for word in words if len(word[2]) == 3]
    assert sum(lexicon.lemma_of(form, tag) == lemma for form, lemma, tag in words) > 0.99 * len(words)
    assert sum(lexicon.inflect(lemma, tag) == form for form, lemma, tag in inflected) > 0.99 * len(inflected)


def test_lemmatise_is_nltks():
    stem = pytest.importorskip("nltk.stem")
    try:
        reference = stem.WordNetLemmatizer().lemmatize
        reference("dogs")
    except (LookupError, PermissionError):
        pytest.skip("NLTK has no wordnet corpus that it will read")
    lemmas = [lexicon.lemma(entry) for entry in range(0, len(lexicon), 61)]
    words = {lexicon.inflect(lemma, tag) for lemma in lemmas for tag in ("NN", "NNS", "VBD", "VBG", "JJR")}
    words |= {word.replace(" ", "_") for word in words} | {"was", "us", "Dogs", "better", "axes", "s", ""}
    for pos, letter in zip(POS, "nvar", strict=True):
        assert [word for word in words if lexicon.lemmatise(word, pos) != reference(word, letter)] == []
