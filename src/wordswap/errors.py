"""Errors that a user can cause. Each message is one line that says what to do."""

from collections.abc import Iterator
from contextlib import contextmanager


class WordswapError(Exception):
    """The base of every error that a user can cause."""


class InputError(WordswapError, ValueError):
    """A text, target, file or option cannot be used as given."""


class ModelError(WordswapError):
    """A model cannot be found, fetched, prepared or used for the method asked."""


class MissingExtraError(WordswapError, ImportError):
    """A feature needs an optional dependency that is not installed."""


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Turn a missing module inside the block into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{feature} needs the '{extra}' extra ({error.name} is missing). "
            f'In your wordswap checkout, run: pip install ".[{extra}]"'
        ) from error
