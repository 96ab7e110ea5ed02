"""The model-labelled edits and synonyms in `labelled/`, and what they say about pairs of words."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from training import corpus, vocabulary
from training.links import pack_links
from wordswap.evaluation import load_benchmark
from wordswap.lexicon import load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.interface import Passage

_FOLDER = Path(__file__).with_name("labelled")


class Verdict(NamedTuple):
    target: int
    substitute: int
    safe: bool


def _rows(name: str) -> list[dict[str, str]]:
    with (_FOLDER / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def labelled_passages() -> list[tuple[Passage, list[dict[str, bool]]]]:
    """Each sentence with its labelled words, and for each of those, whether each substitute is safe."""
    texts = {sentence.id: sentence.text for sentence in (*corpus.masc(), *corpus.ewt("dev"))}
    texts |= {f"coinco/{item.id}": item.text for item in load_benchmark("coinco", "train").items}
    for file in _FOLDER.glob("*.txt"):
        lines = file.read_text("utf-8").splitlines()
        texts |= {f"{file.stem}:{number}": line for number, line in enumerate(lines, 1)}
    labels = defaultdict(dict)
    for row in _rows("edits.tsv"):
        labels[row["sentence"]][int(row["start"]), int(row["end"])] = {
            word: column == "safe" for column in ("safe", "unsafe") for word in row[column].split(",") if word
        }
    return [(Passage(texts[name], list(own)), list(own.values())) for name, own in labels.items()]


def verdict_tables(verdicts: Iterable[Verdict]) -> Tables:
    """What `GateFeatures` reads. Training passes verdicts on sentences other than those it describes."""
    lexicon, words = load_lexicon(), vocabulary.entries()
    pairs = {kind: [] for kind in ("usually", "sometimes", "safe", "unsafe")}
    listed = np.zeros(len(lexicon))
    for row in _rows("synonyms.tsv"):
        if (target := lexicon.entry(row["lemma"], row["pos"])) is not None:
            listed[target] = 1
            for kind in ("usually", "sometimes"):
                entries = (lexicon.entry(word, row["pos"]) for word in row[kind].split(","))
                pairs[kind] += [(target, entry) for entry in entries if entry is not None]
    for target, substitute, safe in verdicts:
        if target >= 0:
            pairs["safe" if safe else "unsafe"].append((target, substitute))
    counts = [
        sparse.csr_array((np.ones(len(own)), tuple(np.array(own).T)), shape=(len(lexicon),) * 2)
        for own in pairs.values()
    ]
    counts += [links.T.tocsr() for links in counts]
    strengths = [(links[:, words].log1p() / 3).minimum(1) for links in counts]
    records = np.column_stack([listed, *(np.log1p(links.sum(axis=1)) for links in counts)])
    return pack_links("verdicts", sum(strengths), strengths) | {
        "verdicts.records": np.pad(np.rint(32 * records).clip(0, 255).astype(np.uint8), ((0, 1), (0, 0)))
    }
