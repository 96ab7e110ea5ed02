"""The formats, and which one a file is in."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from wordswap.errors import InputError, needs_extra
from wordswap.files.formats import conll, delimited, jsonl, lines, plain
from wordswap.files.layout import Layout
from wordswap.files.rows import Rewritten, Row
from wordswap.files.source import Source

EXTENSIONS = {
    "text": (".txt", ".text", ".en"),
    "document": (".md", ".markdown", ".html", ".htm", ".rst"),
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "jsonl": (".jsonl", ".ndjson", ".json"),
    "conll": (".conll", ".conllu", ".iob", ".iob2", ".bio"),
    "parquet": (".parquet", ".pq"),
}
PLAIN = ("text", "document")
GZIP_EXTENSIONS = (".gz", ".gzip")

_TEXT_READERS: dict[str, Callable[[Source, Layout], Iterator[Row]]] = {
    "text": plain.read_lines,
    "document": plain.read_document,
    "csv": partial(delimited.read, ","),
    "tsv": partial(delimited.read, "\t"),
    "jsonl": jsonl.read,
    "conll": conll.read,
}


class Format(NamedTuple):
    name: str
    read: Callable[[Source, Layout], Iterator[Row]]
    write: Callable[[Source, Layout, Rewritten[Any], IO[bytes]], None]


def format_by_extension(path: Path | None) -> str | None:
    """None if the path has no extension, or an unknown one."""
    if path and path.suffix.lower() in GZIP_EXTENSIONS:
        path = path.with_suffix("")
    suffix = path.suffix.lower() if path else ""
    return next((name for name, extensions in EXTENSIONS.items() if suffix in extensions), None)


def choose_format(source: Source, output: Path | None, layout: Layout) -> Format:
    """The format asked for, or the one that the files' names give. Options must suit it."""
    names = ", ".join(EXTENSIONS)
    given, wanted = format_by_extension(source.path), format_by_extension(output)
    name = layout.format or given
    if name is None and source.path and source.path.suffix.lower() not in ("", *GZIP_EXTENSIONS):
        raise source.error(f"its name does not tell its format. Set --format to one of {names}.")
    name = name or wanted or "text"
    if name not in EXTENSIONS:
        raise InputError(f"There is no format {name!r}. Choose from {names}.")
    if wanted not in (None, name, given) and not {name, wanted} <= set(PLAIN) and wanted != "text":
        raise InputError(f"{output} would hold {name}, not {wanted}: the output keeps the input's format.")
    for option, is_set, formats in (
        ("--column", layout.columns, ("csv", "tsv", "jsonl", "conll", "parquet")),
        ("--spans", layout.spans, ("jsonl",)),
        ("--delimiter", layout.delimiter, ("csv", "tsv")),
        ("--header", layout.header is not None, ("csv", "tsv")),
    ):
        if is_set and name not in formats:
            raise source.error(f"this is read as {name}, but {option} needs --format {' or '.join(formats)}.")
    if name != "parquet":
        return Format(name, _TEXT_READERS[name], lines.write)
    with needs_extra("parquet", "Parquet"):
        from wordswap.files.formats import parquet
    return Format(name, parquet.read, parquet.write)
