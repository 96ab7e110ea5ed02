"""The one shape that every benchmark is read into."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Votes(NamedTuple):
    """How many annotators accepted a substitute, of the `total` who were sure either way."""

    accepts: int
    total: int


@dataclass(frozen=True, slots=True)
class Item:
    """One target, at `text[start:end]`, and what people would put in its place."""

    id: str
    text: str
    start: int
    end: int
    lemma: str
    """TSAR gives none, so there it is the word itself."""
    pos: str | None
    """NOUN, VERB, ADJ or ADV. TSAR gives none."""
    gold: Mapping[str, int]
    """Votes for each substitute, most first, possibly none. In LS07 "pn" stands for a proper name."""
    candidates: tuple[str, ...] = ()
    """The words to order in the ranking task, sorted. TSAR has none."""
    before: str = ""
    """CoInCo: the sentence before `text`."""
    after: str = ""
    """CoInCo: the sentence after `text`."""
    document: str | None = None
    """CoInCo and Swords: the name of the MASC file that the text is from."""
    judged: Mapping[str, Votes] = field(default_factory=dict)
    """Swords: every substitute shown to annotators, rejected ones too."""
    coinco_ids: tuple[str, ...] = ()
    """Swords: the ids of the CoInCo items for the same word."""

    @property
    def word(self) -> str:
        """The target as it stands in the text."""
        return self.text[self.start : self.end]
