"""From a masked language model's logits to words that a writer could use."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordswap.encoder.interface import Encoder, Floats, Ints
from wordswap.lexicon import TAG_POS, load_lexicon
from wordswap.methods.guessing import possible_tags
from wordswap.methods.interface import Candidate, Preferences, Target
from wordswap.text.case import copy_case
from wordswap.text.function_words import FUNCTION_WORDS

_VOTERS = 10
# A word rarer than this has a token only because it starts commoner ones: "congest", "percept".
_RAREST_ZIPF = 2.3
# With `simpler`, a word ten times as common gains this much log-probability, up to everyday words.
_SIMPLER_GAIN = 1.0
_EVERYDAY_ZIPF = 5.0


class Choice(NamedTuple):
    """A word that passed the filters. `column` is its place in the logits, and `text` is cased to drop in."""

    column: int
    text: str
    lemma: str


class Vocabulary:
    """The tokens that start a word. `head` gives logits with one column for each of `words`."""

    def __init__(self, encoder: Encoder) -> None:
        self._tokenizer = encoder.tokenizer
        whole_words = encoder.tokenizer.whole_words
        self.words = sorted(whole_words, key=whole_words.__getitem__)
        self.token_ids = np.sort(np.fromiter(whole_words.values(), np.int64))
        self.head = encoder.head(self.token_ids)

    def shortlist(self, target: Target, logits: Floats, size: int, preferences: Preferences) -> list[Choice]:
        """The likeliest `size` words that pass the filters, one for each lemma, likeliest first."""
        lexicon, written = load_lexicon(), target.text[target.start : target.end]
        tags = possible_tags(target, (self.words[column] for column in _top(logits, _VOTERS)))
        pieces = self._tokenizer.tokenize(written).ends
        # For a rare target the model copies its first token, or starts another long word: "sting" + "y".
        is_split = len(pieces) > 1
        needed_pos = target.pos or (TAG_POS[tags[0]] if is_split and tags else None)
        rules = _Rules(target, preferences, written[: pieces[0]] if is_split else written)
        chosen: dict[str, Choice] = {}
        for column in _descending(logits, 4 * size):
            token = self.words[column]
            if not rules.allow(token) or (lexicon.analyse(token) and not lexicon.analyse(token, needed_pos)):
                continue
            lemma = _lemma(token.lower(), tags)
            if lemma not in chosen:
                chosen[lemma] = Choice(column, copy_case(written, token.lower()), lemma)
                if len(chosen) == size:
                    break
        return list(chosen.values())


def as_shares(
    words: Sequence[tuple[str, str]], log_scores: Sequence[float] | Floats, preferences: Preferences
) -> list[Candidate]:
    """Score each (text, lemma) by its share of the probability that they have together, best first."""
    scores = np.array(log_scores, np.float64)
    if preferences.simpler:
        zipfs = [load_lexicon().word_zipf(text) for text, _ in words]
        scores += _SIMPLER_GAIN * np.minimum(zipfs, _EVERYDAY_ZIPF)
    weights = np.exp(scores - scores.max(initial=-np.inf))
    shares = (weights / weights.sum()).tolist()
    candidates = [Candidate(text, lemma, share) for (text, lemma), share in zip(words, shares, strict=True)]
    return [candidates[index] for index in np.argsort(-scores, kind="stable")]


class _Rules:
    """Which words may replace one target."""

    def __init__(self, target: Target, preferences: Preferences, first_token: str) -> None:
        self._lexicon = lexicon = load_lexicon()
        written = target.text[target.start : target.end]
        self._allows_names = written[0].isupper()
        self._allows_offensive = preferences.allow_offensive
        self._entries = lexicon.analyse(written, target.pos)
        self._own = {first_token.lower()}.union(*map(_lemmas, [written, *written.split()]))
        self._synonyms = {other for entry in self._entries for other in lexicon.related(entry, "synonyms")}
        self._excluded = {
            other
            for entry in self._entries
            for relation in preferences.exclude
            for other in lexicon.related(entry, relation)
        }

    def allow(self, token: str) -> bool:
        lexicon, word = self._lexicon, token.lower()
        if word in FUNCTION_WORDS and self._synonyms.isdisjoint(lexicon.analyse(word)):
            return False  # "outside" may stand for "outdoor".
        if not lexicon.is_word(word) or lexicon.word_zipf(word) < _RAREST_ZIPF:
            return False
        if not self._own.isdisjoint(_lemmas(word)):
            return False
        if lexicon.is_offensive(word) and not self._allows_offensive:
            return False
        entries = lexicon.analyse(word)
        is_name = all(lexicon.proper[entry] for entry in entries) if entries else token != word
        if is_name and not self._allows_names:
            return False
        return self._excluded.isdisjoint(entries) and not any(
            lexicon.is_opposite(own, entry) for own in self._entries for entry in entries
        )


def _lemmas(word: str) -> set[str]:
    """The word, and every lemma that it could be a form of."""
    lexicon = load_lexicon()
    return {word.lower(), *(map(lexicon.lemma, lexicon.analyse(word)))} | {lexicon.lemma_of(word, "NNS")}


def _lemma(word: str, tags: list[str]) -> str:
    lexicon = load_lexicon()
    if tags and lexicon.analyse(word, TAG_POS[tags[-1]]):
        return lexicon.lemma_of(word, tags[-1])
    entries = lexicon.analyse(word)
    return lexicon.lemma(entries[0]) if entries else lexicon.lemma_of(word, tags[-1] if tags else "NN")


def _top(logits: Floats, count: int) -> Ints:
    """The columns of the `count` highest logits and any that tie with them, highest first."""
    least = np.partition(logits, -count)[-count] if count < len(logits) else -np.inf
    columns = np.flatnonzero(logits >= least)
    return columns[np.argsort(-logits[columns], kind="stable")]


def _descending(logits: Floats, expected: int) -> Iterator[int]:
    """Every column from the highest logit down. All are sorted only if more than `expected` are read."""
    first = _top(logits, expected).tolist()
    yield from first
    yield from islice(_top(logits, len(logits)).tolist(), len(first), None)
