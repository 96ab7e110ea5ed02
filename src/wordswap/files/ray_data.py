"""Rewrite a Ray Data dataset."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Unpack

from wordswap.errors import needs_extra
from wordswap.files.layout import Layout
from wordswap.files.source import Source
from wordswap.files.variants import load_rewriter, rewrite_rows
from wordswap.rewriting.options import RewriteOptions
from wordswap.settings import Settings, resolve_settings

with needs_extra("ray", "rewrite_dataset"):
    import pyarrow as pa
    import ray.data

    from wordswap.files.formats.arrow import ArrowColumns

if TYPE_CHECKING:
    from wordswap.substituter import RewriteKeywords

_BATCH_ROWS = 128
_SOURCE = Source(None, unnamed="The dataset")


def rewrite_dataset(
    dataset: ray.data.Dataset,
    columns: str | Sequence[str] = "text",
    *,
    n: int | None = None,
    keep_original: bool = False,
    variant_column: str = "variant",
    method: str | None = None,
    model: str | None = None,
    device: str | None = None,
    precision: str | None = None,
    actors: int | None = None,
    **options: "Unpack[RewriteKeywords]",
) -> ray.data.Dataset:
    """The dataset with these columns rewritten, lazily, as `wordswap rewrite` would rewrite them.

    Each actor takes one core and loads the model once. Without `actors`, Ray adds them as cores allow.
    The other keywords are those of `Substituter.load` and `Substituter.rewrite`.
    """
    names = (columns,) if isinstance(columns, str) else tuple(columns)
    layout = Layout(columns=names, n=n, keep_original=keep_original, variant_column=variant_column)
    settings = resolve_settings(method, model, device, precision, threads=1)
    rewrite_options = RewriteOptions(**options)
    if schema := dataset.schema(fetch_if_missing=False):
        layout.find_columns(schema.names, _SOURCE)
    return dataset.map_batches(
        _Worker,
        fn_constructor_args=(layout, settings, rewrite_options),
        batch_size=_BATCH_ROWS,
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(size=actors),
        num_cpus=1,
        num_gpus=int(settings.device.startswith("cuda")),
    )


class _Worker:
    def __init__(self, layout: Layout, settings: Settings, options: RewriteOptions) -> None:
        self._layout = layout
        self._rewriter = load_rewriter(settings, options, layout.n or 1)

    def __call__(self, table: pa.Table) -> Iterator[pa.Table]:
        columns = ArrowColumns(table.schema, self._layout, _SOURCE)
        for batch in table.combine_chunks().to_batches():
            if rewritten := list(
                rewrite_rows(columns.rows(batch), self._rewriter, self._layout.keep_original)
            ):
                yield pa.Table.from_batches([columns.rebuild(rewritten)])
