"""Public data files, each pinned to a commit and a checksum in sources.tsv."""

import csv
import hashlib
import os
from functools import cache
from importlib import resources
from pathlib import Path

from wordswap.encoder.cache import cache_folder
from wordswap.errors import InputError, WordswapError

_HOST = "https://raw.githubusercontent.com"


class DataError(WordswapError):
    """A public data file cannot be fetched, or is not the pinned one."""


@cache
def sources() -> dict[str, dict[str, str]]:
    """Each file's `repository`, `commit`, `path` and `checksum`, by a name such as "ag_news/test.csv"."""
    table = resources.files(__package__).joinpath("sources.tsv").read_text(encoding="utf-8")
    return {row["file"]: row for row in csv.DictReader(table.splitlines(), delimiter="\t")}


def fetch(name: str) -> Path:
    """The checked file: from the folder that WORDSWAP_DATA names, or else downloaded once to the cache."""
    if name not in sources():
        raise InputError(f"Unknown data file {name!r}. Choose from: {', '.join(sources())}.")
    source = sources()[name]
    if folder := data_folder():
        return _checked(folder / name, source["checksum"])
    url = f"{_HOST}/{source['repository']}/{source['commit']}/{source['path']}"
    return download(url, name, source["checksum"])


def data_folder() -> Path | None:
    """The folder that WORDSWAP_DATA names, if it is set."""
    return Path(folder).expanduser() if (folder := os.environ.get("WORDSWAP_DATA")) else None


def _matches(path: Path, checksum: str) -> bool:
    algorithm, digest = checksum.split(":")
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest() == digest


def _checked(path: Path, checksum: str) -> Path:
    if not path.is_file():
        raise DataError(f"{path} is missing. Put it there, or unset WORDSWAP_DATA to download it.")
    if not _matches(path, checksum):
        raise DataError(
            f"{path} fails its checksum ({checksum}). Restore it, or unset WORDSWAP_DATA to download it."
        )
    return path


def download(url: str, name: str, checksum: str) -> Path:
    """The file, kept in the cache under `name`. `checksum` reads like "sha256:digits"."""
    path = cache_folder() / "data" / name
    if path.is_file() and _matches(path, checksum):
        return path
    import pooch  # Slow to import, and needed once.

    try:
        pooch.retrieve(url, checksum, fname=path.name, path=path.parent)
    except OSError as error:  # The errors of requests are among these.
        raise DataError(
            f"Cannot download {url} to {path.parent} ({type(error).__name__}). "
            "Check the connection, or set WORDSWAP_DATA to a folder that holds the data."
        ) from error
    except ValueError as error:
        raise DataError(f"The download of {url} fails its checksum, so it was discarded.") from error
    return path
