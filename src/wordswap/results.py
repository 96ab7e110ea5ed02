"""What wordswap returns. Offsets count code points, as Python's string indices do."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """Replace `original[start:end]`, which reads `old`, with `new`. It takes in an article that must change."""

    start: int
    end: int
    old: str
    new: str
    score: float


@dataclass(frozen=True)
class Substitute:
    """A word that fits: `text` is inflected and cased to drop in, and `edit` applies it."""

    text: str
    lemma: str
    score: float
    edit: Edit


@dataclass(frozen=True)
class Rewrite:
    """`text` is `original` with `edits` applied. The edits are in order and never overlap."""

    original: str
    text: str
    edits: tuple[Edit, ...]
