"""What a run has done so far."""

from dataclasses import dataclass

from wordswap.files.rows import Variant
from wordswap.text.words import count_words


@dataclass
class Summary:
    """`words` and `edits` count over all variants but the originals. `total_rows` is None for a pipe."""

    total_rows: int | None = None
    rows: int = 0
    resumed_rows: int = 0
    rows_written: int = 0
    rows_short_of_variants: int = 0
    words: int = 0
    edits: int = 0
    fresh_words: int = 0
    """The input's words in the rows that were not resumed."""

    @property
    def rate(self) -> float:
        return self.edits / self.words if self.words else 0.0

    def add(self, variants: list[Variant], wanted: int, resumed: bool) -> None:
        words = sum(count_words(rewrite.original) for rewrite in variants[0].rewrites)
        made = variants[-1].number
        self.rows += 1
        self.resumed_rows += resumed
        self.rows_written += len(variants)
        self.rows_short_of_variants += words > 0 and made < wanted
        self.words += words * max(made, 1)
        self.edits += sum(len(rewrite.edits) for variant in variants for rewrite in variant.rewrites)
        self.fresh_words += 0 if resumed else words
