"""English lexical substitution: suggest words that fit, and rewrite texts word by word."""

from typing import TYPE_CHECKING

from wordswap.errors import WordswapError
from wordswap.results import Edit, Rewrite, Substitute

if TYPE_CHECKING:
    from wordswap.substituter import Substituter

__all__ = ["Edit", "Rewrite", "Substitute", "Substituter", "WordswapError"]
__version__ = "0.1.0"


def __getattr__(name: str) -> "type[Substituter]":
    # Imported on first use, so that `wordswap --help` does not wait for NumPy.
    if name == "Substituter":
        from wordswap.substituter import Substituter

        return Substituter
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
