"""Openly licensed text: UD English EWT and the Manually Annotated Sub-Corpus (MASC)."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nltk

from wordswap.evaluation.benchmarks import load_benchmark
from wordswap.evaluation.sources import fetch
from wordswap.methods.interface import Span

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
            text, spans, tags = "", [], []
            for word, _, tag in (token.rpartition("_") for token in line.split()):
                if word:
                    text += "" if not text or _JOINS_LEFT.fullmatch(word) or text[-1] in "([$“" else " "
                    spans.append((len(text), len(text) + len(word)))
                    tags.append(tag)
                    text += word
            if spans:
                yield Sentence(f"{genre}/{Path(path).stem}:{number}", text, spans, tags)
