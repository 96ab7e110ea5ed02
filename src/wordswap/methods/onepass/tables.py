"""The shipped tables: the words that may be suggested, their vectors, and the links that lead to them."""

import zlib

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from wordswap.encoder.interface import Floats, Ints
from wordswap.lexicon import POS, Lexicon, Ragged
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.network import DATA

# A vector is several blocks, each from another source and of this length when stored.
VECTOR_BLOCKS = 3
VECTOR_LENGTH = 64
LINK_LEVELS = 15
# fmt: off
LINK_KINDS = (
    "synonym", "synonym_of", "hypernym", "hyponym", "similar", "sibling", "cousin", "gloss", "in_gloss_of",
    "antonym", "opposite", "moby", "moby_of",
)
TRAITS = (
    "zipf", "pos_share", "senses", "moby_degree", "phrase", "function_word", "length", "valence", "depth",
)
# fmt: on


def read_tables(*names: str) -> Tables:
    return {key: array for name in names for key, array in load_file(DATA / f"{name}.safetensors").items()}


class Links:
    """From an entry to words of its part of speech, with several strengths from 0 to 1 on each link."""

    def __init__(self, tables: Tables, name: str) -> None:
        self._words = Ragged(tables, name)
        self._strengths = tables[f"{name}.strengths"]

    def follow(self, entries: Ints) -> tuple[Ints, Ints, Floats]:
        """For each link of these entries: its entry's index, its word, and [kinds, links] strengths.

        An entry of -1 has none.
        """
        starts = self._words.offsets[entries]
        counts = np.where(entries < 0, 0, self._words.offsets[entries + 1] - starts)
        rows = np.repeat(np.arange(len(entries)), counts)
        links = np.arange(len(rows)) + (starts - np.cumsum(counts) + counts)[rows]
        return rows, self._words.values[links], self._strengths[:, links] * np.float32(1 / LINK_LEVELS)


class Words:
    """The words of one part of speech. Those with a token of their own come first."""

    def __init__(self, tables: Tables, lexicon: Lexicon, pos: str) -> None:
        own = np.flatnonzero(lexicon.pos[tables["entries"]] == POS.index(pos))
        rows = slice(own[0], own[-1] + 1)
        self.entries: NDArray[np.int32] = tables["entries"][rows]
        self.vectors: NDArray[np.int8] = tables["vectors"][rows]
        self.vector_columns = np.ascontiguousarray(self.vectors.T)
        self.traits: Floats = tables["traits"][rows].astype(np.float32)
        """[words, TRAITS]: facts about a word that hold in any context."""
        self.stems: NDArray[np.uint16] = tables["stems"][rows]
        self.classes = lexicon.synset_class[lexicon.senses.values[lexicon.senses.offsets[self.entries]]]
        """WordNet's class for each word's commonest sense."""
        self.columns: NDArray[np.int16] = tables[f"{pos}.columns"]
        """The word whose token stands for this one: itself, its head word, or -1."""
        self.offensive = np.flatnonzero(lexicon.offensive[self.entries])
        self.of_entry = np.full(len(lexicon) + 1, -1, np.int32)
        """-1 for an entry that is not among the words, and for the entry -1."""
        self.of_entry[self.entries] = np.arange(len(self.entries))


def stem_code(lemma: str) -> int:
    """Equal for words that begin with the same four letters."""
    return zlib.crc32(lemma[:4].encode(errors="ignore")) & 0xFFFF
