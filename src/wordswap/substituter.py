"""The public class."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import astuple
from functools import cache
from typing import Any, TypedDict, Unpack

from wordswap.encoder.loading import available_cores, load_encoder, load_torch_encoder
from wordswap.errors import InputError
from wordswap.lexicon import RELATIONS
from wordswap.methods.interface import Candidate, Method, Preferences, Target
from wordswap.parallel import batched, map_batches
from wordswap.results import Rewrite, Substitute
from wordswap.rewriting.options import RewriteOptions
from wordswap.rewriting.rewriter import Rewriter
from wordswap.settings import Settings, check_choice, resolve_settings
from wordswap.targets import check_word, find_target
from wordswap.text.edits import make_edit
from wordswap.text.words import Span

MAX_CANDIDATES = 1000
_TARGETS_A_BATCH = 12

Text = str | tuple[str, Sequence[Span]]


class RewriteKeywords(TypedDict, total=False):
    """The keywords of the rewriting calls. `RewriteOptions` has their defaults and meanings."""

    rate: float
    seed: int
    keep: Collection[str]
    keep_patterns: Collection[Any]
    protect: Collection[str]
    min_score: float | None
    temperature: float
    simpler: bool
    allow_offensive: bool
    single_words: bool


class Substituter:
    """Suggests substitutes and rewrites texts. It is safe across threads, and pickles as its settings."""

    def __init__(self, method: Method, settings: Settings, threads: int) -> None:
        self.settings = settings
        self._method = method
        self._threads = threads

    @classmethod
    def load(
        cls,
        method: str | None = None,
        model: str | None = None,
        device: str | None = None,
        precision: str | None = None,
        threads: int | None = None,
        layout: str | None = None,
    ) -> "Substituter":
        """Load `best` on roberta-base, in int8 on all CPU cores, unless told otherwise.

        The first use of a model downloads and prepares it. Later uses never touch the network.
        """
        settings = resolve_settings(method, model, device, precision, threads, layout)
        method_object, threads = _load_method(settings, threads or available_cores())
        return cls(method_object, settings, threads)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, astuple(self.settings)

    def __repr__(self) -> str:
        return f"Substituter({self.settings})"

    def suggest(
        self,
        text: str,
        target: str | Span,
        k: int = 10,
        *,
        pos: str | None = None,
        simpler: bool = False,
        exclude: Iterable[str] = (),
        allow_offensive: bool = False,
    ) -> list[Substitute]:
        """Up to `k` substitutes, best first, for a word that occurs once or for a (start, end) span."""
        [substitutes] = self.suggest_many(
            [(text, target, pos)], k, simpler=simpler, exclude=exclude, allow_offensive=allow_offensive
        )
        return substitutes

    def suggest_many(
        self,
        items: Iterable[Sequence[Any]],
        k: int = 10,
        *,
        simpler: bool = False,
        exclude: Iterable[str] = (),
        allow_offensive: bool = False,
    ) -> Iterator[list[Substitute]]:
        """`suggest` for each (text, target) or (text, target, pos), in order and lazily."""
        if not isinstance(k, int) or k < 1:
            raise InputError(f"k must be a whole number of 1 or more, not {k!r}.")
        relations = frozenset([exclude] if isinstance(exclude, str) else exclude)
        for relation in relations:
            check_choice("relation", relation, tuple(RELATIONS))
        preferences = Preferences(simpler, relations, allow_offensive)

        def suggest_batch(targets: list[Target]) -> list[list[Substitute]]:
            return list(map(_substitutes, targets, self._method.suggest(targets, k, preferences)))

        targets = (find_target(*_fields(item, "text", "target")) for item in items)
        return map_batches(suggest_batch, batched(targets, _TARGETS_A_BATCH), self._threads)

    def rank(
        self,
        text: str,
        target: str | Span,
        candidates: Iterable[str],
        *,
        pos: str | None = None,
        simpler: bool = False,
    ) -> list[Substitute]:
        """All the caller's candidates, best first. Each `lemma` is the word as it was given."""
        [substitutes] = self.rank_many([(text, target, candidates, pos)], simpler=simpler)
        return substitutes

    def rank_many(
        self, items: Iterable[Sequence[Any]], *, simpler: bool = False
    ) -> Iterator[list[Substitute]]:
        """`rank` for each (text, target, candidates), which may end in a pos, in order and lazily."""

        def checked(item: Sequence[Any]) -> tuple[Target, list[str]]:
            text, target, candidates, pos = _fields(item, "text", "target", "candidates")
            return find_target(text, target, pos), _checked_candidates(candidates)

        def rank_batch(batch: list[tuple[Target, list[str]]]) -> list[list[Substitute]]:
            targets, words = zip(*batch, strict=True)
            return list(map(_substitutes, targets, self._method.rank(targets, words, Preferences(simpler))))

        return map_batches(rank_batch, batched(map(checked, items), _TARGETS_A_BATCH), self._threads)

    def rewrite(
        self, text: str, *, keep_spans: Sequence[Span] = (), **options: Unpack[RewriteKeywords]
    ) -> Rewrite:
        """Replace a share of the words (`rate`, 0.1 by default), and change nothing else."""
        return self.variants(text, 1, keep_spans=keep_spans, **options)[0]

    def rewrite_many(self, texts: Iterable[Text], **options: Unpack[RewriteKeywords]) -> Iterator[Rewrite]:
        """`rewrite` for each text or (text, keep_spans), in order and lazily."""
        return (variants[0] for variants in self.variants_many(texts, 1, **options))

    def variants(
        self, text: str, n: int = 5, *, keep_spans: Sequence[Span] = (), **options: Unpack[RewriteKeywords]
    ) -> list[Rewrite]:
        """Up to `n` distinct rewrites, which share one encoding of the text."""
        [variants] = self.variants_many([(text, keep_spans)], n, **options)
        return variants

    def variants_many(
        self, texts: Iterable[Text], n: int = 5, **options: Unpack[RewriteKeywords]
    ) -> Iterator[list[Rewrite]]:
        """`variants` for each text or (text, keep_spans), in order and lazily."""
        return self._rewriter(options).variants(_with_spans(texts), n)

    def rewrite_at_rates(
        self, texts: Iterable[Text], rates: Sequence[float], **options: Unpack[RewriteKeywords]
    ) -> Iterator[list[Rewrite]]:
        """Each text at several rates, scored once. The edits at a lower rate are among those at a higher."""
        return self._rewriter(options).at_rates(_with_spans(texts), rates)

    def _rewriter(self, options: RewriteKeywords) -> Rewriter:
        return Rewriter(self._method, RewriteOptions(**options), self._threads)


def _unpickle(*settings: Any) -> Substituter:
    return Substituter.load(*settings)


@cache
def _load_method(settings: Settings, threads: int) -> tuple[Method, int]:
    """The method, and how many batches to run at once. Only the method asked for is imported."""
    if settings.method == "dropout":
        torch_encoder: Any = load_torch_encoder(
            settings.model, settings.device, threads, "The method 'dropout'"
        )
        from wordswap.methods.dropout import Dropout

        return Dropout(torch_encoder), torch_encoder.threads
    encoder = load_encoder(settings.model, settings.precision, settings.device, threads)
    if settings.layout is not None:
        from wordswap.methods.concat import ConCat

        return ConCat(encoder, settings.layout), encoder.threads
    from wordswap.methods.onepass.method import OnePass

    return OnePass.load(encoder, checks=settings.method == "best"), encoder.threads


def _substitutes(target: Target, candidates: Iterable[Candidate]) -> list[Substitute]:
    return [
        Substitute(text, lemma, score, make_edit(target.text, target.start, target.end, text, score))
        for text, lemma, score in candidates
    ]


def _fields(item: Sequence[Any], *names: str) -> tuple[Any, ...]:
    """The item's named fields, then its part of speech or None."""
    if not isinstance(item, tuple | list) or len(item) - len(names) not in (0, 1):
        raise InputError(
            f"Each item must be ({', '.join(names)}), with an optional part of speech after them."
        )
    return (*item, None)[: len(names) + 1]


def _checked_candidates(candidates: Iterable[str]) -> list[str]:
    words = [candidates] if isinstance(candidates, str) else list(candidates)
    if not 1 <= len(words) <= MAX_CANDIDATES:
        raise InputError(f"Give 1 to {MAX_CANDIDATES} candidates to rank, not {len(words)}.")
    for word in words:
        check_word(word, "candidate")
    return words


def _with_spans(texts: Iterable[Text]) -> Iterator[tuple[str, Sequence[Span]]]:
    if isinstance(texts, str):
        raise InputError("This call takes many texts; put a single text in a list.")
    return (text if isinstance(text, tuple) and len(text) == 2 else (text, ()) for text in texts)
