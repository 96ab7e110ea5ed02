"""Which files a run reads and writes, and whether it may."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wordswap.errors import InputError
from wordswap.files import staging
from wordswap.files.formats import PLAIN, Format, choose_format, format_by_extension
from wordswap.files.layout import Layout
from wordswap.files.source import Source


class Part(NamedTuple):
    """One input, and where it goes. `output` is None for standard output."""

    source: Source
    format: Format
    output: Path | None


def plan_parts(
    path: Path | None, output: Path | None, edits: Path | None, layout: Layout, overwrite: bool
) -> list[Part]:
    if path and not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a very long name.)
        hint = ' To rewrite a text, pipe it in: echo "Some text." | wordswap rewrite' * (" " in str(path))
        raise InputError(f"There is no file {str(path)!r}.{hint}")
    pairs = _folder_pairs(path, output, layout) if path and path.is_dir() else [(path, output)]
    parts = []
    for input_path, output_path in pairs:
        source = Source(input_path, layout.encoding)
        parts.append(Part(source, choose_format(source, output_path, layout), output_path))
    if output is None:
        _check_standard_output(parts[0])
    for named in output, edits:
        if named and not named.resolve().parent.is_dir():
            raise InputError(f"There is no folder {named.parent} to write {named.name} in.")
    if edits and any(_same(edits, other) for other in (output, *(p for pair in pairs for p in pair))):
        raise InputError(f"--edits needs a file of its own, not {edits}.")
    for input_path, destination in [*pairs, (None, edits)]:
        if destination and destination.is_dir():
            raise InputError(f"{destination} is a folder. Name a file to write.")
        if destination and destination.is_file() and not overwrite:
            problem = "is the input" if _same(destination, input_path) else "exists"
            raise InputError(f"{destination} {problem}. Choose another name, or add --overwrite.")
    return parts


def is_device(path: Path) -> bool:
    """Whether this is something like /dev/null or a named pipe, which is written to and never replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


def _folder_pairs(folder: Path, output: Path | None, layout: Layout) -> list[tuple[Path | None, Path | None]]:
    if output is None or (output.exists() and not output.is_dir()):
        raise InputError(f"{folder} is a folder, so -o must name a folder to write to.")
    inner_output = output.resolve() if folder.resolve() in output.resolve().parents else None
    formats = {
        path: name
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and (name := format_by_extension(path))
        and not _is_hidden(path.relative_to(folder))
        and inner_output not in path.resolve().parents
    }
    if layout.format:
        paths = [path for path, name in formats.items() if name == layout.format]
    else:  # Beside tables, a text file is a README or the like.
        paths = [path for path, name in formats.items() if name not in PLAIN] or list(formats)
    if not paths:
        raise InputError(f"{folder} holds no {layout.format or 'data'} files.")
    return [(path, output / path.relative_to(folder)) for path in paths]


def _is_hidden(path: Path) -> bool:
    return any(part.startswith((".", "_")) or part.endswith(staging.SUFFIX) for part in path.parts)


def _check_standard_output(part: Part) -> None:
    if part.format.name == "parquet":
        raise InputError("Parquet needs a file to write to. Name one with -o.")
    is_input = False
    with suppress(OSError):  # Standard output may have no descriptor.
        path = part.source.path
        is_input = bool(
            path and path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
        )
    if is_input:
        raise part.source.error("standard output is this same file. Use -o and --overwrite.")


def _same(path: Path, other: Path | None) -> bool:
    if other is None:
        return False
    return path.samefile(other) if path.exists() and other.exists() else path.resolve() == other.resolve()
