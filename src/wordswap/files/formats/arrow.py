"""Rows out of Arrow batches and back in, for Parquet and for Ray."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa

from wordswap.files.layout import Layout
from wordswap.files.rows import Cell, Row, Variant
from wordswap.files.source import Source

_TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view(), pa.null())


@dataclass
class ArrowRow(Row):
    batch: pa.RecordBatch
    index: int


class ArrowColumns:
    """The columns to rewrite in batches of one schema. `schema` is that of the result."""

    def __init__(self, schema: pa.Schema, layout: Layout, source: Source) -> None:
        self._numbered = layout.numbered
        self._places = {schema.names[place]: place for place in layout.find_columns(schema.names, source)}
        for name, place in self._places.items():
            field = schema.field(place)
            is_dictionary = pa.types.is_dictionary(field.type)
            if (field.type.value_type if is_dictionary else field.type) not in _TEXT_TYPES:
                raise source.error(f"the column {name!r} holds {field.type}, not text.")
            if is_dictionary and field.type.index_type.bit_width < 32:
                # Rewriting makes more distinct values than a narrow index can count.
                wider = pa.dictionary(pa.int32(), field.type.value_type, field.type.ordered)
                schema = schema.set(place, field.with_type(wider))
        self.schema = schema.append(pa.field(layout.variant_column, pa.int64())) if self._numbered else schema

    def rows(self, batch: pa.RecordBatch, first: int = 1) -> Iterator[ArrowRow]:
        columns = [batch.column(place).to_pylist() for place in self._places.values()]
        for index, texts in enumerate(zip(*columns, strict=True)):
            cells = [Cell(name, text) for name, text in zip(self._places, texts, strict=True) if text]
            yield ArrowRow(first + index, cells, batch, index)

    def rebuild(self, rewritten: Sequence[tuple[ArrowRow, list[Variant]]]) -> pa.RecordBatch:
        """The variants of all the rows of one batch."""
        batch = rewritten[0][0].batch
        output = [(row, variant) for row, variants in rewritten for variant in variants]
        if len(output) > len(batch):
            batch = pa.concat_batches(
                [batch.slice(row.index, 1) for row, _ in output]
            )  # Any type can do this.
        arrays = batch.columns
        texts = {name: arrays[place].to_pylist() for name, place in self._places.items()}
        for index, (row, variant) in enumerate(output):
            for cell, rewrite in zip(row.cells, variant.rewrites, strict=True):
                texts[cell.column][index] = rewrite.text
        for name, place in self._places.items():
            arrays[place] = pa.array(texts[name], self.schema.field(place).type)
        if self._numbered:
            arrays.append(pa.array([variant.number for _, variant in output], pa.int64()))
        return pa.RecordBatch.from_arrays(arrays, schema=self.schema)
