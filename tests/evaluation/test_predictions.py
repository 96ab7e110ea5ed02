import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordswap import WordswapError
from wordswap.evaluation import Predictions

TRIMMED = st.text().map(str.strip)


def file_with(substitutes):
    return f'{{"substitutes_lemmatized": true, "substitutes": {substitutes}}}'


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.dictionaries(TRIMMED, st.lists(st.text())), st.booleans(), st.sampled_from(["p.json", "p.json.gz"]))
def test_what_is_written_is_read_back(tmp_path_factory, words, lemmatised, name):
    path = tmp_path_factory.mktemp("predictions") / name
    predictions = Predictions(words, lemmatised, name, "ls07")
    predictions.write(path)
    assert Predictions.read(path) == predictions


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_higher_scores_come_first_and_ties_keep_their_order(tmp_path, encoding):
    path = tmp_path / "p.json"
    path.write_text(file_with('{"1": [["z", -Infinity], ["é", 1], ["a", 1], ["b", 2.5]]}'), encoding)
    assert Predictions.read(path).words == {"1": ["b", "é", "a", "z"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "Not valid JSON"),
        ("bright.a 1 :: clever", "Not valid JSON"),
        pytest.param("[" * 100_000, "Not valid JSON", id="deep"),
        ("[]", "must have the form"),
        ('{"1": ["a"]}', "must have the form"),
        ('{"substitutes": {}}', "substitutes_lemmatized"),
        ('{"format_version": 2, "substitutes": {}}', "newer"),
        (file_with('{"1": "a"}'), "must be a list"),
        (file_with('{"1": null}'), "must be a list"),
        (file_with('{"1": [["a", "1"]]}'), "word, number"),
        (file_with('{"1": [["a", NaN]]}'), "word, number"),
        (file_with('{"1": [[1, "a"]]}'), "word, number"),
        (file_with('{"1": [], "1": []}'), "'1' occurs more than once"),
    ],
)
def test_a_malformed_file_is_named_with_its_fault(tmp_path, content, message):
    (tmp_path / "p.json").write_text(content)
    with pytest.raises(WordswapError, match=rf"p\.json: .*{message}"):
        Predictions.read(tmp_path / "p.json")
