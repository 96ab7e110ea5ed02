import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordswap import WordswapError

# BIG stands for a "big" outside the text column, which must stay.
AS_PEOPLE_SAVE_IT = {
    "quotes and a newline": 'id,text,label\n007,"He said ""big"", on 3/4\nbig",BIG\n"8",a big dog,"BIG"\n',
    "mark, semicolons, CRLF": '\ufeffid;text;label\r\n1,5;a big, red dog;BIG\r\n2;"big;";x\r\n',
    "mark before a quote": '\ufeff"text","label"\n"big","BIG"\n',
    "old Mac endings": "text,label\ra big dog,BIG\rbig,BIG",
    "mixed endings": "text,label\r\na big dog,BIG\nbig,BIG\r\n",
    "tabs in a .csv": "text\tlabel\na big, red dog\tBIG\n",
    "pipes": "label|text\nBIG|a big, red dog\n",
    "title": "A BIG export\n\nid,text\nBIG,a big dog\n",
    "padded title": "Text,,\n,,\nid,text,label\n1,a big dog,BIG\n",
    "title named like the column": "Text\nid,text\nBIG,a big dog\nBIG,big\n",
    "details above": "Exported,BIG day\nBy,BIG Al\n\nid,text,label\n1,a big dog,BIG\n",
    "two header rows": "BIG,BIG,\nid,text,label\n1,a big dog,BIG\n",
    "Excel's hint": "sep=;\ntext;label\na big, red, dog;BIG\n",
    "header case and spaces": " ID , TEXT \nBIG,a big dog\n",
    "spaces after commas": 'id, text, label\n1, "a big, red dog", BIG\n',
    "empty rows": "\n\ntext,label\n\nbig,BIG\n,\n   \nbig,BIG\n,,\n\n",
    "trailing delimiters": "text,label\nbig,BIG,,\n",
    "short rows": "id,text,label\n1,big\nBIG\n",
    "one column with bare commas": "text\nbig, red and big\nbig\n",
    "a quote that does not end the cell": 'text,label\n"A big" dog,BIG\na 5" big one,BIG\n',
    "the column's name as a value": "text,label\nbig,BIG\ntext,BIG\nbig,BIG\n",
    "formulas": 'text,label\n"=IF(BIG,1,2)",x\n- a big dog,x\n',
    "no rows": "text,label\n",
    "nothing": "",
}


def shown(content, word):
    return content.replace("big", word).replace("BIG", "big")


@pytest.mark.parametrize("columns", [("text",), ()])
@pytest.mark.parametrize("content", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_only_the_words_of_the_column_change(respell, content, columns):
    assert respell("a.CSV", shown(content, "big"), columns=columns) == shown(content, "large")


@pytest.mark.parametrize(
    "content",
    [
        '"2","a big dog","BIG"\n"1","big","BIG"\n',
        "BIG;a big, red dog\nBIG;a big, big cat\n",
        "A BIG title\n1,a big dog\n2,big\n3,big\n",
    ],
)
def test_a_number_means_a_place_in_a_file_without_a_header(respell, content):
    assert respell("a.csv", shown(content, "big"), columns=("2",)) == shown(content, "large")


def test_a_header_above_a_numbered_column_is_never_rewritten(respell):
    content = "id,big\n1,a big dog ran off\n"
    with pytest.raises(WordswapError, match=r"line 1: this looks like a header.*--no-header"):
        respell("a.csv", content, columns=("2",))
    assert respell("a.csv", content, columns=("2",), header=True) == "id,big\n1,a large dog ran off\n"
    assert respell("a.csv", content, columns=("2",), header=False) == content.replace("big", "large")


@pytest.mark.parametrize(
    "content",
    [
        'text\tlabel\n"a big dog\tBIG\nbig\tBIG\nbig"\tBIG\n',
        'label\ttext\nBIG\t"a big dog\nBIG\tbig"\nBIG\t"big\n',
        'label\ttext\nBIG\t"a big\tdog\nis ""big"""\nBIG\tbig\n',
    ],
)
def test_tsv_with_and_without_quoting(respell, content):
    assert respell("a.tsv", shown(content, "big")) == shown(content, "large")


def test_variants_follow_their_row_in_a_column_of_their_own(respell):
    content = "Title\r\nid;text;x\r\n1;big;y\r\n\r\n2;small\r\n3;;y;;\r\n4;big;y"
    assert respell("a.csv", content, ("large", "huge"), n=2, keep_original=True).split("\r\n") == [
        "Title",
        "id;text;x;variant",
        *("1;big;y;0", "1;large;y;1", "1;huge;y;2"),
        "",
        "2;small;;0",
        "3;;y;0;;",
        *("4;big;y;0", "4;large;y;1", "4;huge;y;2"),
    ]


@pytest.mark.parametrize("word", ["=SUM(A1)", "@x", "-x", "+x", "null", "a,b", 'a"b'])
def test_a_cell_never_becomes_a_formula_a_null_or_two_cells(respell, word):
    assert respell("a.csv", "id,text\n1,big\n", (word,)) == "id,text\n1,big\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n1,fine\n2,a big, red dog\n", "line 3: this row has 3 cells"),
        ('id,text\n1,"a big dog\n2,fine\n', "line 2: a cell opens a quote"),
        ("text,text\na,b\n", "more than one column is named 'text'"),
        ("Title\nid;body\n1;a\n2;b\n", "The columns are 'id', 'body'"),
        (",\n" * 1000 + "id,text\n", "line 1001: too many empty rows"),
    ],
)
def test_what_cannot_be_read_safely_is_refused(respell, content, message):
    with pytest.raises(WordswapError, match=message):
        respell("a.csv", content, columns=("text",))


CELLS = st.lists(st.sampled_from([" big ", '"', ",", ";", "\t", "\n", "\r\n", " ", "é", "🍣", "\\"])).map(
    "".join
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=5),
    st.sampled_from(",;|"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_agrees_with_the_csv_module(respell, rows, delimiter, quoting):
    def written(rows):
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([("a", "text", "b"), *rows])
        return file.getvalue()

    expected = [(a, text.replace("big", "large"), b) for a, text, b in rows]
    assert respell("a.csv", written(rows)) == written(expected)
