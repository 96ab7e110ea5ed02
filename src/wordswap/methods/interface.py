"""What every method offers: from targets to ranked substitutes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from wordswap.text.words import Span


class Target(NamedTuple):
    """The word or phrase at `text[start:end]`. The text may be of any length: the method cuts a window."""

    text: str
    start: int
    end: int
    pos: str | None = None
    """NOUN, VERB, ADJ or ADV, if the caller knows it."""


class Passage(NamedTuple):
    """A sentence or a few, and the words in it that may change, in order."""

    text: str
    spans: Sequence[Span]


@dataclass(frozen=True)
class Preferences:
    """Which substitutes the caller wants."""

    simpler: bool = False
    exclude: frozenset[str] = frozenset()
    """WordNet relations to the target that rule a word out, from `wordswap.lexicon.RELATIONS`."""
    allow_offensive: bool = False


class Candidate(NamedTuple):
    """`text` is inflected and cased to drop in. `score` runs from 0 to 1."""

    text: str
    lemma: str
    score: float


class Proposal(NamedTuple):
    """What could replace one word in a text that nobody will read over."""

    candidates: list[Candidate]
    """A few, safest first, possibly none. A calibrated `score` is the chance that the meaning holds."""
    tag: str | None = None
    """The word's Penn tag, from a method that has a tagger."""
    is_name: bool = False
    """Whether that tagger finds the word at all likely to be part of a name."""


class Method(Protocol):
    """Each call takes a batch and answers in order. An answer does not depend on the rest of its batch."""

    @property
    def has_tagger(self) -> bool: ...

    @property
    def default_min_score(self) -> float:
        """The score that an edit needs unless the caller says otherwise."""

    @property
    def batch_words(self) -> int:
        """How many words of text to give `propose` at once. More is faster, and takes more memory."""

    def suggest(self, targets: Sequence[Target], k: int, preferences: Preferences) -> list[list[Candidate]]:
        """Up to `k` substitutes for each target, best first."""

    def rank(
        self, targets: Sequence[Target], words: Sequence[Sequence[str]], preferences: Preferences
    ) -> list[list[Candidate]]:
        """All of each target's `words`, best first. A candidate's `lemma` is the word as it was given."""

    def propose(self, passages: Sequence[Passage], preferences: Preferences) -> list[list[Proposal]]:
        """One proposal for each span of each passage."""
