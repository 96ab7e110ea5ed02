"""Word relations, forms and frequencies, compiled from WordNet by `training/lexicon.py`."""

from functools import cache

from wordswap.lexicon.forms import TAG_POS, Lexicon
from wordswap.lexicon.relations import CLASSES, POS, RELATIONS
from wordswap.lexicon.tables import Ragged, read_tables

__all__ = ["CLASSES", "POS", "RELATIONS", "TAG_POS", "Lexicon", "Ragged", "load_lexicon"]


@cache
def load_lexicon() -> Lexicon:
    """The lexicon that ships with the package."""
    return Lexicon(read_tables())
