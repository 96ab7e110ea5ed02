"""Encode a text once, with two probes for each target.

A probe is a mask token at the target's position that attends to the text and to itself, and that no other
token sees. The *blind* probe cannot attend to the target; the *sighted* one can.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordswap.encoder.interface import Encoder, Floats, Ints, Tokens
from wordswap.encoder.tokenizer import Tokenizer
from wordswap.methods.interface import Passage
from wordswap.text.words import Span

# Emoji and other scripts take several tokens a character, so even a short passage can be too long.
_MOST_TOKENS = 256
_TOKENS_A_SIDE = 48


@dataclass(slots=True)
class Scene:
    """One sequence: a text's tokens, and the range of them that each of its targets covers."""

    text: str
    spans: Sequence[Span]
    ids: list[int]
    ranges: list[Span]
    cache: Any = None


@dataclass(frozen=True, slots=True)
class Reading:
    """What the encoder made of some targets, which are in the order of their scenes."""

    scenes: list[Scene]
    words: list[str]
    layers: Floats
    """[targets, 3, layers, width]: the mean of the target's tokens, the blind probe, the sighted probe."""
    head_states: Floats
    """[targets, 3, width]: likewise, but the target's first token."""


def read(encoder: Encoder, passages: Sequence[Passage], keep_cache: bool) -> Reading:
    """The passages must have at least one span among them."""
    scenes = [scene for passage in passages if passage.spans for scene in _scenes(encoder.tokenizer, passage)]
    results = encoder.encode([_with_probes(scene, encoder.tokenizer.mask_id, keep_cache) for scene in scenes])
    count = 3 * sum(len(scene.ranges) for scene in scenes)
    layers = np.empty((count, *results[0].layers.shape[1:]), np.float32)
    head_states = np.empty((count, results[0].head_states.shape[1]), np.float32)
    rows = slice(0, 0)
    for scene, result in zip(scenes, results, strict=True):  # Joining all first would copy far more.
        scene.cache = result.cache
        lengths = np.array([(end - start, 1, 1) for start, end in scene.ranges]).ravel()
        rows = slice(rows.stop, rows.stop + len(lengths))
        layers[rows] = mean_of_runs(result.layers, lengths)
        head_states[rows] = result.head_states[np.cumsum(lengths) - lengths]
    return Reading(
        scenes,
        [scene.text[start:end] for scene in scenes for start, end in scene.spans],
        layers.reshape(-1, 3, *layers.shape[1:]),
        head_states.reshape(-1, 3, head_states.shape[1]),
    )


def mean_of_runs(rows: Floats, lengths: Ints) -> Floats:
    """The mean of each run of consecutive rows."""
    if len(rows) == len(lengths):
        return rows
    starts = np.cumsum(lengths) - lengths
    means: Floats = rows[starts]
    for run in np.flatnonzero(lengths > 1):
        means[run] = rows[starts[run] : starts[run] + lengths[run]].mean(axis=0)
    return means


def _scenes(tokenizer: Tokenizer, passage: Passage) -> Iterator[Scene]:
    tokenized = tokenizer.tokenize(passage.text)
    ranges = [tokenized.covering(*span) for span in passage.spans]

    def scene(spans: Sequence[Span], ranges: list[Span], first: int, last: int) -> Scene:
        shift = len(tokenizer.opening) - first
        ids = tokenizer.opening + tokenized.ids[first:last] + tokenizer.closing
        return Scene(passage.text, spans, ids, [(start + shift, end + shift) for start, end in ranges])

    if len(tokenized.ids) <= _MOST_TOKENS:
        yield scene(passage.spans, ranges, 0, _MOST_TOKENS)
        return
    for span, (start, end) in zip(passage.spans, ranges, strict=True):
        yield scene([span], [(start, end)], max(0, start - _TOKENS_A_SIDE), end + _TOKENS_A_SIDE)


def _with_probes(scene: Scene, mask_id: int, keep_cache: bool) -> Tokens:
    length, probes = len(scene.ids), 2 * len(scene.ranges)
    visible = np.eye(length + probes, dtype=np.bool_)
    visible[:, :length] = True
    positions = list(range(length))
    wanted: list[int] = []
    for start, end in scene.ranges:
        blind = len(positions)
        visible[blind, start:end] = False
        positions += start, start
        wanted += *range(start, end), blind, blind + 1
    return Tokens(
        scene.ids + [mask_id] * probes, wanted, positions, visible, keep=length if keep_cache else 0
    )
