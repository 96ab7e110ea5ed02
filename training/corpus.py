"""Openly licensed text: UD English EWT, MASC and SemCor."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import nltk

from wordswap.evaluation.benchmarks import load_benchmark
from wordswap.evaluation.sources import fetch
from wordswap.text.words import Span

_POS_OF_DIGIT = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}
_JOINS_LEFT = re.compile(r"[.,;:!?%)\]”]+|['’](s|m|d|re|ve|ll)|n['’]t", re.IGNORECASE)


class Sentence(NamedTuple):
    id: str
    text: str
    spans: list[Span]
    tags: list[str]


def ewt(split: str) -> Iterator[Sentence]:
    """Each sentence, with the span and Penn tag of each of its tokens."""
    for block in fetch(f"ud_ewt/en_ewt-ud-{split}.conllu").read_text("utf-8").strip().split("\n\n"):
        lines = block.splitlines()
        notes = dict(line[2:].split(" = ", 1) for line in lines if line.startswith("# ") and " = " in line)
        text, spans, tags = notes["text"], [], []
        for number, form, _, _, tag, *_ in (line.split("\t") for line in lines if not line.startswith("#")):
            if number.isdigit():
                start = text.index(form, spans[-1][1] if spans else 0)
                spans.append((start, start + len(form)))
                tags.append(tag)
        yield Sentence(notes["sent_id"], text, spans, tags)


def masc() -> Iterator[Sentence]:
    """MASC's sentences, less those that are in CoInCo or Swords, which were drawn from it.

    NLTK has them only as tagged tokens, so the spacing is put back by rule. An id is `genre/file:line`.
    """
    root = Path(nltk.data.find("corpora/masc_tagged"))
    benchmark_files = {item.document for item in load_benchmark("coinco", "test").items}
    benchmark_files |= {item.document for item in load_benchmark("swords", "test").items}
    for path, genre in sorted(map(str.split, (root / "categories.txt").read_text("utf-8").splitlines())):
        if Path(path).name in benchmark_files or not (root / path).exists():
            continue
        for number, line in enumerate((root / path).read_text("utf-8", "replace").splitlines()):
            tokens = [
                (word, tag) for word, _, tag in (token.rpartition("_") for token in line.split()) if word
            ]
            if tokens:
                yield _joined(f"{genre}/{Path(path).stem}:{number}", tokens)


def semcor() -> Iterator[Sentence]:
    """Sentences with every content word's sense. A tag is `lemma part-of-speech sense-number`, or empty."""
    for file in sorted(Path(nltk.data.find("corpora/semcor")).glob("brown[12]/tagfiles/*.xml")):
        for sentence in ElementTree.parse(file).iter("s"):
            tokens = []
            for token in sentence:
                tagged = token.get("wnsn", "").isdigit() and token.get("wnsn") != "0" and not token.get("pn")
                pos = _POS_OF_DIGIT[token.attrib["lexsn"][0]] if tagged else ""
                word = re.sub("``|''", '"', (token.text or "").replace("_", " "))
                tokens.append((word, f"{token.get('lemma')} {pos} {token.get('wnsn')}" if tagged else ""))
            yield _joined(
                f"{file.stem}:{sentence.get('snum')}", [token for token in tokens if token[0].strip()]
            )


def _joined(name: str, tokens: list[tuple[str, str]]) -> Sentence:
    text, spans = "", []
    for word, _ in tokens:
        text += "" if not text or _JOINS_LEFT.fullmatch(word) or text[-1] in "([$“" else " "
        spans.append((len(text), len(text) + len(word)))
        text += word
    return Sentence(name, text, spans, [tag for _, tag in tokens])
