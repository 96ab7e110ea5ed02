"""Choose the engine for a model and device, and prepare the model on first use."""

import os
import sys
from functools import cache as remember
from pathlib import Path

from wordswap.encoder import cache, checkpoint
from wordswap.encoder.checkpoint import UnsupportedModelError
from wordswap.encoder.interface import Encoder
from wordswap.encoder.onnx_encoder import OnnxEncoder
from wordswap.errors import MissingExtraError, needs_extra

PRECISIONS = ("int8", "float32")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def load_encoder(
    model: str = checkpoint.ROBERTA_BASE,
    precision: str = "int8",
    device: str = "cpu",
    threads: int | None = None,
) -> Encoder:
    """The ONNX engine where it can serve, else PyTorch. Equal arguments share one encoder."""
    model, threads = checkpoint.full_name(model), threads or available_cores()
    if device != "cpu":
        return load_torch_encoder(model, device, threads, f"The device '{device}'")
    try:
        return _onnx_encoder(prepared_folder(model, precision), threads)
    except UnsupportedModelError as unsupported:
        try:
            return load_torch_encoder(model, device, threads, "It")
        except MissingExtraError as missing:
            raise MissingExtraError(f"{unsupported} {missing}") from missing


def load_torch_encoder(model: str, device: str, threads: int, feature: str) -> Encoder:
    with needs_extra("torch", feature):
        return _torch_encoder(model, device, threads)


@remember
def _torch_encoder(model: str, device: str, threads: int) -> Encoder:
    from wordswap.encoder.torch_encoder import TorchEncoder

    return TorchEncoder(model, device, threads)


@remember
def _onnx_encoder(folder: Path, threads: int) -> Encoder:
    return OnnxEncoder(folder, threads)


def prepared_folder(model: str, precision: str) -> Path:
    """The model's folder in the cache. Only a first use needs the network."""
    revision = checkpoint.known_revision(model)
    if folder := cache.find(model, revision, precision):
        return folder
    config_file = checkpoint.fetch(model, checkpoint.CONFIG, revision)
    shape = checkpoint.read_shape(model, config_file)
    revision = revision or config_file.parent.name

    def write(folder: Path) -> None:
        from wordswap.encoder.prepare import prepare

        print(f"Fetching {model} (first use only) ...", file=sys.stderr)
        tokenizer_file = checkpoint.fetch(model, checkpoint.TOKENIZER, revision)
        weights = checkpoint.read_weights(model, checkpoint.fetch(model, checkpoint.WEIGHTS, revision), shape)
        print(f"Building its {precision} graph ...", file=sys.stderr)
        prepare(folder, shape, weights, tokenizer_file, precision)

    return cache.store(model, revision, precision, write)
