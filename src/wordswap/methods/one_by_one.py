"""What `concat` and `dropout` share: they encode the text anew for each target."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from wordswap.encoder.tokenizer import Tokenizer
from wordswap.methods.interface import Method, Passage, Preferences, Proposal, Target
from wordswap.parallel import batched
from wordswap.text.windows import window_around

_PROPOSAL_SIZE = 8
_TARGETS_A_CALL = 64


class Context(NamedTuple):
    """The tokens before a target, its own, and those after it."""

    left: list[int]
    target: list[int]
    right: list[int]


def context_of(tokenizer: Tokenizer, target: Target, room: int) -> Context:
    """At most `room` tokens of the target, and `room` of both its sides together."""
    text, start, end, _ = target
    lo, hi = window_around(text, start, end)
    # Candidates are tokens that follow a space. The model expects none of those straight after a bracket or
    # quote, so a space goes between, nor at the very start of a text, so a full stop goes before.
    before = (text[lo:start].strip() or ".") + " "
    tokens = tokenizer.tokenize(before + text[start:hi])
    first, last = tokens.covering(len(before), len(before) + end - start)
    left, own, right = tokens.ids[:first], tokens.ids[first:last], tokens.ids[last:]
    kept_left = min(len(left), max(room // 2, room - len(right)))
    return Context(left[len(left) - kept_left :], own[:room], right[: room - kept_left])


def propose_suggestions(
    method: Method, passages: Sequence[Passage], preferences: Preferences
) -> list[list[Proposal]]:
    """`Method.propose` for a method that knows no more than its suggestions."""
    targets = (Target(passage.text, *span) for passage in passages for span in passage.spans)
    proposals = (
        Proposal(candidates)
        for batch in batched(targets, _TARGETS_A_CALL)
        for candidates in method.suggest(batch, _PROPOSAL_SIZE, preferences)
    )
    return [list(islice(proposals, len(passage.spans))) for passage in passages]
