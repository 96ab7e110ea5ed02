"""Links between words, as sparse matrices [entries, entries], from WordNet and the Moby Thesaurus."""

import hashlib
import os
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from wordswap.lexicon import POS, Ragged, load_lexicon

_MOBY_SHA256 = "63fcdcec2efe34414825945c7837f4381c7df7344ae34fdf1e8368eda19d59f3"


def matrix(table: Ragged, columns: int, values: np.ndarray | None = None) -> sparse.csr_array:
    values = np.ones(len(table.values), np.float32) if values is None else values
    return sparse.csr_array((values, table.values.copy(), table.offsets.copy()), shape=(len(table), columns))


def normalise_rows(rows: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(rows.sum(axis=1), 1e-9)) @ rows


def sense_numbers() -> np.ndarray:
    """Beside `senses.values`: each sense's place among those of its entry, from 0."""
    senses = load_lexicon().senses
    return np.arange(len(senses.values)) - np.repeat(senses.offsets[:-1], np.diff(senses.offsets))


@cache
def sense_shares() -> sparse.csr_array:
    """[entries, synsets]: how usual each sense is for its entry."""
    lexicon = load_lexicon()
    weights = (lexicon.sense_counts**0.8 + 1 / (1 + sense_numbers())).astype(np.float32)
    return normalise_rows(matrix(lexicon.senses, len(lexicon.members), weights))


def synset_links(*names: str) -> sparse.csr_array:
    lexicon = load_lexicon()
    return sum(matrix(lexicon.links[name], len(lexicon.members)) for name in names).sign()


@cache
def same_spelling() -> sparse.csr_array:
    """[entries, spellings]."""
    lexicon = load_lexicon()
    _, spelling = np.unique([lexicon.lemma(entry) for entry in range(len(lexicon))], return_inverse=True)
    return sparse.csr_array((np.ones(len(lexicon), np.float32), (np.arange(len(lexicon)), spelling)))


@cache
def moby() -> sparse.csr_array:
    """Whether Moby lists the column's word under the row's. It gives no parts of speech, so each is linked."""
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
