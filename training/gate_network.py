"""The gate's network.

It multiplies the target's meaning with the substitute's vectors and hidden state, and so learns in which
contexts a word fits. A hidden layer reads those products beside the other features.
"""

import numpy as np
import onnx
import torch
from torch import nn

from training.networks import optimise
from wordswap.encoder.graph import Graph
from wordswap.methods.onepass.network import DATA

_MEANING, _VECTORS, _STATE = 64, 256, 768  # The widths of the first two inputs and of the last.
# Small inputs learn slowly, which keeps these wide ones from overfitting.
_MEANING_SPREAD, _VECTORS_SPREAD, _STATE_SPREAD = 32.0, 30.0, 20.0
_FACTORS, _HIDDEN, _MEMBERS = 16, 96, 3
_LEAST_SPREAD = 0.03


class _Member(nn.Module):
    def __init__(self, widths: list[int]) -> None:
        super().__init__()
        self.widths = widths
        meaning, vectors, plain, *state = widths
        self.factors = nn.ModuleList(nn.Linear(width, _FACTORS) for width in (meaning, vectors, *state))
        self.dropout = nn.Dropout(0.2)
        self.hidden = nn.Linear(plain + _FACTORS * (2 * len(self.factors) - 1), _HIDDEN)
        self.output = nn.Linear(_HIDDEN, 1)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        meaning, vectors, plain, *state = inputs.split(self.widths, dim=1)
        parts = [layer(part) for layer, part in zip(self.factors, (meaning, vectors, *state), strict=True)]
        factors = self.dropout(torch.cat([*parts, *(parts[0] * part for part in parts[1:])], dim=1))
        return self.output(self.hidden(torch.cat([plain, factors], dim=1)).relu())

    def add_to(self, graph: Graph, inputs: list[str]) -> str:
        """`forward`, as nodes of a graph."""
        meaning, vectors, plain, *state = inputs
        parts = [
            _linear(graph, layer, part)
            for layer, part in zip(self.factors, (meaning, vectors, *state), strict=True)
        ]
        products = [graph.op("Mul", parts[0], part) for part in parts[1:]]
        hidden = _linear(graph, self.hidden, graph.op("Concat", plain, *parts, *products, axis=1))
        return _linear(graph, self.output, graph.op("Relu", hidden))


def _linear(graph: Graph, layer: nn.Linear, rows: str) -> str:
    """The weights are stored in half precision, for the size of the wheel."""
    weight = graph.op("Cast", layer.weight.detach().T.half().numpy(), to=onnx.TensorProto.FLOAT)
    return graph.op("Add", graph.op("MatMul", rows, weight), layer.bias.detach().numpy())


def train(name: str, features: np.ndarray, safety: np.ndarray, has_state: bool) -> None:
    """Fit several members, and export their mean."""
    widths = [_MEANING, _VECTORS, features.shape[1] - _MEANING - _VECTORS - _STATE * has_state]
    widths += [_STATE] * has_state
    sample = features[::8].astype(np.float32)
    centre = sample.mean(axis=0, dtype=np.float64).astype(np.float32)
    spread = np.maximum(sample.std(axis=0, dtype=np.float64), _LEAST_SPREAD).astype(np.float32)
    spread[:_MEANING] = _MEANING_SPREAD
    spread[_MEANING : _MEANING + _VECTORS] = _VECTORS_SPREAD
    spread[sum(widths[:3]) :] = _STATE_SPREAD
    inputs, answers = torch.from_numpy(features), torch.from_numpy(safety)[:, None]
    shift, scale = torch.from_numpy(centre), torch.from_numpy(1 / spread)

    def fit(seed: int) -> _Member:
        torch.manual_seed(seed)
        member = _Member(widths)

        def loss(rows: torch.Tensor) -> torch.Tensor:
            log_odds = member((inputs[rows] - shift) * scale)
            return nn.functional.binary_cross_entropy_with_logits(log_odds, answers[rows])

        optimise(member, loss, len(inputs), epochs=8, batch_size=512, weight_decay=0.2)
        return member

    graph = Graph()
    scaled = graph.op("Mul", graph.op("Sub", graph.input("input"), centre), 1 / spread)
    ends = np.cumsum(widths).tolist()
    parts = [
        graph.op("Slice", scaled, [end - width], [end], [1]) for width, end in zip(widths, ends, strict=True)
    ]
    graph.output("output", graph.op("Mean", *(fit(seed).add_to(graph, parts) for seed in range(_MEMBERS))))
    onnx.save(graph.model(), DATA / f"{name}.onnx")
