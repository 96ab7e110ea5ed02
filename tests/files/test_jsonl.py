import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordswap import WordswapError


def test_everything_else_keeps_its_spelling(respell):
    content = (
        '\ufeff{ "z":1.50 ,"n":1E4,"text":"\\u00e9\\/\\ud83c\\udf63 é\\n big \\"x\\"","a":"BIG","n":NaN}\r\n'
        "\r\n"
        '{"text": null, "id": 12345678901234567890123}\n{"text": 7}\n{}\n'
        '{"in": {"text": "BIG"}, "text": "big"}'
    )
    expected = content.replace("big", "large").replace("BIG", "big")
    assert respell("a.jsonl", content.replace("BIG", "big"), columns=("TEXT",)) == expected


def test_a_path_reaches_into_objects_and_lists(respell):
    content = '{"t": {"en": "big", "de": "big"}, "m": [{"c": "big"}, {"c": "big"}]}\n{"m": []}\n'
    assert respell("a.jsonl", content, columns=("t.en", "m.1.c")) == (
        '{"t": {"en": "large", "de": "big"}, "m": [{"c": "big"}, {"c": "large"}]}\n{"m": []}\n'
    )


def test_variants_are_numbered_in_each_lines_own_style(respell):
    assert respell("a.jsonl", '{"text": "big" }\n{"text":"x"}\n{}', ("large", "huge"), n=2).splitlines() == [
        '{"text": "large", "variant": 1 }',
        '{"text": "huge", "variant": 2 }',
        '{"text":"x","variant":1}',
        '{"variant":1}',
    ]


@pytest.mark.parametrize(
    "spans",
    [
        lambda start, end: [start, end],
        lambda start, end: [[start, end, "ORG"], [0, 1, "X"]],
        lambda start, end: [{"label": "ORG", "end": end, "start": start, "text": "big Al"}],
        lambda start, end: {"start_offset": start, "end_offset": end},
        lambda start, end: [{"text": "big Al", "answer_start": start}],
        lambda start, end: {"text": ["big Al", "big"], "answer_start": [start, start]},
    ],
)
def test_spans_are_kept_and_moved(respell, spans):
    before = {"spans": spans(9, 15), "text": "🍣 big is big Al, big"}
    after = {"spans": spans(11, 17), "text": "🍣 large is big Al, large"}
    assert respell("a.jsonl", json.dumps(before), spans=("spans",)) == json.dumps(after)


def test_spans_name_their_column_when_there_are_several(respell):
    content = '{"q": "big big?", "c": "big Al", "a": [4, 6]}\n{"q": "x", "c": "y", "a": null}'
    with pytest.raises(WordswapError, match="--spans a=COLUMN"):
        respell("a.jsonl", content, columns=("q", "c"), spans=("a",))
    written = respell("a.jsonl", content, columns=("q", "c"), spans=("a=c",))
    assert written == content.replace("big", "large").replace("4, 6", "6, 8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a", }', "line 2: this is not valid JSON"),
        ('[{"text": "a"}]', "line 2: .* one whole object on each line"),
        ("[" * 100_000, "line 2: this is not valid JSON"),
        ('{"text": "abc", "s": [[1, 9]]}', "line 2: in 's', the span 1:9 does not lie"),
        ('{"text": "abc", "s": [["1", 2]]}', "whole numbers"),
        ('{"text": "abc", "s": ["PER"]}', "is not a span"),
        ('{"text": "abc", "s": {"start": 0, "end": 2, "text": "abc"}}', "reads 'ab', not 'abc'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named(respell, line, message):
    with pytest.raises(WordswapError, match=message):
        respell("a.jsonl", '{"text": "fine", "s": []}\n' + line, spans=("s",))


def test_a_field_of_lists_is_not_silently_skipped(respell):
    with pytest.raises(WordswapError, match="'tokens' holds lists"):
        respell("a.jsonl", '{"tokens": ["big"]}', columns=("tokens",))


VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(VALUES, st.lists(st.text(max_size=5), max_size=4), VALUES, st.booleans())
def test_agrees_with_the_json_module(respell, before, parts, after, escaped):
    def written(word):
        return json.dumps({"a": before, "text": f" {word} ".join(parts), "b": after}, ensure_ascii=escaped)

    assert respell("a.jsonl", written("big")) == written("large")
