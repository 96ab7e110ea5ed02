"""A caller's candidate may be any word or phrase. The ranker knows only its own words, so one stands in."""

from typing import NamedTuple

from wordswap.lexicon import load_lexicon
from wordswap.methods.onepass.pool import Gatherer
from wordswap.text.function_words import FUNCTION_WORDS, PREPOSITIONS
from wordswap.text.words import fold

# Taken off the score: the looser the tie to its stand-in, the less of that word's merit a candidate has.
_NEIGHBOUR_COST, _PART_COST, _STRANGER_COST = 1.5, 1.5, 3.0


class StandIn(NamedTuple):
    word: int
    cost: float
    lemma: str | None
    """The candidate's own lemma, if it can be inflected."""


def find_stand_in(gatherer: Gatherer, candidate: str, pos: str, target_entry: int) -> StandIn:
    """The word itself, else its closest neighbour in WordNet, else one of its parts, else any rare word."""
    lexicon, words, spelling = load_lexicon(), gatherer.words(pos), fold(candidate)
    target = words.of_entry[target_entry]
    exact = lexicon.entry(spelling, pos)
    entries = lexicon.analyse(spelling, pos) if exact is None else [exact]
    lemma = lexicon.lemma(entries[0]) if entries else spelling if _has_head(spelling, pos) else None
    for entry in entries[:1]:
        if words.of_entry[entry] >= 0:
            return StandIn(int(words.of_entry[entry]), 0.0, lemma)
        neighbours, closeness = gatherer.neighbours(entry)
        if (others := neighbours != target).any():
            return StandIn(int(neighbours[others][closeness[others].argmax()]), _NEIGHBOUR_COST, lemma)
    parts = [part for part in spelling.replace("-", " ").split() if part not in FUNCTION_WORDS]
    for part in parts if pos == "VERB" else reversed(parts):
        for entry in lexicon.analyse(part, pos):
            if words.of_entry[entry] not in (-1, target):
                return StandIn(int(words.of_entry[entry]), _PART_COST, lemma)
    return StandIn(len(words.entries) - 1, _STRANGER_COST, lemma)


def _has_head(phrase: str, pos: str) -> bool:
    """Whether a phrase that the lexicon lacks can be inflected: "cherry-pick" can, "in readiness" cannot."""
    words = phrase.replace("-", " ").split()
    if len(words) < 2 or pos not in ("NOUN", "VERB") or words[0] in PREPOSITIONS:
        return False
    head = words[0] if pos == "VERB" and " " in phrase else words[-1]
    return load_lexicon().entry(head, pos) is not None
