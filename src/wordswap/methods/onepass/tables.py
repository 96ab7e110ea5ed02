"""The shipped tables: the words that may be suggested, their vectors, and the links that lead to them."""

import zlib

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from wordswap.encoder.interface import Floats, Ints
from wordswap.lexicon import POS, Lexicon, Ragged
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.network import DATA

# Stored vectors have this length, in int8.
VECTOR_LENGTH = 60
# A link's strengths take four bits each, and fewer levels than those allow compress better.
LINK_LEVELS = 10
# fmt: off
LINK_KINDS = (
    "synonym", "synonym_of", "hypernym", "hyponym", "similar", "sibling", "cousin", "gloss", "in_gloss_of",
    "antonym", "opposite", "moby", "moby_of", "translation",
)
VOTE_KINDS = ("votes", "vote_count", "votes_of")
TRAITS = (
    "zipf", "pos_share", "senses", "moby_degree", "phrase", "function_word", "length", "valence", "depth",
    "countable",
)
# fmt: on

# For each link: the index of the row that it starts from, the word that it leads to, and [kinds] strengths.
Followed = tuple[Ints, Ints, Floats]


def read_tables(*names: str) -> Tables:
    return {key: array for name in names for key, array in load_file(DATA / f"{name}.safetensors").items()}


def expand(table: Ragged, rows: Ints) -> tuple[Ints, Ints]:
    """For every value in these rows: its row's index in `rows`, and its place in `table.values`.

    Row -1 is empty.
    """
    starts = table.offsets[rows]
    counts = np.where(rows < 0, 0, table.offsets[rows + 1] - starts)
    owners = np.repeat(np.arange(len(rows)), counts)
    return owners, np.arange(len(owners)) + np.repeat(starts - np.cumsum(counts) + counts, counts)


def places_of(entries: Ints, lexicon: Lexicon) -> NDArray[np.int32]:
    """For every entry, its place among these: -1 if it has none, and for the entry -1."""
    places = np.full(len(lexicon) + 1, -1, np.int32)
    places[entries] = np.arange(len(entries))
    return places


def stem_code(lemma: str) -> int:
    """Equal for words that begin with the same four letters."""
    return zlib.crc32(lemma[:4].encode(errors="ignore")) & 0xFFFF


class Links:
    """From an entry to words of its part of speech, with a strength from 0 to 1 for each kind of link."""

    def __init__(self, tables: Tables, name: str, kinds: tuple[str, ...]) -> None:
        self.kinds = kinds
        # Each word is stored as its step from the one before, in two planes of bytes, which compress better.
        low, high = tables[f"{name}.steps"]
        words = np.cumsum(high.astype(np.uint16) << 8 | low, dtype=np.uint16)
        self._words = Ragged(tables[f"{name}.lengths"], words)
        self._packed = tables[f"{name}.strengths"]

    def follow(self, entries: Ints) -> Followed:
        rows, links = expand(self._words, entries)
        packed = self._packed.take(links, axis=1)
        levels = np.concatenate([packed & 15, packed >> 4])[: len(self.kinds)]
        return rows, self._words.values[links].astype(np.intp), levels * np.float32(1 / LINK_LEVELS)


class Words:
    """The words of one part of speech. Those with a token of their own come first."""

    def __init__(self, tables: Tables, lexicon: Lexicon, pos: str) -> None:
        own = np.flatnonzero(lexicon.pos[tables["entries"]] == POS.index(pos))
        rows = slice(own[0], own[-1] + 1)
        self.entries: NDArray[np.int32] = tables["entries"][rows]
        self.vectors: NDArray[np.int8] = tables["vectors"][rows]
        """[words, 2, width]: one vector that blends in the thesauri, and one from sentence models alone."""
        self.vector_columns = np.ascontiguousarray(self.vectors[:, 0].T)
        self.traits: Floats = tables["traits"][rows].astype(np.float32)
        """[words, TRAITS]: facts about a word that hold in any context."""
        self.stems: NDArray[np.uint16] = tables["stems"][rows]
        self.columns: NDArray[np.int16] = tables[f"{pos}.columns"]
        """The word whose token stands for this one: itself, its head word, or -1."""
        self.popularity: Floats = tables["votes.popularity"][self.entries].astype(np.float32)
        """The log of the number of lemmas for which it was offered in training."""
        self.offensive = np.flatnonzero(lexicon.offensive[self.entries])
        self.of_entry = places_of(self.entries, lexicon)
