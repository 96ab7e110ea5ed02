"""Penn tags from the encoder's own hidden states, so that no second model is needed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordswap.encoder.interface import Bools, Floats
from wordswap.lexicon import POS, TAG_POS, load_lexicon
from wordswap.lexicon.forms import TAGS as TAGS_OF_POS
from wordswap.memory import remember_words
from wordswap.methods.onepass.network import Network
from wordswap.text.function_words import FUNCTION_WORDS, NEGATIONS
from wordswap.text.words import fold

OPEN_TAGS = tuple(TAG_POS)
# fmt: off
TAGS = (
    *OPEN_TAGS, "NNP", "NNPS", "ADD", "AFX", "CC", "CD", "DT", "EX", "FW", "GW", "HYPH", "IN", "LS", "MD",
    "NFP", "PDT", "POS", "PRP", "PRP$", "RP", "SYM", "TO", "UH", "WDT", "WP", "WP$", "WRB", "XX",
    "$", "''", "``", ",", ".", ":", "-LRB-", "-RRB-",
)
# fmt: on
_NAMES = slice(len(OPEN_TAGS), len(OPEN_TAGS) + 2)
_OF_POS = {pos: np.array([TAG_POS[tag] == pos for tag in OPEN_TAGS]) for pos in set(TAG_POS.values())}
# In log-probability: how far the lexicon's forms outweigh the tagger.
_FORM_WEIGHT = 4.0
_LEAST_OPEN_CHANCE = 0.02
_MARKS, _ENDINGS = ".,:;!?\"')(-$/", ("s", "ed", "ing", "ly")


class Tagging(NamedTuple):
    likeliest: list[str]
    """Each word's likeliest tag of all."""
    tags: list[str]
    """Each word's tag as a noun, verb, adjective or adverb, under which its substitutes are sought."""
    confidence: Floats
    """The tagger's probability of that tag."""
    name_chance: Floats
    closed: Bools
    """Whether it is a function word, number or negation that the caller gave no part of speech for."""


def tagger_features(words: Sequence[str], layers: Floats) -> Floats:
    """`layers` [words, layers, width] holds each word's mean hidden states."""
    spellings = np.array([_spelling_features(word) for word in words], np.float32)
    return np.concatenate([layers.reshape(len(words), -1), spellings], axis=1)


def tag_words(
    network: Network, words: Sequence[str], layers: Floats, known_pos: Sequence[str | None]
) -> Tagging:
    logits = network(tagger_features(words, layers))
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    open_chances = chances[:, : len(OPEN_TAGS)].copy()
    open_chances[:, :2] += chances[:, _NAMES]  # A name that is asked about is treated as a noun.
    fits = np.log(open_chances + 1e-9) + _FORM_WEIGHT * np.array([_forms(word) for word in words])
    for row, pos in enumerate(known_pos):
        if pos is not None:
            fits[row, ~_OF_POS[pos]] = -np.inf
    negation = np.array([fold(word) in NEGATIONS for word in words])
    unlikely = (open_chances.sum(axis=1) < _LEAST_OPEN_CHANCE) & [" " not in word for word in words]
    chosen = fits.argmax(axis=1)
    return Tagging(
        [TAGS[index] for index in logits.argmax(axis=1).tolist()],
        [OPEN_TAGS[index] for index in chosen.tolist()],
        chances[np.arange(len(words)), chosen],
        chances[:, _NAMES].sum(axis=1),
        (negation | unlikely) & [pos is None for pos in known_pos],
    )


@remember_words
def _forms(word: str) -> Floats:
    """For each open tag, whether the lexicon has this form. It counts more for a phrase."""
    lexicon, word = load_lexicon(), " ".join(word.lower().split())
    forms = {
        tag
        for entry in lexicon.analyse(word)
        for tag in TAGS_OF_POS[POS[lexicon.pos[entry]]]
        if lexicon.inflect(lexicon.lemma(entry), tag) == word
    }
    if not forms and " " in word:  # A phrase that the lexicon lacks: "ran quickly", "big dogs".
        first, *_, last = word.split()
        return _forms(first if lexicon.is_usually_verb(first) else last) * 4
    return np.array([tag in forms for tag in OPEN_TAGS], np.float32) * (4 if " " in word else 1)


@remember_words
def _spelling_features(word: str) -> Floats:
    lexicon = load_lexicon()
    entries, capital = lexicon.analyse(word), word[:1].isupper()
    common = any(not lexicon.proper[entry] for entry in entries) or word.lower() in FUNCTION_WORDS
    shape = [
        capital,
        word.isupper(),
        word.islower(),
        any(map(str.isdigit, word)),
        word.isalpha(),
        "-" in word,
    ]
    kinds = [common, capital and not common, bool(entries) and not common]
    # Marks such as ")." share one token, and so one hidden state.
    edges = [word[0] == mark for mark in _MARKS] + [word.lower().endswith(ending) for ending in _ENDINGS]
    return np.array([*shape, *kinds, *_forms(word).clip(0, 1), *edges], np.float32)
