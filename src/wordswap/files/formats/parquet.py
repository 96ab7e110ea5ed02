"""Parquet, a batch at a time, with its schema, metadata and compression kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from wordswap.files.formats.arrow import ArrowColumns, ArrowRow
from wordswap.files.layout import Layout
from wordswap.files.rows import Rewritten
from wordswap.files.source import Source

_BATCH_ROWS = 512
_READ_BUFFER_BYTES = 1 << 20  # Without a buffer, a whole row group is read at once.
_ROW_GROUP_BYTES = 32 << 20
_CODECS = {"UNCOMPRESSED": "NONE", "LZ4_RAW": "LZ4"}


def read(source: Source, layout: Layout) -> Iterator[ArrowRow]:
    with _open(source) as file:
        columns, first = ArrowColumns(file.schema_arrow, layout, source), 1
        for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
            yield from columns.rows(batch, first)
            first += len(batch)


def write(source: Source, layout: Layout, rewritten: Rewritten[ArrowRow], sink: IO[bytes]) -> None:
    with _open(source) as file:
        columns, options = ArrowColumns(file.schema_arrow, layout, source), _writing_options(file)
        metadata = dict(file.metadata.metadata or {})
    # Pairs that were added after the rows lie outside the schema, which the writer stores by itself.
    for key in (b"ARROW:schema", *(columns.schema.metadata or ())):
        metadata.pop(key, None)
    with pq.ParquetWriter(sink, columns.schema, **options) as writer:
        batches, size = [], 0
        for _, group in groupby(rewritten, key=lambda item: item[0].line - item[0].index):
            batches.append(columns.rebuild(list(group)))
            if (size := size + batches[-1].nbytes) >= _ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(batches))
                batches, size = [], 0
        if batches:
            writer.write_table(pa.Table.from_batches(batches))
        if metadata:
            writer.add_key_value_metadata(metadata)


@contextmanager
def _open(source: Source) -> Iterator[pq.ParquetFile]:
    if not source.rereadable:
        raise source.error("Parquet cannot be read from a pipe. Give the file's path.")
    with source.open() as stream:
        try:
            yield pq.ParquetFile(stream, buffer_size=_READ_BUFFER_BYTES, pre_buffer=False)
        except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
            raise source.error(f"this cannot be read as Parquet ({str(error).strip()})") from error


def _writing_options(file: pq.ParquetFile) -> dict[str, Any]:
    if not (file.num_row_groups and file.metadata.num_columns):
        return {}
    codec = file.metadata.row_group(0).column(0).compression
    return {
        "compression": _CODECS.get(codec, codec),
        "use_deprecated_int96_timestamps": any(column.physical_type == "INT96" for column in file.schema),
    }
