"""From the words in a text to the lexicon's entries, and back."""

import re
from functools import cached_property

from wordswap.lexicon.relations import POS, WordNet
from wordswap.lexicon.suffixes import SUFFIXES, add_suffix, stems
from wordswap.lexicon.tables import Ragged, Tables, unpack_lines
from wordswap.memory import remember_words

TAGS = {
    "NOUN": ("NN", "NNS"),
    "VERB": ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG"),
    "ADJ": ("JJ", "JJR", "JJS"),
    "ADV": ("RB", "RBR", "RBS"),
}
TAG_POS = {tag: pos for pos, tags in TAGS.items() for tag in tags}

# Splits a phrase into words at the even indices and separators at the odd ones.
_SEPARATOR = re.compile(r"([ -])")
_LONGEST_ENTRY = 80
_PREPOSITIONS = frozenset({"of", "in", "on", "at", "to", "for", "from", "with", "by", "under", "per", "de"})
_PARTICLES = _PREPOSITIONS | {
    "up",
    "down",
    "out",
    "off",
    "back",
    "over",
    "round",
    "forward",
    "like",
    "the",
    "a",
}

# The rules of WordNet's own lemmatiser, in NLTK's order.
_MORPHY_RULES = {
    pos: [rule.split(">") for rule in rules.split()]
    for pos, rules in {
        "NOUN": "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
        "VERB": "s> ies>y es>e es> ed>e ed> ing>e ing>",
        "ADJ": "er> est> er>e est>e",
        "ADV": "",
    }.items()
}


class Lexicon(WordNet):
    """WordNet, with inflection and word frequencies. Words may be given in any case, and may be phrases."""

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self._tables = tables
        self._inflected_from = Ragged.stored(tables, "analyses")

    def analyse(self, word: str, pos: str | None = None) -> list[int]:
        """The entries that a word can be a form of, likeliest first."""
        return list(self._analyse(word, pos))

    def is_usually_verb(self, word: str) -> bool:
        return any(POS[self.pos[entry]] == "VERB" for entry in self._analyse(word, None)[:1])

    @remember_words
    def lemma_of(self, word: str, tag: str) -> str:
        """The lower-case lemma of a word with this Penn tag. An unknown word loses its regular suffix."""
        word = _normalise(word)
        if tag not in TAG_POS or not word:
            return word
        lemmas = [self.lemma(entry) for entry in self._analyse(word, TAG_POS[tag])]
        if tag not in SUFFIXES:
            return word if word in lemmas or not lemmas else lemmas[0]
        for lemma in lemmas:
            if lemma != word or (self.inflect(lemma, tag) == word and SUFFIXES[tag] in ("s", "ed")):
                return lemma
        if lemmas:
            return word
        if SUFFIXES[tag] in ("er", "est"):
            if word.startswith(("more ", "most ")):
                return word[len("more ") :]
        elif len(parts := _SEPARATOR.split(word)) > 1:
            head = self._head(parts, TAG_POS[tag])
            parts[head] = self.lemma_of(parts[head], tag)
            return "".join(parts)
        return next(iter(stems(word, tag)), word)

    @remember_words
    def inflect(self, lemma: str, tag: str) -> str:
        """The form of a lemma for a Penn tag, in lower case if it changes. Mass nouns have no plural."""
        word = _normalise(lemma)
        if tag == "VBP" and word.partition(" ")[0] == "be":
            return "are" + word.removeprefix("be")
        if tag not in SUFFIXES or not word:
            return lemma
        if form := self._irregular.get(f"{word} {tag}"):
            return form
        parts = _SEPARATOR.split(word)
        if len(parts) == 1 or TAG_POS[tag] in ("ADJ", "ADV"):
            return add_suffix(word, tag)
        head = self._head(parts, TAG_POS[tag])
        parts[head] = self.inflect(parts[head], tag)
        return "".join(parts)

    @remember_words
    def is_word(self, word: str) -> bool:
        """Whether it is an English word or one of its forms, and not a fragment or an abbreviation."""
        spelling = self._find(_normalise(word))
        return bool(self._analyse(word, None) if spelling is None else self._tables["is_word"][spelling])

    @remember_words
    def is_offensive(self, word: str) -> bool:
        """Whether it is vulgar or a slur in its usual sense."""
        word = _normalise(word)
        if (spelling := self._find(word)) is not None:
            return bool(self._spelling_offensive[spelling])
        if entries := self._analyse(word, None):
            return bool(self.offensive[entries[0]])
        parts = _SEPARATOR.split(word)[::2]
        return len(parts) > 1 and any(map(self.is_offensive, parts))

    @remember_words
    def word_zipf(self, word: str) -> float:
        """As `zipf`, for any form of an entry and for other common words."""
        spelling = self._find(_normalise(word))
        return 0.0 if spelling is None else float(self._spelling_zipf[spelling])

    def lemmatise(self, word: str, pos: str) -> str:
        """Exactly what NLTK's `WordNetLemmatizer` gives, faults included. The Swords benchmark uses it."""
        if exceptions := self._morphy_exceptions.get(f"{word} {pos}"):
            forms = exceptions.split()
        else:
            forms = [word.removesuffix(old) + new for old, new in _MORPHY_RULES[pos] if word.endswith(old)]
        known = [
            form
            for form in (word, *forms)
            if " " not in form and self.entry(form.replace("_", " "), pos) is not None
        ]
        return min(known, key=len, default=word)

    @cached_property
    def _irregular(self) -> dict[str, str]:
        return dict(line.split("\t") for line in unpack_lines(self._tables["irregular"]))

    @cached_property
    def _morphy_exceptions(self) -> dict[str, str]:
        return dict(line.split("\t") for line in unpack_lines(self._tables["morphy_exceptions"]))

    @remember_words
    def _analyse(self, word: str, pos: str | None) -> tuple[int, ...]:
        if pos is not None:
            return tuple(entry for entry in self._analyse(word, None) if POS[self.pos[entry]] == pos)
        word = _normalise(word)
        if len(word) > _LONGEST_ENTRY:
            return ()
        spelling = self._find(word)
        # A row is stored only where the order matters or the spelling is an inflected form.
        if spelling is not None and len(stored := self._inflected_from[spelling]):
            return tuple(stored.tolist())
        found = [self.entry(word, pos) for pos in POS]
        if len(parts := _SEPARATOR.split(word)) > 1:
            found += [
                self.entry("".join([*parts[:at], self.lemma(entry), *parts[at + 1 :]]), POS[self.pos[entry]])
                for at in range(0, len(parts), 2)
                for entry in self._analyse(parts[at], None)
            ]
        elif spelling is None:
            found = [
                self.entry(stem, TAG_POS[tag])
                for tag in SUFFIXES
                for stem in stems(word, tag)
                if self.inflect(stem, tag) == word
            ]
        return tuple(dict.fromkeys(entry for entry in found if entry is not None))

    def _head(self, parts: list[str], pos: str) -> int:
        """The index of the part that inflects: "points of view", "gave up", but "double checked"."""
        words, last = parts[::2], len(parts) - 1
        if pos == "NOUN":
            return next((at - 2 for at in range(2, last, 2) if parts[at] in _PREPOSITIONS), last)
        if _PARTICLES.intersection(words[1:]):
            return 0
        if " " not in parts:
            return last
        return last if not self.is_usually_verb(words[0]) and self._analyse(words[-1], "VERB") else 0


def _normalise(word: str) -> str:
    return " ".join(word.lower().replace("’", "'").split())
