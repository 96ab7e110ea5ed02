"""wordswap beside nlpaug, the fill-mask pipeline and concat-ls: one model, the same cores, one run.

Prints tables, saves them as speed.json and draws speed.png. Needs matplotlib and 12 GB of memory.
"""

import argparse
import json
import sys
import time
from pathlib import Path

from chart import draw
from processes import run_command
from reporting import machine, print_table
from sections import SECTIONS, Run

from wordswap.encoder.cache import cache_folder

_FORMAT_VERSION = 1
_DOCS_IMAGES = Path(__file__).parents[1] / "docs" / "images"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=SECTIONS, help="the other sections keep their saved figures"
    )
    parser.add_argument("--quick", action="store_true", help="a trial run, too short to quote")
    parser.add_argument("--output", type=Path, help="a folder; by default docs/images, but none with --quick")
    parser.add_argument("--peers", type=Path, default=cache_folder() / "peers", help="the peers' environment")
    arguments = parser.parse_args()
    output = arguments.output or (None if arguments.quick else _DOCS_IMAGES)
    results = {"format_version": _FORMAT_VERSION, "machine": machine(), "quick": arguments.quick}
    tables = _saved_tables(output, results) if output else {}
    print(results["machine"])
    run_command("download")
    for name in arguments.only or SECTIONS:
        started = time.perf_counter()
        tables[name] = SECTIONS[name](Run(arguments.peers, arguments.quick))
        print_table(SECTIONS[name].__doc__, tables[name])
        print(f"({name} took {time.perf_counter() - started:.0f} s)", file=sys.stderr)
        if output:
            output.mkdir(parents=True, exist_ok=True)
            (output / "speed.json").write_text(
                json.dumps(results | {"tables": tables}, indent=1) + "\n", "utf-8"
            )
    if output:
        draw(tables, results["machine"], output / "speed.png")


def _saved_tables(folder: Path, conditions: dict) -> dict:
    """An earlier run's tables, if it was made under the same conditions."""
    path = folder / "speed.json"
    saved = json.loads(path.read_bytes()) if path.exists() else {}
    return saved["tables"] if conditions.items() <= saved.items() else {}


if __name__ == "__main__":
    main()
