"""Group sequences by length, and lay a group out as the graph's inputs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordswap.encoder.interface import Floats, Tokens

# Sums of floats depend on their length, so a sequence's padded length must depend on that sequence alone.
_KEY_PADDING = 16
# Larger batches fall out of the processor's cache; smaller ones read the weights too often.
_BATCH_TOKENS = 384
_HIDDEN = -1e9


def cache_names(layers: int) -> list[str]:
    """The graph's outputs that make up a cache, which is an array [names, tokens, width]."""
    return [f"{kind}_{layer}" for layer in range(layers) for kind in ("keys", "values")]


def _cached(sequence: Tokens) -> int:
    return 0 if sequence.past is None else int(sequence.past.shape[1])


def _padded_keys(sequence: Tokens) -> int:
    return -(-(_cached(sequence) + len(sequence.ids)) // _KEY_PADDING) * _KEY_PADDING


def batches(sequences: Sequence[Tokens]) -> Iterator[list[int]]:
    """Indices of sequences that can be encoded together."""
    by_length = defaultdict(list)
    for index, sequence in enumerate(sequences):
        # A product with one row takes another route through the matrix library, so those go apart.
        by_length[_padded_keys(sequence), len(sequence.ids) == 1].append(index)
    for group in by_length.values():
        parts = max(1, round(sum(len(sequences[index].ids) for index in group) / _BATCH_TOKENS))
        size = -(-len(group) // parts)
        for start in range(0, len(group), size):
            yield group[start : start + size]


def graph_inputs(batch: Sequence[Tokens], layers: int, width: int) -> dict[str, NDArray[Any]]:
    queries, keys = max(len(sequence.ids) for sequence in batch), _padded_keys(batch[0])
    total = sum(len(sequence.ids) for sequence in batch)
    ids, positions, token_slots = np.empty((3, total), np.int32)
    query_slots = np.zeros((len(batch), queries), np.int32)
    key_slots = np.zeros((len(batch), keys), np.int32)
    bias = np.full((len(batch), 1, queries, keys), _HIDDEN, np.float32)
    wanted = []
    start, past_start = 0, total  # The graph appends cached keys to the new ones.
    for row, sequence in enumerate(batch):
        length, cached = len(sequence.ids), _cached(sequence)
        steps, end = np.arange(length), start + length
        ids[start:end] = sequence.ids
        positions[start:end] = steps + cached if sequence.positions is None else sequence.positions
        token_slots[start:end] = steps + row * queries
        query_slots[row, :length] = key_slots[row, cached : cached + length] = steps + start
        key_slots[row, :cached] = np.arange(past_start, past_start + cached)
        np.copyto(
            bias[row, 0, :length, : cached + length],
            0,
            where=True if sequence.visible is None else sequence.visible,
        )
        wanted.append(np.asarray(sequence.wanted, np.int32) + start)
        start, past_start = end, past_start + cached
    names = cache_names(layers)
    pasts = [sequence.past for sequence in batch if sequence.past is not None]
    past: Floats = np.concatenate(pasts, axis=1) if pasts else np.empty((len(names), 0, width), np.float32)
    return {
        "ids": ids,
        "positions": positions,
        "wanted": np.concatenate(wanted),
        "query_slots": query_slots,
        "key_slots": key_slots,
        "token_slots": token_slots,
        "attention_bias": bias,
    } | {f"past_{name}": part for name, part in zip(names, past, strict=True)}
