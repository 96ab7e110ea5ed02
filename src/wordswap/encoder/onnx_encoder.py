"""The CPU engine: a prepared model, run by ONNX Runtime."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import tokenizers

from wordswap.encoder.batching import batches, cache_names, graph_inputs
from wordswap.encoder.checkpoint import TOKENIZER
from wordswap.encoder.interface import Encoded, Floats, Head, Ints, Tokens
from wordswap.encoder.session import Session
from wordswap.encoder.tokenizer import Tokenizer

SETTINGS, ENCODER_GRAPH, HEAD_GRAPH = "settings.json", "encoder.onnx", "head.onnx"
EMBEDDINGS, HEAD_TERMS = "embeddings.npy", "head.npz"


class OnnxEncoder:
    """An `Encoder` whose results do not depend on the batch. `folder` was written by `prepare.py`."""

    def __init__(self, folder: Path, threads: int) -> None:
        settings = json.loads((folder / SETTINGS).read_bytes())
        backend = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER))
        self.tokenizer = Tokenizer(backend, settings["mask_id"], settings["max_tokens"])
        self.threads = threads
        self._layers: int = settings["layers"]
        self._encoder = Session(folder / ENCODER_GRAPH, threads)
        self._head = Session(folder / HEAD_GRAPH, threads)
        self._embeddings = np.load(folder / EMBEDDINGS, mmap_mode="r").view(np.ndarray)
        with np.load(folder / HEAD_TERMS) as terms:
            self._scales, self._biases, self._smoothing = terms["scales"], terms["biases"], terms["smoothing"]

    def encode(self, sequences: Sequence[Tokens]) -> list[Encoded]:
        results: dict[int, Encoded] = {}
        for indices in batches(sequences):
            results.update(zip(indices, self._encode_batch([sequences[i] for i in indices]), strict=True))
        return [results[index] for index in range(len(sequences))]

    def _encode_batch(self, batch: Sequence[Tokens]) -> list[Encoded]:
        caching = cache_names(self._layers) if any(sequence.keep for sequence in batch) else []
        inputs = graph_inputs(batch, self._layers, self._embeddings.shape[1])
        layers, head_states, *cache_parts = self._encoder.run(["layers", "head_states", *caching], inputs)
        results, row, token = [], 0, 0
        for sequence in batch:
            rows = slice(row, row + len(sequence.wanted))
            cache = (
                np.array([part[token : token + sequence.keep] for part in cache_parts])
                if sequence.keep
                else None
            )
            results.append(Encoded(layers[rows], head_states[rows], cache))
            row, token = rows.stop, token + len(sequence.ids)
        return results

    def head(self, token_ids: Ints) -> Head:
        terms = {
            "embeddings": _transposed(self._embeddings, token_ids),
            "scales": self._scales[token_ids],
            "biases": self._biases[token_ids],
        }

        def logits(states: Floats) -> Floats:
            # A lone row would take another route through the matrix library, and round differently.
            rows = np.repeat(states, 2, axis=0) if len(states) == 1 else states
            return self._head.run(["logits"], terms | {"states": rows})[0][: len(states)]

        return logits

    def embeddings(self, token_ids: Ints) -> Floats:
        vectors: Floats = self._embeddings[token_ids] * self._scales[token_ids, None] / self._smoothing
        return vectors


def _transposed(table: Floats, rows: Ints, block: int = 128) -> Floats:
    """`table[rows].T`, contiguous. Blocks that fit the cache make it several times faster."""
    result = np.empty((table.shape[1], len(rows)), table.dtype)
    for start in range(0, len(rows), block):
        result[:, start : start + block] = table[rows[start : start + block]].T
    return result
