"""The model-labelled edits and synonyms in `labelled/`."""

import csv
from collections import defaultdict
from pathlib import Path

from training import corpus
from wordswap.evaluation import load_benchmark
from wordswap.lexicon import load_lexicon
from wordswap.methods.interface import Passage
from wordswap.methods.onepass.verdicts import GRADES

_FOLDER = Path(__file__).with_name("labelled")

Graded = tuple[Passage, list[dict[str, int]]]
"""A sentence with its labelled words, and for each of those, each substitute's place in `GRADES`."""


def _rows(name: str) -> list[dict[str, str]]:
    with (_FOLDER / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def graded_passages() -> list[Graded]:
    texts = {sentence.id: sentence.text for sentence in (*corpus.masc(), *corpus.ewt("dev"))}
    texts |= {f"coinco/{item.id}": item.text for item in load_benchmark("coinco", "train").items}
    for file in _FOLDER.glob("sentences/*.txt"):
        lines = file.read_text("utf-8").splitlines()
        texts |= {f"{file.stem}:{number}": line for number, line in enumerate(lines, 1)}
    labels = defaultdict(dict)
    for row in _rows("edits.tsv"):
        labels[row["sentence"]][int(row["start"]), int(row["end"])] = {
            word: grade for grade, column in enumerate(GRADES) for word in row[column].split(",") if word
        }
    return [(Passage(texts[name], list(own)), list(own.values())) for name, own in labels.items()]


def listed_synonyms() -> dict[int, dict[str, list[int]]]:
    """For each listed entry, the entries that can replace it "usually", and those that can "sometimes"."""
    lexicon = load_lexicon()

    def entries(words: str, pos: str) -> list[int]:
        return [entry for word in words.split(",") if (entry := lexicon.entry(word, pos)) is not None]

    return {
        target: {kind: entries(row[kind], row["pos"]) for kind in ("usually", "sometimes")}
        for row in _rows("synonyms.tsv")
        for target in entries(row["lemma"], row["pos"])
    }
