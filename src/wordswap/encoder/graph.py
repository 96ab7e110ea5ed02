"""The ONNX graph of a BERT or RoBERTa model, built straight from its weights.

Tokens of all sequences are packed into one list, so the linear layers see no padding. Only attention lays
them out as [sequences, slots], through the index inputs that `batching.py` prepares.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from wordswap.encoder.checkpoint import Shape
from wordswap.encoder.interface import LAYER_STRIDE, Floats
from wordswap.encoder.quantisation import Smoothing, quantise

_FUSED = {"BiasGelu", "MatMulIntegerToFloat"}
_GELU_FLOOR = 0.17
_GELU_ZERO_POINT = 8


class Graph:
    """Collects nodes. Arrays given as a node's inputs become constants."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, name: str, value: str) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
        self.outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        name = f"{kind}_{len(self.nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        domain = "com.microsoft" if kind in _FUSED else ""
        self.nodes.append(helper.make_node(kind, names, [name], name, domain=domain, **attributes))
        return name

    def _constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant_{len(self.constants)}"))
        return self.constants[-1].name

    def model(self) -> onnx.ModelProto:
        graph = helper.make_graph(self.nodes, "wordswap", self.inputs, self.outputs, self.constants)
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=11)

    def quantise_rows(self, rows: str, after_gelu: bool = False) -> tuple[str, str, np.uint8]:
        """Bytes, a scale for each row and the zero point. A row's bytes depend on that row alone."""
        if after_gelu:  # Hardly negative, so nearly all 256 levels can go to the positive side.
            zero = np.uint8(_GELU_ZERO_POINT)
            peak, least_scale = self.op("ReduceMax", rows, [1]), _GELU_FLOOR / _GELU_ZERO_POINT
        else:
            zero = np.uint8(128)
            peak, least_scale = self.op("ReduceMax", self.op("Abs", rows), [1]), 1e-12
        scale = self.op("Max", self.op("Div", peak, np.float32(255 - zero)), np.float32(least_scale))
        flat_scale = self.op("Reshape", scale, [-1])
        zeros = self.op("Expand", zero, self.op("Shape", flat_scale))
        return self.op("QuantizeLinear", rows, flat_scale, zeros, axis=0), scale, zero

    def multiply_bytes(self, rows: tuple[str, str, np.uint8], integers: Any, scales: Any) -> str:
        values, row_scales, zero = rows
        product = self.op("MatMulIntegerToFloat", values, integers, np.float32(1), scales, zero)
        return self.op("Mul", product, row_scales)


class _Encoder:
    """`smoothing` holds an entry for the input of each linear layer, or is None for float32."""

    def __init__(
        self, shape: Shape, weights: Mapping[str, Floats], smoothing: Mapping[str, Smoothing] | None
    ):
        self.graph = Graph()
        self.shape = shape
        self.weights = weights
        self.smoothing = smoothing
        self.linear_inputs: dict[str, str] = {}

    def build(self) -> None:
        graph, op = self.graph, self.graph.op
        for name in ("ids", "positions", "wanted", "query_slots", "key_slots", "token_slots"):
            graph.input(name, TensorProto.INT32)
        graph.input("attention_bias")
        stream = self._embed()
        kept_layers = []
        for layer in range(self.shape.layers):
            last = layer == self.shape.layers - 1
            stream = self._feed_forward(layer, self._attend(layer, stream, wanted_only=last))
            if (layer + 1) % LAYER_STRIDE == 0 or last:
                rows = stream if last else op("Gather", stream, "wanted")
                kept_layers.append(op("Unsqueeze", rows, [1]))
        graph.output("layers", op("Concat", *kept_layers, axis=1))
        dense = op("MatMul", stream, self.weights["head.dense.weight"].T)
        activated = op("BiasGelu", dense, self.weights["head.dense.bias"])
        graph.output("head_states", self._normalise(activated, "head.norm"))

    def _embed(self) -> str:
        op, weights = self.graph.op, self.weights
        table = weights["word_embeddings"].astype(np.float32 if self.smoothing is None else np.float16)
        words = op("Cast", op("Gather", table, "ids"), to=TensorProto.FLOAT)
        places = (
            weights["position_embeddings"][self.shape.first_position :] + weights["token_type_embeddings"][0]
        )
        return self._normalise(op("Add", words, op("Gather", places, "positions")), "embeddings.norm")

    def _attend(self, layer: int, stream: str, wanted_only: bool) -> str:
        graph, op = self.graph, self.graph.op
        # The keys' bias cancels in the softmax, and the values' bias passes through it unchanged.
        (queries, query_bias), (keys, _), (values, value_bias) = self._linear(
            layer, stream, "query", "key", "value"
        )
        laid_out = [op("Gather", op("Add", queries, query_bias), "query_slots")]
        for name, new in (("keys", keys), ("values", values)):
            graph.output(f"{name}_{layer}", new)
            every = op("Concat", new, graph.input(f"past_{name}_{layer}"), axis=0)
            laid_out.append(op("Gather", every, "key_slots"))
        heads = self.shape.heads
        mixed = op("Attention", *laid_out, "attention_bias", q_num_heads=heads, kv_num_heads=heads)
        slots = "token_slots"
        if wanted_only:  # Nothing attends to the last layer's output.
            slots, stream = op("Gather", slots, "wanted"), op("Gather", stream, "wanted")
        packed = op("Add", op("Gather", op("Flatten", mixed, axis=2), slots), value_bias)
        return self._add_to_stream(layer, "merge", packed, stream)

    def _feed_forward(self, layer: int, stream: str) -> str:
        [(product, bias)] = self._linear(layer, stream, "expand")
        return self._add_to_stream(layer, "shrink", self.graph.op("BiasGelu", product, bias), stream)

    def _add_to_stream(self, layer: int, name: str, rows: str, stream: str) -> str:
        # These three steps take a seventh of the time of the fused SkipLayerNormalization.
        [(product, bias)] = self._linear(layer, rows, name)
        total = self.graph.op("Add", self.graph.op("Add", product, bias), stream)
        return self._normalise(total, f"{layer}.{name}.norm")

    def _linear(self, layer: int, rows: str, *names: str) -> list[tuple[str, Floats]]:
        """For each named layer that reads `rows`: its product, and the bias that the next step must add."""
        graph = self.graph
        affines = [self._affine(f"{layer}.{name}") for name in names]
        key = f"{layer}.{names[0]}"
        self.linear_inputs[key] = rows
        if self.smoothing is None:
            return [(graph.op("MatMul", rows, weight.T), bias) for weight, bias in affines]
        if names == ("shrink",):  # The widest rows: smoothing them costs more time than it gains in accuracy.
            quantised = graph.quantise_rows(rows, after_gelu=True)
        else:
            centre, scale = self.smoothing[key].centre, self.smoothing[key].scale
            quantised = graph.quantise_rows(graph.op("Mul", graph.op("Sub", rows, centre), 1 / scale))
            affines = [(weight * scale, bias + weight @ centre) for weight, bias in affines]
        products = []
        for weight, bias in affines:
            integers, scales = quantise(weight)
            products.append((graph.multiply_bytes(quantised, integers.T, scales), bias))
        return products

    def _normalise(self, rows: str, name: str) -> str:
        return self.graph.op("LayerNormalization", rows, *self._affine(name), epsilon=self.shape.norm_epsilon)

    def _affine(self, name: str) -> Sequence[Floats]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]


def encoder_graph(
    shape: Shape, weights: Mapping[str, Floats], smoothing: Mapping[str, Smoothing] | None
) -> onnx.ModelProto:
    """The model up to its head's output embeddings: int8 with `smoothing`, float32 without."""
    encoder = _Encoder(shape, weights, smoothing)
    encoder.build()
    return encoder.graph.model()


def calibration_graph(shape: Shape, weights: Mapping[str, Floats]) -> onnx.ModelProto:
    """The float32 graph, which also outputs what each linear layer reads, under that layer's name."""
    encoder = _Encoder(shape, weights, None)
    encoder.build()
    for name, rows in encoder.linear_inputs.items():
        encoder.graph.output(name, rows)
    return encoder.graph.model()


def head_graph(smoothing: Smoothing | None) -> onnx.ModelProto:
    """Logits over any tokens: their embeddings [width, tokens], scales and biases are inputs."""
    graph = Graph()
    states = graph.input("states")
    if smoothing is None:
        product = graph.op(
            "Mul", graph.op("MatMul", states, graph.input("embeddings")), graph.input("scales")
        )
    else:
        rows = graph.quantise_rows(graph.op("Mul", states, 1 / smoothing.scale))
        product = graph.multiply_bytes(
            rows, graph.input("embeddings", TensorProto.INT8), graph.input("scales")
        )
    graph.output("logits", graph.op("Add", product, graph.input("biases")))
    return graph.model()
