"""Costly values kept on disk one by one, so that a study resumes and a larger sample extends a smaller."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import track

from wordswap.encoder.cache import cache_folder
from wordswap.errors import WordswapError
from wordswap.parallel import batched

Item = TypeVar("Item")

_FILE = "studies-v1.sqlite"


def digest(value: object) -> str:
    """A name for anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def stored(
    task: str,
    settings: object,
    items: Sequence[Item],
    compute: Callable[[list[Item]], Iterable[Any]],
    save_every: int = 32,
) -> list[Any]:
    """One value for each item, as JSON gives it back. `compute` gets the items that have none yet, if any.

    `task`, `settings` and the item must hold everything that the value depends on.
    """
    scope = digest([task, settings])
    keys = [digest([scope, item]) for item in items]
    path = cache_folder() / _FILE
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS store (key TEXT PRIMARY KEY, value TEXT)")
            values: dict[str, str] = {}
            for key in keys:
                values.update(database.execute("SELECT key, value FROM store WHERE key = ?", (key,)))
            if missing := {key: item for key, item in zip(keys, items, strict=True) if key not in values}:
                fresh = zip(missing, map(json.dumps, compute(list(missing.values()))), strict=True)
                console = Console(stderr=True)
                shown = track(
                    fresh,
                    task,
                    len(missing),
                    console=console,
                    transient=True,
                    disable=not console.is_terminal,
                )
                for batch in batched(shown, save_every):
                    with database:
                        database.executemany("INSERT OR REPLACE INTO store VALUES (?, ?)", batch)
                    values.update(batch)
    except sqlite3.Error as error:
        raise WordswapError(
            f"Cannot use the studies' cache {path} ({error}). Delete it, or move it with WORDSWAP_CACHE."
        ) from error
    return [json.loads(values[key]) for key in keys]
