"""A method's answers for the studies, each worked out once and then read from the store."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import wordswap
from wordswap.encoder.checkpoint import known_revision
from wordswap.evaluation.benchmarks import Item
from wordswap.results import Edit, Rewrite, Substitute
from wordswap.settings import TRAINED_METHODS, Settings
from wordswap.studies.store import stored
from wordswap.substituter import Substituter
from wordswap.text.function_words import FUNCTION_WORDS
from wordswap.text.words import WORD, count_words, fold

RATES = (0.25, 0.5, 0.75, 1.0)

_PACKAGE = Path(wordswap.__file__).parent
_DECIDING = ("encoder", "lexicon", "methods", "rewriting", "text")
_TRAINED_ONLY = "methods/onepass"


class Rewritten(NamedTuple):
    """A dataset's texts after rewriting, and the percentage of its words that changed."""

    texts: list[str]
    rate_reached: float


def suggestions(settings: Settings, items: Sequence[Item]) -> list[list[Substitute]]:
    """The top ten for each item."""

    def compute(targets: list[Any]) -> Iterator[list[dict[str, Any]]]:
        return (
            [asdict(substitute) for substitute in found]
            for found in _load(settings).suggest_many(targets, k=10)
        )

    targets = [(item.text, (item.start, item.end), item.pos) for item in items]
    return [
        [Substitute(**{**fields, "edit": Edit(**fields["edit"])}) for fields in found]
        for found in stored("Suggesting", fingerprint(settings), targets, compute)
    ]


def at_rates(
    settings: Settings, texts: Sequence[str], seed: int, protect: Sequence[str] = ()
) -> list[Rewritten]:
    """The texts at each of `RATES`, as the paper rewrites: words at random, by their top substitute."""

    def compute(missing: list[str]) -> Iterator[list[tuple[str, int]]]:
        options: Any = {"seed": seed, "protect": protect, "min_score": 0, "temperature": 0}
        return map(_brief, _load(settings).rewrite_at_rates(missing, RATES, **options))

    return _by_column(
        texts, stored("Rewriting", [fingerprint(settings, protect), RATES, seed], texts, compute)
    )


def variants(settings: Settings, texts: Sequence[str], n: int, rate: float, seed: int) -> list[Rewritten]:
    """`n` versions of the texts, under the default protections. A text with fewer variants repeats them."""

    def compute(missing: list[str]) -> Iterator[list[tuple[str, int]]]:
        return (
            _brief((found * n)[:n])
            for found in _load(settings).variants_many(missing, n, rate=rate, seed=seed)
        )

    return _by_column(
        texts, stored("Making variants", [fingerprint(settings), n, rate, seed], texts, compute)
    )


def content_words_lost(originals: Sequence[str], texts: Sequence[str]) -> float:
    """The percentage of words, other than function words and numbers, that their text no longer holds.

    At one rate, a method that leaves function words alone changes more of these.
    """
    before, after = ([_content_words(text) for text in version] for version in (originals, texts))
    lost = sum((old - new).total() for old, new in zip(before, after, strict=True))
    return 100 * lost / max(1, sum(words.total() for words in before))


def _content_words(text: str) -> Counter[str]:
    words = map(fold, WORD.findall(text))
    return Counter(word for word in words if word[0].isalpha() and word not in FUNCTION_WORDS)


def _load(settings: Settings) -> Substituter:
    """Called only for answers that are not stored, so a study of stored ones needs no model."""
    return Substituter.load(**asdict(settings))


def _brief(rewrites: list[Rewrite]) -> list[tuple[str, int]]:
    return [(rewrite.text, len(rewrite.edits)) for rewrite in rewrites]


def _by_column(originals: Sequence[str], rows: list[list[tuple[str, int]]]) -> list[Rewritten]:
    words = max(1, sum(map(count_words, originals)))
    return [
        Rewritten([text for text, _ in column], 100 * sum(edits for _, edits in column) / words)
        for column in zip(*rows, strict=True)
    ]


def fingerprint(settings: Settings, protect: Sequence[str] = ()) -> dict[str, Any]:
    """All that a method's answers depend on, besides the question."""
    return {
        **{name: value for name, value in asdict(settings).items() if name != "threads"},
        **({"protect": sorted(protect)} if protect else {}),
        "model_revision": known_revision(settings.model),
        "package": _package_digest(settings.method in TRAINED_METHODS),
    }


@cache
def _package_digest(trained: bool) -> str:
    """Of weights and of code: both change in a checkout while the version stays the same."""
    digest = hashlib.sha256()
    for path in sorted(path for folder in _DECIDING for path in (_PACKAGE / folder).rglob("*")):
        if (
            path.is_file()
            and path.suffix != ".pyc"
            and (trained or _PACKAGE / _TRAINED_ONLY not in path.parents)
        ):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
