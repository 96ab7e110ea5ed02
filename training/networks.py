"""Fit small networks in PyTorch, and export them as the ONNX files that the package runs."""

from collections.abc import Callable, Sequence

import numpy as np
import onnx
import torch
from torch import nn

from wordswap.encoder.graph import Graph
from wordswap.methods.onepass.network import DATA

Layers = list[tuple[np.ndarray, np.ndarray]]  # Weights [inputs, outputs] and biases, with ReLU between.


def fit(
    features: np.ndarray,
    loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
    widths: Sequence[int],
    *,
    epochs: int,
    batch_size: int,
    learning_rate: float = 3e-3,
    weight_decay: float = 0.05,
    input_dropout: float = 0.0,
    least_spread: float = 0.1,
    seed: int = 0,
) -> Layers:
    """`loss` takes the outputs for some rows of `features`, and those rows' indices."""
    torch.manual_seed(seed)
    flat = features.reshape(-1, features.shape[-1])
    centre, spread = (
        flat.mean(axis=0, dtype=np.float64),
        np.maximum(flat.std(axis=0, dtype=np.float64), least_spread),
    )
    inputs = torch.from_numpy((features - centre.astype(np.float32)) / spread.astype(np.float32))
    linears = [nn.Linear(a, b) for a, b in zip([len(centre), *widths], widths, strict=False)]
    model = nn.Sequential(
        nn.Dropout(input_dropout), *(part for linear in linears for part in (linear, nn.ReLU()))
    )[:-1]
    optimise(
        model,
        lambda rows: loss(model(inputs[rows]), rows),
        len(inputs),
        epochs,
        batch_size,
        learning_rate,
        weight_decay,
    )
    (weight, bias), *rest = [
        (linear.weight.detach().numpy().T, linear.bias.detach().numpy()) for linear in linears
    ]
    return [
        ((weight / spread[:, None]).astype(np.float32), (bias - centre / spread @ weight).astype(np.float32)),
        *rest,
    ]


def optimise(
    model: nn.Module,
    loss: Callable[[torch.Tensor], torch.Tensor],
    count: int,
    epochs: int,
    batch_size: int,
    learning_rate: float = 3e-3,
    weight_decay: float = 0.05,
) -> None:
    """`loss` takes the indices of some of the `count` rows."""
    optimiser = torch.optim.AdamW(model.parameters(), learning_rate, weight_decay=weight_decay, fused=True)
    steps = epochs * -(-count // batch_size)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, learning_rate, total_steps=steps, pct_start=0.15
    )
    for _ in range(epochs):
        for rows in torch.randperm(count).split(batch_size):
            optimiser.zero_grad()
            loss(rows).backward()
            optimiser.step()
            schedule.step()


def average(members: Sequence[Layers]) -> Layers:
    """One network that computes the mean of several, each with at least one hidden layer."""
    from scipy.linalg import block_diag

    first, *middle, last = (list(zip(*layer, strict=True)) for layer in zip(*members, strict=True))
    return [
        (np.hstack(first[0]), np.hstack(first[1])),
        *((block_diag(*weights), np.hstack(biases)) for weights, biases in middle),
        (np.vstack(last[0]) / len(members), np.mean(last[1], axis=0)),
    ]


def apply(layers: Layers, features: np.ndarray) -> np.ndarray:
    rows = features.reshape(-1, features.shape[-1])
    for weight, bias in layers[:-1]:
        rows = np.maximum(rows @ weight + bias, 0)
    return (rows @ layers[-1][0] + layers[-1][1]).reshape(*features.shape[:-1], -1)


def export(name: str, layers: Layers) -> None:
    graph = Graph()
    rows = graph.input("input")
    for index, (weight, bias) in enumerate(layers):
        rows = graph.op("Add", graph.op("MatMul", graph.op("Relu", rows) if index else rows, weight), bias)
    graph.output("output", rows)
    onnx.save(graph.model(), DATA / f"{name}.onnx")


def export_dot_products() -> None:
    graph = Graph()
    left, right = graph.input("left", onnx.TensorProto.UINT8), graph.input("right", onnx.TensorProto.INT8)
    graph.output(
        "output", graph.op("MatMulIntegerToFloat", left, right, np.float32(1), np.float32(1), np.uint8(128))
    )
    onnx.save(graph.model(), DATA / "dot_products.onnx")
