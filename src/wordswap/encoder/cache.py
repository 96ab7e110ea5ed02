"""Prepared models on disk: keyed by revision and graph version, written atomically, rebuilt if damaged."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from wordswap.errors import ModelError

GRAPH_VERSION = 1
_MANIFEST = "manifest.json"


def cache_folder() -> Path:
    """Where wordswap keeps what it can make or fetch again. `WORDSWAP_CACHE` moves it."""
    return Path(os.environ.get("WORDSWAP_CACHE") or user_cache_path("wordswap")).expanduser()


def _entry(model: str, revision: str, precision: str) -> tuple[Path, str]:
    readable = re.sub(r"[^\w.-]", "_", Path(model).name)[:40]
    parent = cache_folder() / "models" / f"{readable}-{hashlib.sha256(model.encode()).hexdigest()[:8]}"
    return parent, f"{revision}-{precision}-v{GRAPH_VERSION}"


def find(model: str, revision: str | None, precision: str) -> Path | None:
    """The intact prepared model, if there is one. Without a revision, the newest."""
    parent, pattern = _entry(model, revision or "*", precision)
    return max(filter(_is_intact, parent.glob(pattern)), key=os.path.getmtime, default=None)


def store(model: str, revision: str, precision: str, write: Callable[[Path], None]) -> Path:
    """Have `write` fill a new folder and put it in place, unless another process does so first."""
    from filelock import FileLock

    parent, name = _entry(model, revision, precision)
    folder, unfinished = parent / name, parent / f"{name}.unfinished"
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with FileLock(parent / "lock"):
            if not _is_intact(folder):
                shutil.rmtree(unfinished, ignore_errors=True)
                unfinished.mkdir()
                write(unfinished)
                _seal(unfinished)
                shutil.rmtree(folder, ignore_errors=True)
                unfinished.rename(folder)
    except OSError as error:
        raise ModelError(
            f"Cannot write the model cache in {cache_folder()} ({error.strerror or error}). "
            "Set WORDSWAP_CACHE to a writable folder with 1 GB free."
        ) from error
    return folder


def _seal(folder: Path) -> None:
    # A whole minute survives archives, which round times; a past one differs from that of any later write.
    minute = (int(folder.stat().st_mtime) // 60 - 1) * 60
    manifest = {}
    for file in folder.iterdir():
        os.utime(file, (minute, minute))
        manifest[file.name] = [*_stamp(file), _digest(file)]
    (folder / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def _is_intact(folder: Path) -> bool:
    """Only files whose size or time has changed are read, so the usual start reads none."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        return bool(manifest) and all(
            _stamp(folder / name) == (size, time) or _digest(folder / name) == digest
            for name, (size, time, digest) in manifest.items()
        )
    except (OSError, ValueError, TypeError, AttributeError):
        return False


def _stamp(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
