"""Tables of figures: printed as Markdown, so that they can go straight into the docs."""

import platform
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wordswap.encoder.loading import available_cores

Table = list[dict[str, Any]]


def machine() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", details.read_text()) if details.exists() else None
    versions = ", ".join(f"{package} {version(package)}" for package in ("wordswap", "onnxruntime"))
    processor = named[1] if named else platform.machine()
    return f"{available_cores()} cores of {processor}; Python {platform.python_version()}, {versions}"


def shown(value: Any) -> str:
    """A number to three digits, or to the nearest whole one if it is larger."""
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return "" if value is None else str(value)


def print_table(title: str, table: Table) -> None:
    columns = list(dict.fromkeys(column for row in table for column in row))
    rows = [columns, *([shown(row.get(column)) for column in columns] for row in table)]
    widths = [max(3, *map(len, cells)) for cells in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    print(f"\n{title}\n")
    for cells in rows:
        print("|", " | ".join(map(str.ljust, cells, widths)), "|", flush=True)
