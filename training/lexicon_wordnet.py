"""Read WordNet 3.0 through NLTK: its entries, their senses, and the links between them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from nltk.corpus import wordnet
from nltk.corpus.reader.wordnet import Lemma, Synset

from wordswap.lexicon.relations import CLASSES, LINKS, POS
from wordswap.lexicon.tables import Tables, pack_rows

_POS_OF_LETTER = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
_LETTER_OF_DIGIT = dict(zip("12345", "nvars", strict=True))
_LINKED: dict[str, Callable[[Synset], list[Synset]]] = {
    "hypernym": lambda s: s.hypernyms(),
    "hyponym": lambda s: s.hyponyms(),
    "meronym": lambda s: s.part_meronyms() + s.member_meronyms() + s.substance_meronyms(),
    "holonym": lambda s: s.part_holonyms() + s.member_holonyms() + s.substance_holonyms(),
    "similar": lambda s: s.similar_tos(),
    "also_see": lambda s: s.also_sees() + [o.synset() for lemma in s.lemmas() for o in lemma.also_sees()],
    "verb_group": lambda s: s.verb_groups(),
    "entailment": lambda s: s.entailments(),
    "antonym": lambda s: [other.synset() for lemma in s.lemmas() for other in lemma.antonyms()],
}


class Entry(NamedTuple):
    lemma: str
    pos: str


class Sense(NamedTuple):
    synset: int
    tagged: int
    """How often SemCor tags it."""


@cache
def synsets() -> list[Synset]:
    """NLTK's synsets, in the order of the lexicon's ids."""
    return sorted(wordnet.all_synsets(), key=_address)


@cache
def senses() -> dict[Entry, list[Sense]]:
    """Every entry, in the order of the lexicon's ids, with its senses from the commonest down."""
    numbered = defaultdict(dict)
    with wordnet.open("index.sense") as lines:
        for line in lines.read().splitlines():
            key, offset, number, count = line.split()
            name, _, kind = key.partition("%")
            pos = _POS_OF_LETTER[_LETTER_OF_DIGIT[kind[0]]]
            synset = _synset_ids()[POS.index(pos), int(offset)]
            numbered[Entry(name.replace("_", " "), pos)][int(number)] = Sense(synset, int(count))
    in_order = sorted(numbered, key=lambda entry: (entry.lemma, POS.index(entry.pos)))
    return {entry: [sense for _, sense in sorted(numbered[entry].items())] for entry in in_order}


@cache
def entry_ids() -> dict[Entry, int]:
    return {entry: index for index, entry in enumerate(senses())}


@cache
def common_entries() -> set[Entry]:
    """The entries that WordNet writes without a capital in some sense."""
    lemmas = (lemma for synset in synsets() for lemma in synset.lemmas())
    return {_entry(lemma) for lemma in lemmas if lemma.name() == lemma.name().lower()}


def exceptions() -> dict[Entry, list[str]]:
    """The irregular forms that WordNet lists, with their lemmas. Phrases keep their underscores."""
    found = {}
    for pos in POS:
        with wordnet.open(f"{pos.lower()}.exc") as lines:
            rows = map(str.split, lines.read().splitlines())
            found |= {Entry(form, pos): lemmas for form, *lemmas in rows}
    return found


def relation_tables() -> Tables:
    antonyms, derived = defaultdict(set), defaultdict(set)
    for synset in synsets():
        for lemma in synset.lemmas():
            antonyms[_entry(lemma)].update(_ids(lemma.antonyms()))
            derived[_entry(lemma)].update(_ids(lemma.derivationally_related_forms() + lemma.pertainyms()))
    tables = {
        "proper": np.array([entry not in common_entries() for entry in senses()]),
        "sense_counts": np.array([sense.tagged for row in senses().values() for sense in row], np.uint16),
        "synset_class": np.array([CLASSES.index(synset.lexname()) for synset in synsets()], np.uint8),
        **pack_rows("senses", [[sense.synset for sense in row] for row in senses().values()]),
        **pack_rows("members", [_ids(synset.lemmas()) for synset in synsets()]),
        **pack_rows("antonyms", [sorted(antonyms[entry]) for entry in senses()]),
        **pack_rows("derived", [sorted(derived[entry]) for entry in senses()]),
    }
    for name in LINKS:
        linked = (_LINKED[name](synset) for synset in synsets())
        tables |= pack_rows(name, [sorted({_synset_ids()[_address(s)] for s in row}) for row in linked])
    return tables


def _address(synset: Synset) -> tuple[int, int]:
    return POS.index(_POS_OF_LETTER[synset.pos()]), synset.offset()


@cache
def _synset_ids() -> dict[tuple[int, int], int]:
    return {_address(synset): index for index, synset in enumerate(synsets())}


def _entry(lemma: Lemma) -> Entry:
    return Entry(lemma.name().lower().replace("_", " "), _POS_OF_LETTER[lemma.synset().pos()])


def _ids(lemmas: Iterable[Lemma]) -> list[int]:
    return list(dict.fromkeys(entry_ids()[_entry(lemma)] for lemma in lemmas))
