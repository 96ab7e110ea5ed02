"""Turn a checkpoint into the folder that the ONNX engine runs."""

import json
import shutil
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

import numpy as np
import onnx

from wordswap.encoder import onnx_encoder
from wordswap.encoder.batching import graph_inputs
from wordswap.encoder.checkpoint import TOKENIZER, Shape, UnsupportedModelError, read_tokenizer
from wordswap.encoder.graph import calibration_graph, encoder_graph, head_graph
from wordswap.encoder.interface import Floats, Tokens
from wordswap.encoder.quantisation import Smoothing, fit_smoothing, quantise
from wordswap.encoder.session import open_session
from wordswap.encoder.tokenizer import Tokenizer


def prepare(
    folder: Path, shape: Shape, weights: Mapping[str, Floats], tokenizer_file: Path, precision: str
) -> None:
    backend = read_tokenizer(tokenizer_file)
    mask_id = backend.token_to_id("<mask>") or backend.token_to_id("[MASK]")
    if mask_id is None:
        raise UnsupportedModelError("The model's tokenizer has neither <mask> nor [MASK].")
    embeddings = weights["head.decoder.weight"]
    scales, head_smoothing = np.ones(len(embeddings), np.float32), np.ones(embeddings.shape[1], np.float32)
    smoothing = None
    if precision == "int8":
        smoothing = _calibrate(shape, weights, Tokenizer(backend, mask_id, shape.max_tokens))
        head_smoothing = smoothing["head"].scale
    # Weights in a file of their own are mapped into memory, not parsed, so they load much sooner.
    onnx.save(
        encoder_graph(shape, weights, smoothing),
        folder / onnx_encoder.ENCODER_GRAPH,
        save_as_external_data=True,
        location="encoder.weights",
    )
    onnx.save(head_graph(smoothing["head"] if smoothing else None), folder / onnx_encoder.HEAD_GRAPH)
    stored, scales = quantise(embeddings * head_smoothing) if smoothing else (embeddings, scales)
    np.save(folder / onnx_encoder.EMBEDDINGS, stored)
    np.savez(
        folder / onnx_encoder.HEAD_TERMS, scales=scales, biases=weights["head.bias"], smoothing=head_smoothing
    )
    shutil.copyfile(tokenizer_file, folder / TOKENIZER)
    settings = {"layers": shape.layers, "mask_id": mask_id, "max_tokens": shape.max_tokens}
    (folder / onnx_encoder.SETTINGS).write_text(json.dumps(settings), encoding="utf-8")


def _calibrate(shape: Shape, weights: Mapping[str, Floats], tokenizer: Tokenizer) -> dict[str, Smoothing]:
    """Run a few sentences in float32, and fit each linear layer's smoothing to what it read."""
    readers = {"head_states": ["head.decoder"]}
    for layer in range(shape.layers):
        for group in (("query", "key", "value"), ("merge",), ("expand",)):
            readers[f"{layer}.{group[0]}"] = [f"{layer}.{name}" for name in group]
    session = open_session(calibration_graph(shape, weights).SerializeToString(), threads=0)
    width = weights["word_embeddings"].shape[1]
    runs = [
        session.run(list(readers), graph_inputs([sequence], shape.layers, width))
        for sequence in _calibration_sequences(tokenizer)
    ]
    return {
        name.removesuffix("_states"): fit_smoothing(
            np.concatenate(samples), np.concatenate([weights[f"{reader}.weight"] for reader in readers[name]])
        )
        for name, samples in zip(readers, zip(*runs, strict=True), strict=True)
    }


def _calibration_sequences(tokenizer: Tokenizer) -> list[Tokens]:
    sequences = []
    for number, line in enumerate(
        files(__package__).joinpath("calibration.txt").read_text("utf-8").splitlines()
    ):
        words = tokenizer.tokenize(line).ids
        masked = [
            tokenizer.mask_id if (index + number) % 8 == 0 else word for index, word in enumerate(words)
        ]
        first = words + tokenizer.separator if number % 2 else []
        ids = tokenizer.opening + first + masked + tokenizer.closing
        sequences.append(Tokens(ids, wanted=range(len(ids))))
    return sequences
