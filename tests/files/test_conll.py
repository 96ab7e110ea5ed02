from pathlib import Path

import pytest

from wordswap import Edit
from wordswap.files.formats import conll
from wordswap.files.layout import Layout
from wordswap.files.rows import Variant, edited
from wordswap.files.source import Source
from wordswap.text.articles import article_for

# BIG stands for a "big" that must stay.
TAGGED = {
    "2003": "-DOCSTART- -X- -X- O\n\nbig JJ B-NP O\nBIG JJ I-NP B-ORG\nBIG NNP I-NP O\n\n\nbig JJ B-NP O",
    "tabs and CRLF": "\ufeffbig\tO\r\n#\tO\r\nBIG\tI-creative-work\r\n\t\r\nbig\tO\r\n",
    "no prefixes": "big O\nBIG person-actor\n",
    "tags first": "O\tbig\nB-TITLE\tBIG\n",
    "token ids": "# id = BIG\n0\tbig\tO\n1\tBIG\tB-LOC\n",
    "a token with a space": "big O\nbig O\nBIG apple B-LOC\n",
}


@pytest.mark.parametrize("content", TAGGED.values(), ids=TAGGED)
def test_tags_and_entities_stay(respell, content):
    expected = content.replace("big", "large").replace("BIG", "big")
    assert respell("a.conll", content.replace("BIG", "big")) == expected


def test_a_phrase_cannot_take_a_tokens_place(respell):
    assert respell("a.conll", "big O\n", ("very large",)) == "big O\n"


def test_variants_are_separate_sentences(respell):
    assert respell("a.conll", "big O\n. O", ("large", "huge"), n=2) == "large O\n. O\n\nhuge O\n. O"


def test_conllu_keeps_its_lemmas_text_and_ids_true(respell):
    def sentence(name, word, lemma):
        rows = [
            ("1-2", "It's", "_", "_", "_", "_"),
            ("1", "It", "it", "PRON", "PRP", "_"),
            ("2", "'s", "be", "AUX", "VBZ", "_"),
            ("3", word, lemma, "NOUN", "NNS", "SpaceAfter=No"),
            ("3.1", "big", "big", "ADJ", "JJ", "_"),
            ("4", ".", ".", "PUNCT", ".", "_"),
        ]
        lines = ["\t".join([*row[:5], "_", "0", "dep", "_", row[5]]) + "\n" for row in rows]
        return f"# sent_id = {name}\n# text = It's {word}.\n{''.join(lines)}\n"

    original = "# newdoc id = d\n" + sentence("s", "big", "big")
    written = respell("a.conllu", original, ("geese",), keep_original=True)
    assert written == original + sentence("s-v1", "geese", "goose")


def test_real_edits_fall_on_whole_tokens(command):
    words = ["Rose", "bought", "an", "enormous", "house", "near", "a", "quiet", "river", "."]
    tags = ["B-PER", *"OOOOOO", "B-LOC", "I-LOC", "O"]
    Path("a.conll").write_text("".join(f"{word} {tag}\n" for word, tag in zip(words, tags, strict=True)))
    out = command("a.conll", "--rate", 1, "--min-score", 0, "-n", 6).out.decode()
    sentences = [[line.split(" ") for line in block.splitlines()] for block in out.split("\n\n")]
    assert len(sentences) > 1
    for sentence in sentences:
        new_words, new_tags = map(list, zip(*sentence, strict=True))
        assert new_tags == tags
        assert new_words[0] == "Rose" and new_words[6:] == words[6:]
        assert new_words[2] == article_for(new_words[3])


def test_an_article_changes_on_its_own_line(tmp_path):
    (tmp_path / "a.conll").write_text("an  DT O\nold JJ O\n")
    _, sentence = conll.read(Source(tmp_path / "a.conll"), Layout())
    rewrite = edited("an old", [Edit(0, 6, "an old", "a worn", 1)])
    assert sentence.render(Variant(1, [rewrite])) == "a  DT O\nworn JJ O"


def test_a_treebank_comes_back_unchanged_at_rate_0(command, data_dir):
    path = data_dir / "ud_ewt" / "en_ewt-ud-dev.conllu"
    assert command(path, "--rate", 0).out == path.read_bytes()
