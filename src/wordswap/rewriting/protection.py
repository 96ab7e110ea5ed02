"""Which words may change, and which substitutes may take their place."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wordswap.methods.interface import Proposal
from wordswap.rewriting.language import foreign_words
from wordswap.rewriting.names import name_words
from wordswap.rewriting.options import RewriteOptions
from wordswap.rewriting.patterns import Patterns
from wordswap.rewriting.phrases import phrase_words
from wordswap.rewriting.vocabulary import Word
from wordswap.rewriting.word_lists import BEFORE_SEASONS, COUNTED_UNITS, NUMBER_WORDS
from wordswap.text.words import Span, fold

_TAGS = {
    "names": "NNP NNPS",
    "numbers": "CD LS",
    "foreign": "FW",
    "function_words": "CC DT EX IN MD PDT POS PRP PRP$ RP TO UH WDT WP WP$ WRB",
    "urls": "ADD",
    "phrases": "AFX GW",
}
_LETTERS = re.compile(r"[^\W_]+")


class Protection:
    """The caller's phrases, patterns and classes, ready to apply to many texts."""

    def __init__(self, options: RewriteOptions, has_tagger: bool) -> None:
        self.classes = frozenset(options.protect)
        self._has_tagger = has_tagger
        self._tags = {tag for name in self.classes for tag in _TAGS.get(name, "").split()}
        self._patterns = Patterns(self.classes)
        self._keep_patterns = [re.compile(pattern) for pattern in options.keep_patterns]
        self._keep = {tuple(_LETTERS.findall(fold(phrase))) for phrase in options.keep} - {()}
        self._keep_lengths: dict[str, set[int]] = {}
        for phrase in self._keep:
            self._keep_lengths.setdefault(phrase[0], set()).add(len(phrase))

    def mask(self, text: str, keep_spans: Iterable[Span]) -> bytearray:
        """One byte for each character: 1 where no edit may reach."""
        mask = bytearray(len(text))
        matches = (match.span() for pattern in self._keep_patterns for match in pattern.finditer(text))
        for spans in (keep_spans, matches, self._kept_phrases(text), self._patterns.spans(text)):
            for start, end in spans:
                mask[start:end] = b"\1" * (end - start)
        return mask

    def open_words(
        self,
        text: str,
        spans: Sequence[Span],
        words: Sequence[Word],
        sentences: Sequence[range],
        mask: bytearray,
    ) -> list[int]:
        """The indices of the words that no rule protects."""
        classes = self.classes
        closed: set[int] = set()
        if "names" in classes:
            closed.update(name_words(text, spans, words, sentences, self._has_tagger))
        if "numbers" in classes:
            closed.update(_counted_units(words))
        if "dates" in classes:
            closed.update(_autumns(words))
        if "phrases" in classes:
            closed.update(phrase_words(text, spans, words))
        if "foreign" in classes:
            scores = [
                0 if mask[start] else word.englishness for word, (start, _) in zip(words, spans, strict=True)
            ]
            closed.update(foreign_words(scores, sentences))
        return [
            at
            for at, word in enumerate(words)
            if classes.isdisjoint(word.classes) and at not in closed and mask.find(1, *spans[at]) < 0
        ]

    def tagger_objects(self, proposal: Proposal) -> bool:
        """Whether the method's tagger puts the word in a protected class."""
        return proposal.tag in self._tags or (proposal.is_name and "names" in self.classes)

    def _kept_phrases(self, text: str) -> Iterator[Span]:
        if not self._keep:
            return
        matches = list(_LETTERS.finditer(text))
        tokens = tuple(fold(match[0]) for match in matches)
        for at, token in enumerate(tokens):
            for length in self._keep_lengths.get(token, ()):
                if at + length <= len(tokens) and tokens[at : at + length] in self._keep:
                    yield matches[at].start(), matches[at + length - 1].end()


def _autumns(words: Sequence[Word]) -> Iterator[int]:
    """Where "fall" may be the season."""
    return (
        at
        for at, word in enumerate(words)
        if word.folded == "fall" and words[at - 1].folded in BEFORE_SEASONS
    )


def _counted_units(words: Sequence[Word]) -> Iterator[int]:
    """Such as "points" in "20 points" and in "20 more points"."""
    for at, word in enumerate(words):
        if not COUNTED_UNITS.isdisjoint(word.forms) and any(
            before.folded in NUMBER_WORDS or before.folded[0].isdigit()
            for before in words[max(0, at - 2) : at]
        ):
            yield at
