"""What a caller can ask of a rewrite."""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from wordswap.errors import InputError

PROTECTED_CLASSES = (
    "names",
    "numbers",
    "dates",
    "facts",
    "negations",
    "function_words",
    "phrases",
    "foreign",
    "urls",
    "emails",
    "handles",
    "code",
    "markup",
    "placeholders",
)
DEFAULT_TEMPERATURE = 0.05


@dataclass(frozen=True)
class RewriteOptions:
    """Lists are stored as tuples, and a bare string counts as a list of one."""

    rate: float = 0.1
    seed: int = 0
    keep: Collection[str] = ()
    keep_patterns: Collection[str | re.Pattern[str]] = ()
    protect: Collection[str] = PROTECTED_CLASSES
    min_score: float | None = None
    """By default, the method's own."""
    temperature: float = DEFAULT_TEMPERATURE
    simpler: bool = False
    allow_offensive: bool = False
    single_words: bool = False
    """Whether to refuse phrases as substitutes, so that the number of tokens stays the same."""

    def __post_init__(self) -> None:
        checked = {
            "rate": check_number("rate", self.rate),
            "seed": check_integer("seed", self.seed),
            "keep": _as_tuple("keep", self.keep, str),
            "keep_patterns": _as_tuple("keep_patterns", self.keep_patterns, str, re.Pattern),
            "protect": _check_classes(_as_tuple("protect", self.protect, str)),
            "min_score": None if self.min_score is None else check_number("min_score", self.min_score),
            "temperature": check_number("temperature", self.temperature, math.inf),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        for pattern in self.keep_patterns:
            try:
                re.compile(pattern)
            except re.error as error:
                raise InputError(f"The pattern {pattern!r} is not a regular expression: {error}.") from None


def check_number(name: str, value: object, highest: float = 1) -> float:
    """The value as a float, if it is a number from 0 to `highest`."""
    if isinstance(value, Real) and 0 <= (number := float(value)) <= highest:
        return number
    bounds = "of 0 or more" if math.isinf(highest) else f"from 0 to {highest}"
    raise InputError(f"{name} must be a number {bounds}, not {value!r}.")


def check_integer(name: str, value: object) -> int:
    """The value as an int, if it is one of Python's or NumPy's."""
    if isinstance(value, Integral):
        return int(value)
    raise InputError(f"{name} must be a whole number, not {value!r}.")


def _as_tuple(name: str, items: object, *types: type) -> tuple[Any, ...]:
    listed = tuple(items) if isinstance(items, Iterable) and not isinstance(items, str) else (items,)
    for item in listed:
        if not isinstance(item, types):
            raise InputError(f"{name} takes a list of strings, not {item!r}.")
    return listed


def _check_classes(names: Iterable[str]) -> tuple[str, ...]:
    wanted = {re.sub("[- ]", "_", name.strip().lower()) for name in names}
    if unknown := wanted.difference(PROTECTED_CLASSES):
        raise InputError(f"Cannot protect {min(unknown)!r}. Choose from: {', '.join(PROTECTED_CLASSES)}.")
    return tuple(name for name in PROTECTED_CLASSES if name in wanted)
