"""Stream texts through a method, and turn its proposals into rewrites."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from operator import attrgetter, index
from random import Random

from wordswap.errors import InputError
from wordswap.methods.interface import Method, Preferences, Proposal
from wordswap.parallel import batched, map_batches
from wordswap.results import Edit, Rewrite
from wordswap.rewriting import choosing
from wordswap.rewriting.draft import Draft, Part, Slot
from wordswap.rewriting.fit import fitting
from wordswap.rewriting.options import RewriteOptions, check_integer, check_number
from wordswap.rewriting.protection import Protection
from wordswap.text.edits import apply_edits
from wordswap.text.words import Span, word_spans

MAX_CHARACTERS = 2_000_000

_LEAST_WORDS = 8  # What a row counts as at least, so that a batch of empty rows has an end.
_PATIENCE = 25  # Draws in a row that repeat an earlier variant, before giving up.

Item = tuple[str, Iterable[Span]]
"""A text, and the spans in it that must not change."""


class _Job:
    """One text, with the random numbers that belong to it. Without a draft, nothing in it is to change."""

    def __init__(self, text: str, words: int, seed: int) -> None:
        self.text = text
        self.words = words
        self.random = Random(f"{seed} {text}".encode(errors="surrogatepass"))
        self.phase = self.random.random()
        self.draft: Draft | None = None

    def quota(self, rate: float) -> int:
        """Rounded at random, so that short texts reach the rate on average."""
        return int(rate * self.words + self.phase)


_Task = tuple[_Job, Part | None]


class Rewriter:
    """A text's rewrite depends on that text and the options alone."""

    def __init__(self, method: Method, options: RewriteOptions, threads: int) -> None:
        self._method = method
        self._options = options
        self._threads = threads
        self._preferences = Preferences(simpler=options.simpler, allow_offensive=options.allow_offensive)
        self._protection = Protection(options, method.has_tagger)
        self._min_score = method.default_min_score if options.min_score is None else options.min_score
        # Choosing the safest words takes a score for every word. Choosing at random does not.
        self._by_safety = method.has_tagger and self._min_score > 0

    def variants(self, items: Iterable[Item], n: int) -> Iterator[list[Rewrite]]:
        """For each text, from 1 to `n` distinct rewrites. The first does not depend on `n`."""
        if check_integer("n", n) < 1:
            raise InputError(f"n must be 1 or more, not {n}.")
        return (self._variants(job, n) for job in self._scored(items, self._options.rate, n))

    def at_rates(self, items: Iterable[Item], rates: Iterable[float]) -> Iterator[list[Rewrite]]:
        """For each text, one rewrite for each rate. A lower rate's edits are a subset of a higher one's."""
        checked = [check_number("rate", rate) for rate in rates]
        return (self._at_rates(job, checked) for job in self._scored(items, max(checked, default=0), 1))

    def _scored(self, items: Iterable[Item], rate: float, n: int) -> Iterator[_Job]:
        """Each text, once all its passages have their slots."""
        tasks = (task for text, keep_spans in items for task in self._plan(text, keep_spans, rate, n))
        for job, part in map_batches(
            partial(self._score, n), batched(tasks, self._method.batch_words, _words), self._threads
        ):
            if job.draft is None or part is job.draft.parts[-1]:
                yield job

    def _plan(self, text: str, keep_spans: Iterable[Span], rate: float, n: int) -> list[_Task]:
        kept = _check_item(text, keep_spans)
        spans = word_spans(text)
        job = _Job(text, len(spans), self._options.seed)
        quota = job.quota(rate)
        if not spans or not (quota or (n > 1 and rate > 0)):
            return [(job, None)]
        draft = Draft(text, spans, kept, self._protection)
        if not draft.parts:
            return [(job, None)]
        job.draft = draft
        if self._by_safety:
            for part in draft.parts:
                part.needed = len(part.unasked)
        else:
            for part in draft.parts:
                part.unasked = choosing.shuffled(part.unasked, job.random)
            turns = [[part] * len(part.unasked) for part in draft.parts]
            for part in choosing.interleave(draft.parts, turns, job.phase)[:quota]:
                part.needed += 1
        return [(job, part) for part in draft.parts]

    def _score(self, n: int, tasks: list[_Task]) -> list[_Task]:
        parts = [(job.draft, part) for job, part in tasks if job.draft and part]
        self._fill([(draft, part, part.needed) for draft, part in parts])
        for _, part in parts:
            part.first_slots = len(part.slots)
        if n > 1:
            self._fill([(draft, part, n * max(1, part.needed)) for draft, part in parts])
        return tasks

    def _fill(self, goals: list[tuple[Draft, Part, int]]) -> None:
        """Ask about each part's words, in their order, until it has so many slots or no word is left."""
        while goals := [goal for goal in goals if goal[1].unasked and len(goal[1].slots) < goal[2]]:
            asked = [self._take(part, goal - len(part.slots)) for _, part, goal in goals]
            passages = [
                draft.passage(part, sorted(words))
                for (draft, part, _), words in zip(goals, asked, strict=True)
            ]
            answers = self._method.propose(passages, self._preferences)
            for (draft, part, _), words, proposals in zip(goals, asked, answers, strict=True):
                by_word = dict(zip(sorted(words), proposals, strict=True))
                part.slots += filter(None, (self._slot(draft, word, by_word[word]) for word in words))

    def _take(self, part: Part, missing: int) -> list[int]:
        # A tagging method reads the passage once for all its words, so spare ones cost less than a new round.
        wanted = missing + (1 + missing // 3 if self._method.has_tagger else 0)
        taken, part.unasked = part.unasked[:wanted], part.unasked[wanted:]
        return taken

    def _slot(self, draft: Draft, word: int, proposal: Proposal) -> Slot | None:
        safe = [
            candidate
            for candidate in proposal.candidates
            if candidate.score >= self._min_score
            and not (self._options.single_words and " " in candidate.text)
        ]
        if not safe or self._protection.tagger_objects(proposal):
            return None
        safe = fitting(draft, word, safe, self._protection.classes)
        return Slot(word, safe) if safe else None

    def _first_edits(self, job: _Job, quota: int) -> list[Edit]:
        if job.draft is None:
            return []
        parts = job.draft.parts
        queues = [part.slots[: part.first_slots] for part in parts]
        if self._by_safety:
            queues = [choosing.safest_first(queue, choosing.ORDER_NOISE, job.random) for queue in queues]
        slots = choosing.interleave(parts, queues, job.phase)
        return list(
            islice(choosing.edits_in_turn(job.draft, slots, self._options.temperature, job.random), quota)
        )

    def _at_rates(self, job: _Job, rates: Sequence[float]) -> list[Rewrite]:
        edits = self._first_edits(job, job.quota(max(rates, default=0)))
        return [_rewrite(job.text, edits[: job.quota(rate)]) for rate in rates]

    def _variants(self, job: _Job, n: int) -> list[Rewrite]:
        rate, draft, random = self._options.rate, job.draft, job.random
        first = _rewrite(job.text, self._first_edits(job, job.quota(rate)))
        found = {first.text: first}
        while draft and len(found) < n:
            # Each repeat widens the choice. A copy of the original is no use as a further variant.
            for boldness in islice(count(1), _PATIENCE):
                noise = choosing.ORDER_NOISE * boldness if self._by_safety else _PATIENCE
                queues = [choosing.safest_first(part.slots, noise, random) for part in draft.parts]
                slots = choosing.interleave(draft.parts, queues, random.random())
                edits = choosing.edits_in_turn(draft, slots, self._options.temperature * boldness, random)
                variant = _rewrite(job.text, islice(edits, max(1, int(rate * job.words + random.random()))))
                if variant.text not in found:
                    found[variant.text] = variant
                    break
            else:
                break
        return list(found.values())


def _words(task: _Task) -> int:
    return _LEAST_WORDS if task[1] is None else max(_LEAST_WORDS, task[1].size)


def _rewrite(text: str, edits: Iterable[Edit]) -> Rewrite:
    ordered = tuple(sorted(edits, key=attrgetter("start")))
    return Rewrite(text, apply_edits(text, ordered), ordered)


def _check_item(text: object, keep_spans: Iterable[Span]) -> list[Span]:
    if not isinstance(text, str):
        raise InputError(f"A text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"A text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Split it up."
        )
    try:
        spans = [(index(start), index(end)) for start, end in keep_spans]
    except (TypeError, ValueError):
        raise InputError("keep_spans takes a list of (start, end) pairs of whole numbers.") from None
    for start, end in spans:
        if not 0 <= start <= end <= len(text):
            raise InputError(f"The span {start}:{end} does not lie in a text of {len(text)} characters.")
    return spans
