"""What wordswap returns. Offsets count code points, as Python's string indices do."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from wordswap.errors import InputError

_ARTICLE_AND_GAP = re.compile(r"(an?)(\s\W*)", re.IGNORECASE)


@dataclass(frozen=True)
class Edit:
    """Put `new` for `old`, which is `original[start:end]`. It takes in an article that must change."""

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

    def map_span(self, start: int, end: int) -> tuple[int, int]:
        """Where `original[start:end]` lies in `text`. A span that cuts a replaced word grows to cover it."""
        if not 0 <= start <= end <= len(self.original):
            raise InputError(
                f"The span {start}:{end} does not lie in a text of {len(self.original)} characters."
            )
        old, new = self._boundaries
        # An odd index falls inside a replaced word.
        at = bisect_right(old, start) - 1
        new_start = new[at] if at % 2 else new[at] + start - old[at]
        if start == end:
            return new_start, new_start
        at = bisect_left(old, end) - 1
        return new_start, new[at + 1] if at % 2 else new[at] + end - old[at]

    @cached_property
    def _boundaries(self) -> tuple[list[int], list[int]]:
        """0, then the start and end of each replaced word, in `original` and in `text`."""
        old, new = [0], [0]
        for edit in self.edits:
            start = new[-1] + edit.start - old[-1]
            old.append(edit.start)
            new.append(start)
            before, after = _ARTICLE_AND_GAP.match(edit.old), _ARTICLE_AND_GAP.match(edit.new)
            if before and after:
                old += edit.start + before.end(1), edit.start + before.end()
                new += start + after.end(1), start + after.end()
            old.append(edit.end)
            new.append(start + len(edit.new))
        return old, new
