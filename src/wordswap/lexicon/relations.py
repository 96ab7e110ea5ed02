"""WordNet as arrays. An entry is a lower-case lemma with a part of speech; a synset is one meaning."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from wordswap.lexicon.tables import Ragged, Tables, unpack_lines
from wordswap.memory import remember_words

POS = ("NOUN", "VERB", "ADJ", "ADV")
RELATIONS = ("synonyms", "antonyms", "hypernyms", "hyponyms", "meronyms", "holonyms")

# fmt: off
LINKS = (
    "hypernym", "hyponym", "meronym", "holonym", "similar", "also_see", "verb_group", "entailment", "antonym",
)
# WordNet's lexicographer files, by number.
CLASSES = (
    "adj.all", "adj.pert", "adv.all", "noun.Tops", "noun.act", "noun.animal", "noun.artifact",
    "noun.attribute", "noun.body", "noun.cognition", "noun.communication", "noun.event", "noun.feeling",
    "noun.food", "noun.group", "noun.location", "noun.motive", "noun.object", "noun.person",
    "noun.phenomenon", "noun.plant", "noun.possession", "noun.process", "noun.quantity", "noun.relation",
    "noun.shape", "noun.state", "noun.substance", "noun.time", "verb.body", "verb.change", "verb.cognition",
    "verb.communication", "verb.competition", "verb.consumption", "verb.contact", "verb.creation",
    "verb.emotion", "verb.motion", "verb.perception", "verb.possession", "verb.social", "verb.stative",
    "verb.weather", "adj.ppl",
)
# fmt: on

_CLEAR_VALENCE = 1.0


class WordNet:
    """Entries are numbered in order of lemma, then of part of speech."""

    def __init__(self, tables: Tables) -> None:
        # Lemmas and inflected forms share one sorted list of spellings.
        self._spellings = unpack_lines(tables["spellings"])
        self._spelling_zipf: NDArray[np.float32] = np.divide(tables["centizipf"], 100, dtype=np.float32)
        self._spelling_offensive: NDArray[np.bool_] = tables["offensive"]
        has_pos = tables["has_pos"]
        spellings, pos = np.divmod(np.flatnonzero(has_pos).astype(np.int32), len(POS))
        self._spelling_of = spellings.data  # A memoryview gives plain integers, three times as fast.

        self.pos: NDArray[np.int32] = pos
        """By entry: the index in `POS`."""
        self.zipf = self._spelling_zipf[spellings]
        """By entry: log10 of the uses of its spelling in a billion words, or 0 if it is too rare to tell."""
        self.pos_share: NDArray[np.float32] = np.divide(tables["pos_share"], 255, dtype=np.float32)
        """By entry: the share of its spelling's uses that are this entry."""
        self.offensive = self._spelling_offensive[spellings]
        """By entry: whether it is vulgar or a slur in its usual sense."""
        self.valence: NDArray[np.float32] = np.divide(tables["decivalence"], 10, dtype=np.float32)
        """By entry: VADER's rating of its spelling, from -4 (dreadful) to 4 (delightful), or 0."""
        self.proper: NDArray[np.bool_] = tables["proper"]
        """By entry: whether WordNet always writes it with a capital."""
        self.senses = Ragged.stored(tables, "senses")
        """Entry to synsets, commonest first."""
        self.sense_counts: NDArray[np.int32] = tables["sense_counts"].astype(np.int32)
        """Beside `senses.values`: how often each sense was tagged in SemCor."""
        self.antonyms = Ragged.stored(tables, "antonyms")
        """Entry to its direct antonyms."""
        self.derived = Ragged.stored(tables, "derived")
        """Entry to the entries of its derivations and pertainyms."""
        self.members = Ragged.stored(tables, "members")
        """Synset to entries."""
        self.gloss_words = Ragged.stored(tables, "gloss_words")
        """Synset to the entries of the content words in its definition."""
        self.links = {name: Ragged.stored(tables, name) for name in LINKS}
        """Synset to synsets."""
        self.synset_class: NDArray[np.uint8] = tables["synset_class"]
        """By synset: the index in `CLASSES`."""

    def __len__(self) -> int:
        return len(self.pos)

    @remember_words
    def entry(self, lemma: str, pos: str) -> int | None:
        """The entry of exactly this lemma and part of speech."""
        spelling = self._find(lemma)
        if spelling is None:
            return None
        entry = bisect_left(self._spelling_of, spelling)
        while entry < len(self) and self._spelling_of[entry] == spelling:
            if POS[self.pos[entry]] == pos:
                return entry
            entry += 1
        return None

    def lemma(self, entry: int) -> str:
        return self._spellings[self._spelling_of[entry]]

    def continuations(self, prefix: str) -> list[str]:
        """What follows the prefix in each spelling that starts with it."""
        first = bisect_left(self._spellings, prefix)
        last = bisect_left(self._spellings, prefix + "\U0010ffff", first)
        return [spelling[len(prefix) :] for spelling in self._spellings[first:last]]

    @remember_words
    def related(self, entry: int, relation: str) -> frozenset[int]:
        """The other entries that stand in one of `RELATIONS` to this one, in any of its senses."""
        if relation == "antonyms":
            return frozenset(self.antonyms[entry].tolist())
        synsets = self.senses.union([entry])
        if relation != "synonyms":
            synsets = self.links[relation.removesuffix("s")].union(synsets)
        return frozenset(self.members.union(synsets) - {entry})

    @remember_words
    def opposites(self, entry: int) -> frozenset[int]:
        """Antonyms with their synonyms, and an adjective's indirect antonyms. Never one of its own synonyms.

        Most adjectives are satellites, with no antonym of their own: "delicious" is similar to "tasty", whose
        antonym is "tasteless", to which "bland" is similar.
        """
        similar = self.links["similar"]
        senses = self.senses.union([entry])
        synonyms = self.members.union(senses)
        antonyms = self.antonyms.union([entry])
        opposed = self.links["antonym"].union(senses | similar.union(senses))
        found = self.members.union(self.senses.union(antonyms) | opposed | similar.union(opposed))
        return frozenset((found - synonyms) | (antonyms - {entry}))

    def is_opposite(self, entry: int, other: int) -> bool:
        """Whether `other` is among `opposites`, or one praises and the other blames: "delicious", "awful"."""
        if other in self.opposites(entry):
            return True
        low, high = sorted((self.valence[entry], self.valence[other]))
        return bool(min(-low, high) >= _CLEAR_VALENCE) and other not in self.related(entry, "synonyms")

    def _find(self, spelling: str) -> int | None:
        index = bisect_left(self._spellings, spelling)
        return index if index < len(self._spellings) and self._spellings[index] == spelling else None
