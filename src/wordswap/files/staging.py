"""Build outputs in a folder beside them, and move them into place only when they are whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import filelock

from wordswap.errors import InputError

SUFFIX = ".wordswap-partial"


class Staging:
    """A context manager. If its block fails, nothing is moved, and only the checkpoint is left."""

    def __init__(self, output: Path) -> None:
        self._output = output
        real = output.resolve()
        self._folder = real.with_name(real.name + SUFFIX)
        self.checkpoint = self._folder / "checkpoint.jsonl"
        self._lock = filelock.FileLock(self._folder / "lock", timeout=0)
        self._moves: list[tuple[Path, Path]] = []

    def __enter__(self) -> "Staging":
        self._folder.mkdir(exist_ok=True)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise InputError(f"Another run is writing {self._output}.") from None
        return self

    @contextmanager
    def create(self, path: Path) -> Iterator[IO[bytes]]:
        """A file that will be moved to `path`."""
        draft = self._folder / f"{len(self._moves)}.draft"
        self._moves.append((draft, path.resolve()))
        draft.unlink(missing_ok=True)
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        try:
            if error_type is None:
                for draft, path in self._moves:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    draft.replace(path)
                self.checkpoint.unlink(missing_ok=True)
        finally:
            for draft in self._folder.glob("*.draft"):
                draft.unlink()
            self._lock.release()
            with suppress(OSError):  # The folder stays if it holds a checkpoint.
                Path(self._lock.lock_file).unlink(missing_ok=True)
                self._folder.rmdir()
