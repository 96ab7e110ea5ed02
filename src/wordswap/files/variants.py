"""From a stream of rows to each row's variants, whatever does the rewriting."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, tee

from wordswap.files.rows import AnyRow, Cell, Rewritten, Row, Variant, edited
from wordswap.results import Rewrite
from wordswap.rewriting.options import RewriteOptions
from wordswap.settings import Settings
from wordswap.text.words import Span

Text = tuple[str, Sequence[Span]]
# Yields each text's distinct rewrites, in order. It may read a bounded number of texts ahead.
Rewriter = Callable[[Iterator[Text]], Iterator[list[Rewrite]]]

# A row without text still takes a turn, or reading ahead would pile up a long run of such rows.
_NO_CELLS = (Cell("", ""),)


def rewrite_rows(rows: Iterable[AnyRow], rewriter: Rewriter, keep_original: bool) -> Rewritten[AnyRow]:
    """Pair each row with its variants, of which there is at least one."""
    ahead, behind = tee(rows)
    results = rewriter((cell.text, cell.keep_spans) for row in ahead for cell in row.cells or _NO_CELLS)
    for row in behind:
        by_cell = list(islice(results, len(row.cells or _NO_CELLS)))
        yield row, _combine(row, by_cell[: len(row.cells)], keep_original)


def _combine(row: Row, by_cell: list[list[Rewrite]], keep_original: bool) -> list[Variant]:
    originals = [edited(cell.text) for cell in row.cells]
    choices = [
        list(filter(row.admits, rewrites)) or [original]
        for rewrites, original in zip(by_cell, originals, strict=True)
    ]
    # A cell with fewer rewrites than its neighbours uses them again.
    versions = [
        [rewrites[index % len(rewrites)] for rewrites in choices]
        for index in range(max(map(len, choices), default=1))
    ]
    if keep_original:
        versions = [originals, *(version for version in versions if version != originals)]
    return [Variant(*numbered) for numbered in enumerate(versions, 0 if keep_original else 1)]


def load_rewriter(settings: Settings, options: RewriteOptions, n: int) -> Rewriter:
    from wordswap.substituter import Substituter

    return partial(Substituter.load(**vars(settings)).variants_many, n=n, **vars(options))
