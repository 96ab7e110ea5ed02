"""Choose which words change, and into what. A lower rate's edits are always the first of a higher rate's."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from wordswap.methods.interface import Candidate
from wordswap.results import Edit
from wordswap.rewriting.draft import Draft, Part, Slot
from wordswap.rewriting.vocabulary import describe
from wordswap.text.edits import make_edit

ORDER_NOISE = 0.1
"""A word can be chosen before one whose best substitute scores up to this much more."""

_REPEAT_WORDS = 30
_GOLDEN_RATIO = 0.6180339887498949

Item = TypeVar("Item")


def shuffled(words: Sequence[int], random: Random) -> list[int]:
    """Words in random order, with neighbours of earlier ones last."""
    return _neighbours_last(sorted(words, key=lambda _: random.random()))


def safest_first(slots: Sequence[Slot], noise: float, random: Random) -> list[Slot]:
    """Slots by their best score plus noise, with neighbours of earlier ones last."""
    ranked = sorted(slots, key=lambda slot: -slot.candidates[0].score - noise * random.random())
    by_word = {slot.word: slot for slot in ranked}
    return [by_word[word] for word in _neighbours_last(list(by_word))]


def _neighbours_last(words: list[int]) -> list[int]:
    apart: dict[int, None] = {}
    for word in words:
        if word - 1 not in apart and word + 1 not in apart:
            apart[word] = None
    return [*apart, *(word for word in words if word not in apart)]


def interleave(parts: Sequence[Part], queues: Sequence[Sequence[Item]], phase: float) -> Sequence[Item]:
    """Merge one queue for each part, so that any prefix draws on the parts in proportion to their size."""
    if len(queues) == 1:
        return queues[0]
    turns = [
        ((place + (phase + number * _GOLDEN_RATIO) % 1) / part.size, item)
        for number, (part, queue) in enumerate(zip(parts, queues, strict=True))
        for place, item in enumerate(queue)
    ]
    return [item for _, item in sorted(turns, key=lambda turn: turn[0])]


def edits_in_turn(draft: Draft, slots: Sequence[Slot], temperature: float, random: Random) -> Iterator[Edit]:
    """An edit for each slot, except where earlier edits leave it none."""
    text = draft.text
    edited = bytearray(len(text))
    # Two different words must not become the same one. The key is the new lemma and a stretch of the text.
    sources: dict[tuple[str, int], str] = {}
    for at, candidates in slots:
        start, end = draft.spans[at]
        old, stretch = draft.lemmas[at], at // _REPEAT_WORDS
        fresh = [c for c in candidates if sources.get((describe(c.text).lemma, stretch), old) == old]
        if edited[start] or not fresh:
            continue
        new, _, score = _sample(fresh, temperature, random)
        edit = make_edit(text, start, end, new, score)
        if edited.find(1, edit.start, start) >= 0:  # The article has become another word.
            edit = Edit(start, end, text[start:end], new, score)
        edited[edit.start : end] = b"\1" * (end - edit.start)
        for near in (stretch - 1, stretch, stretch + 1):
            sources[describe(new).lemma, near] = old
        yield edit


def _sample(candidates: list[Candidate], temperature: float, random: Random) -> Candidate:
    """Draw with odds of `score ** (1 / temperature)`."""
    top = max(candidate.score for candidate in candidates)
    if temperature == 0 or top == 0 or len(candidates) == 1:
        return candidates[0]
    return random.choices(candidates, [(c.score / top) ** (1 / temperature) for c in candidates])[0]
