"""JSON Lines. A column is a field, or a path to one such as `translation.en`."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from wordswap.files.formats.json_text import DECODER, JsonPath, JsonText
from wordswap.files.formats.labels import Label, find_labels
from wordswap.files.layout import Layout, find_column
from wordswap.files.rows import Cell, TextRow, Variant, Verbatim
from wordswap.files.source import Line, Source, take_sample
from wordswap.results import Edit
from wordswap.text.edits import apply_edits

_MOST_NESTING = 5
_MOST_LIST_ITEMS = 20


@dataclass
class _JsonRow(TextRow):
    paths: list[JsonPath]
    labels: list[list[Label]]
    """Like `paths`, one for each cell."""
    variant_key: str | None

    def render(self, variant: Variant) -> str:
        spelling, edits = JsonText(self.raw), list[Edit]()
        for path, labels, rewrite in zip(self.paths, self.labels, variant.rewrites, strict=True):
            if not rewrite.edits:
                continue
            edits += spelling.edit_string(path, rewrite.edits)
            for label in labels:
                start, end = rewrite.map_span(label.start, label.end)
                for place, old, new in (
                    (label.start_path, label.start, start),
                    (label.end_path, label.end, end),
                ):
                    if place and new != old:
                        edits.append(Edit(*spelling.locate(place), str(old), str(new), 0))
        if self.variant_key:
            end = len(self.raw.rstrip()[:-1].rstrip())
            space = " " if '": ' in self.raw else ""
            comma = "" if self.raw[end - 1] == "{" else "," + space
            edits.append(Edit(end, end, "", f"{comma}{self.variant_key}:{space}{variant.number}", 0))
        return apply_edits(self.raw, sorted(set(edits), key=lambda edit: edit.start))


def read(source: Source, layout: Layout) -> Iterator[TextRow]:
    lines = source.lines()
    mark = next(lines)
    sample = take_sample(lines)
    columns = _find_columns(
        [parse_line(line, source) for line in sample if line.text.strip()], layout, source
    )
    variant_key = json.dumps(layout.variant_column) if layout.numbered else None
    yield Verbatim(*mark)
    for line in chain(sample, lines):
        if not line.text.strip():
            yield Verbatim(*line)
            continue
        record = parse_line(line, source)
        if variant_key and layout.variant_column in record:
            layout.find_columns(list(record), source)  # Raises, as it would have in the sample.
        cells, paths, labels = [], [], []
        for path, span_paths in columns.items():
            if isinstance(text := _get(record, path), str):
                found = [label for at in span_paths for label in _labels(record, at, text, source, line)]
                cells.append(Cell(_name(path), text, [(a.start, a.end) for a in found if a.start < a.end]))
                paths.append(path)
                labels.append(found)
        yield _JsonRow(line.number, cells, line.text, line.ending, paths, labels, variant_key)


def parse_line(line: Line, source: Source) -> dict[str, Any]:
    rule = "JSON Lines holds one whole object on each line"
    try:
        record = DECODER.decode(line.text)
    except (ValueError, RecursionError) as error:
        cause = (
            f"{error.msg}, at character {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        )
        raise source.error(f"this is not valid JSON ({cause}). {rule}.", line.number) from None
    if not isinstance(record, dict):
        raise source.error(f"{rule}, and this is not an object.", line.number)
    return record


def _labels(record: dict[str, Any], path: JsonPath, text: str, source: Source, line: Line) -> list[Label]:
    try:
        return list(find_labels(_get(record, path), path, text))
    except ValueError as error:
        raise source.error(f"in {_name(path)!r}, {error}", line.number) from None


def _find_columns(
    records: list[dict[str, Any]], layout: Layout, source: Source
) -> dict[JsonPath, list[JsonPath]]:
    """The path of each text, with the paths of the spans that point into it."""
    if not any(records):
        return {}
    depth = max((name.count(".") for name in layout.columns + layout.spans), default=0)
    types = defaultdict[JsonPath, set[type]](set)
    for record in records:
        for path, value in _walk(record, (), min(depth, _MOST_NESTING)):
            types[path].add(type(value))
    paths = list(types)
    names = list(map(_name, paths))
    columns = {paths[place]: list[JsonPath]() for place in layout.find_columns(names, source)}
    for path in columns:
        if str not in types[path] and types[path] & {list, dict}:
            name = _name(path)
            inner = f"{name}.0" if list in types[path] else f"{name}.FIELD"
            raise source.error(f"{name!r} holds lists or objects. Name a text inside it, as in {inner!r}.")
    for option in layout.spans:
        field, _, column = option.partition("=")
        if not column and len(columns) > 1:
            raise source.error(f"say which column the spans point into: --spans {field}=COLUMN.")
        owner = paths[find_column(column, names, source)] if column else next(iter(columns))
        if owner not in columns:
            raise source.error(f"--spans {option} points into {column!r}, which is not a --column.")
        columns[owner].append(paths[find_column(field, names, source)])
    return columns


def _walk(value: Any, path: JsonPath, depth: int) -> Iterator[tuple[JsonPath, Any]]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value[:_MOST_LIST_ITEMS]):
        yield (*path, key), item
        if depth and isinstance(item, dict | list):
            yield from _walk(item, (*path, key), depth - 1)


def _get(value: Any, path: JsonPath) -> Any:
    for key in path:
        if isinstance(value, dict):
            value = value.get(key)
        elif isinstance(value, list) and isinstance(key, int) and key < len(value):
            value = value[key]
        else:
            return None
    return value


def _name(path: JsonPath) -> str:
    return ".".join(map(str, path))
