"""The faults that the paper finds in benchmark items. Each check returns its evidence, or nothing."""

import re
from collections.abc import Callable

from wordswap.evaluation.benchmarks import Item
from wordswap.studies.targets import PROPER_NAME
from wordswap.text.words import count_words

_JOINED_BEFORE = re.compile(r"\w+['’]?\Z")
_JOINED_AFTER = re.compile(r"(?:['’]?\w)+")
_POSSESSIVE = re.compile(r"['’]s", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"@\w+@")
_UNCLEAN = re.compile(
    r"""
    [\x00-\x08\x0e-\x1f\x7f-\x9f\ufffd] | [ÂÃ][\x80-\xbf] | â€    # control characters and misread encodings
    | </?[A-Za-z][^<>]*> | &\#?\w+; | `` | -[LR][RS]B-           # markup and treebank notation
    | https?://\S+ | \bwww\.\S+ | \w@\w+\.\w+                    # addresses
    | [|<>~^{}\\*_]+                                             # remains of menus, rules and mail quotes
    """,
    re.VERBOSE,
)


def _short_context(item: Item) -> str | None:
    return item.text if count_words(item.text) <= 2 else None


def _word_piece(item: Item) -> str | None:
    """Half of "don't" is a piece. A noun before its "'s", or one side of a hyphen, is a word."""
    before = "".join(_JOINED_BEFORE.findall(item.text[: item.start]))
    after = match[0] if (match := _JOINED_AFTER.match(item.text, item.end)) else ""
    is_whole = not before and (not after or (item.pos == "NOUN" and _POSSESSIVE.fullmatch(after)))
    return None if is_whole else before + item.word + after


def _phrase_in_gold(item: Item) -> str:
    return "; ".join(word for word in item.gold if " " in word)


def _phrase_leads_gold(item: Item) -> str:
    most = max(item.gold.values(), default=0)
    leaders = [word for word, votes in item.gold.items() if votes == most]
    return "; ".join(leaders) if all(" " in word for word in leaders) else ""


def _artefact_in_gold(item: Item) -> str:
    return "; ".join(word for word in item.gold if word == PROPER_NAME or _PLACEHOLDER.search(word))


def _unclean_text(item: Item) -> str:
    return " ".join(map(repr, dict.fromkeys(_UNCLEAN.findall(item.text) + _PLACEHOLDER.findall(item.text))))


FAULTS: dict[str, Callable[[Item], str | None]] = {
    "context of one or two words": _short_context,
    "target is a word piece": _word_piece,
    "some gold has several words": _phrase_in_gold,
    "top gold has several words": _phrase_leads_gold,
    "artefact in the gold": _artefact_in_gold,
    "uncleaned text": _unclean_text,
}
