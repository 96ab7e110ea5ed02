import gzip
import re
import zipfile

import pytest

from wordswap import WordswapError
from wordswap.studies import glove
from wordswap.studies.corpora import read_corpus
from wordswap.studies.glove import load_glove

CLEAN = 'text,label\n"Good, very good",true\nBad,none\nFine,true\nAwful,none\n'


def corpus_of(tmp_path, content, **options):
    path = tmp_path / "rows.csv"
    path.write_bytes(content.encode())
    return read_corpus(path, **options)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Reviews\n\nLabel;Text\nTRUE;Good, very good\nNone ;Bad\n;\ntrue.;Fine\nnone;Awful",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    corpus = corpus_of(tmp_path, content)
    assert corpus.texts == ["Good, very good", "Bad", "Fine", "Awful"]
    assert corpus.labels == [1, 0, 1, 0]


def test_several_columns_are_one_text(tmp_path):
    corpus = corpus_of(tmp_path, "a,y,b\n" + "Hi,1,there\n,2,alone\n" * 2, columns=["a", "b"], label="y")
    assert corpus.texts[:2] == ["Hi\n\nthere", "alone"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN, {"label": "class"}, "no column 'class'. The columns are 'text', 'label'"),
        (CLEAN, {"label": "Text"}, "both a text and the label"),
        (CLEAN + "Unsure,\n", {}, "line 6: this row has no 'label'"),
        (CLEAN + "Well, well,true\n", {}, "line 6: this row has 3 cells"),
        ("text,label\na,1\nb,2\nc,3\n", {}, "3 different values in 3 rows"),
        ("text,label\na,1\nb,1\n", {}, "two or more classes"),
        ("text,label\n,1\n,2\n", {}, "no row has text under 'text'"),
        ("", {}, "no rows"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, content, options, message):
    with pytest.raises(WordswapError, match=message):
        corpus_of(tmp_path, content, **options)


def test_ag_news_is_repaired(news):
    assert news.texts[0].startswith("Wall St. Bears Claw Back Into the Black (Reuters)\n\nReuters - Short")
    assert "dwindling band" in news.texts[0]
    assert "surged past $46 a barrel" in news.texts[5]
    assert not [text for text in news.texts[:10_000] if re.search(r"#\d+;|quot;|&lt;|</strong>|\\", text)]
    assert set(news.labels) == {0, 1, 2, 3}


def test_a_smaller_sample_begins_a_larger_one(news):
    small, large = news.sample(5, seed=1), news.sample(50, seed=1)
    assert small.texts == large.texts[:5] != news.sample(5, seed=2).texts
    assert small.labels == [news.labels[news.texts.index(text)] for text in small.texts]


def test_vectors_are_read_from_gzip_with_a_header_and_spaced_words(tmp_path):
    path = tmp_path / "vectors.vec.gz"
    path.write_bytes(gzip.compress(b"3 2\ncat 1 2 \r\n. . . 5 6\n\ndog 3 4\n"))
    vectors = load_glove(path)
    assert vectors.matrix[vectors.ids("Dog, unicorn and CAT")].tolist() == [[3, 4], [1, 2]]
    assert vectors.coverage("Dog, unicorn and CAT") == 50


@pytest.mark.parametrize("content", ["cat 1 2\ndog 3\n", "cat 1 2\ndog 3 x\n", "cat 1 2\ndog 3 nan\n"])
def test_a_bad_vector_is_refused_with_its_line(tmp_path, content):
    (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(WordswapError, match="line 2: expected a word and 2 numbers"):
        load_glove(tmp_path / "vectors.txt")


def test_the_default_vectors_are_unpacked_again_if_cut_short(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "glove.6B.zip", "w") as archive:
        archive.writestr("glove.6B.50d.txt", "cat 1 2\ndog 3 4\n")
    (tmp_path / "glove.6B.50d.txt").write_text("cat 1 2\n")
    monkeypatch.delenv("WORDSWAP_DATA", raising=False)
    monkeypatch.setattr(glove, "download", lambda *_: tmp_path / "glove.6B.zip")
    assert list(load_glove().rows) == ["cat", "dog"]
