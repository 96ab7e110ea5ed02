"""Print substitutes: as a table on a terminal, as plain lines in a pipe, or as JSON."""

import json
import sys
from typing import Any

from wordswap.results import Substitute


def print_substitutes(substitutes: list[Substitute], as_json: bool) -> None:
    if as_json:
        print(json.dumps(substitutes, default=vars), flush=True)
    elif not substitutes:
        print("No substitute fits here.", file=sys.stderr)
    elif sys.stdout.isatty():
        _print_table(substitutes)
    else:
        print(*(substitute.text for substitute in substitutes), sep="\n", flush=True)


def print_record(record: dict[str, Any], substitutes: list[Substitute]) -> None:
    print(json.dumps(record | {"substitutes": substitutes}, default=vars), flush=True)


def _print_table(substitutes: list[Substitute]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table("Substitute", Column("Score", justify="right"), "Edit", box=None, pad_edge=False)
    for substitute in substitutes:
        edit = substitute.edit
        table.add_row(substitute.text, f"{substitute.score:.2f}", f"{edit.old} -> {edit.new}")
    Console(markup=False, emoji=False, highlight=False).print(table)
