"""Links between words, as sparse matrices, from WordNet, its translations and the Moby Thesaurus."""

import hashlib
import os
from functools import cache
from pathlib import Path

import nltk
import numpy as np
from scipy import sparse

from training.lexicon_wordnet import synsets
from wordswap.lexicon import POS, Ragged, load_lexicon
from wordswap.methods.onepass.senses import sense_weights

_MOBY_SHA256 = "63fcdcec2efe34414825945c7837f4381c7df7344ae34fdf1e8368eda19d59f3"
# Those of the Open Multilingual Wordnet that are large, and under the WordNet, MIT or CC BY licence.
_LANGUAGES = ("cat", "cmn", "fin", "hrv", "ind", "ita", "jpn", "pol", "spa", "tha")


def matrix(table: Ragged, columns: int, values: np.ndarray | None = None) -> sparse.csr_array:
    values = np.ones(len(table.values), np.float32) if values is None else values
    return sparse.csr_array((values, table.values.copy(), table.offsets.copy()), shape=(len(table), columns))


def normalise_rows(rows: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(rows.sum(axis=1), 1e-9)) @ rows


@cache
def sense_shares() -> sparse.csr_array:
    """[entries, synsets]: how usual each sense is for its entry."""
    lexicon = load_lexicon()
    return normalise_rows(matrix(lexicon.senses, len(lexicon.members), sense_weights(lexicon)))


def synset_links(*names: str) -> sparse.csr_array:
    lexicon = load_lexicon()
    return sum(matrix(lexicon.links[name], len(lexicon.members)) for name in names).sign()


def weighted_glosses(words: np.ndarray) -> sparse.csr_array:
    """[synsets, words]: the words that define each synset, with less weight on those that define many."""
    glosses = matrix(load_lexicon().gloss_words, len(load_lexicon()))[:, words]
    return normalise_rows(glosses @ sparse.diags_array(np.log(3000 / (glosses.sum(axis=0) + 20)).clip(0.2)))


@cache
def same_spelling() -> sparse.csr_array:
    """[entries, spellings]."""
    lexicon = load_lexicon()
    _, spelling = np.unique([lexicon.lemma(entry) for entry in range(len(lexicon))], return_inverse=True)
    return sparse.csr_array((np.ones(len(lexicon), np.float32), (np.arange(len(lexicon)), spelling)))


@cache
def moby() -> sparse.csr_array:
    """Whether Moby lists the column's word under the row's. It gives no parts of speech."""
    content = Path(os.environ["MOBY_THESAURUS"]).read_bytes()
    if hashlib.sha256(content).hexdigest() != _MOBY_SHA256:
        raise SystemExit(
            "MOBY_THESAURUS is not the expected copy of the Moby Thesaurus; see docs/training.md."
        )
    lexicon = load_lexicon()
    by_pos = [{} for _ in POS]
    for entry, pos in enumerate(lexicon.pos.tolist()):
        by_pos[pos][lexicon.lemma(entry)] = entry
    rows, columns = [], []
    for line in content.decode().splitlines():
        root, *words = line.split(",")
        for entry_of in by_pos:
            if root in entry_of:
                listed = [entry_of[word] for word in set(words) if word in entry_of]
                rows += [entry_of[root]] * len(listed)
                columns += listed
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(len(lexicon),) * 2)


@cache
def translations() -> sparse.csr_array:
    """[entries, foreign words], at unit length. Words that translate alike mean alike."""
    number = {
        f"{synset.offset():08d}-{synset.pos().replace('s', 'a')}": n for n, synset in enumerate(synsets())
    }
    root, foreign, cells = Path(nltk.data.find("corpora/omw-1.4")), {}, set()
    for language in _LANGUAGES:
        for file in sorted(root.glob(f"*/wn-data-{language}.tab")):
            for fields in (line.split("\t") for line in file.read_text("utf-8").splitlines()):
                if (
                    len(fields) == 3
                    and fields[1].endswith("lemma")
                    and (key := fields[0].replace("-s", "-a")) in number
                ):
                    cells.add((number[key], foreign.setdefault((language, fields[2]), len(foreign))))
    rows, columns = np.array(sorted(cells)).T
    words = sparse.csr_array(
        (np.ones(len(rows), np.float32), (rows, columns)), shape=(len(number), len(foreign))
    )
    weighted = sense_shares() @ words @ sparse.diags_array((words.sum(axis=0) + 1) ** -0.3)
    return normalise_rows(weighted.power(2)).sqrt().astype(np.float32)
