"""The small trained networks, which ship as ONNX files with one input and one output."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from wordswap.encoder.interface import Floats, Ints
from wordswap.encoder.session import Session

DATA = Path(__file__).with_name("data")

# Maps features [..., inputs] to [..., outputs]. A row's result does not depend on the other rows.
Network = Callable[[Floats], Floats]


def load_network(name: str) -> Network:
    session = Session(DATA / f"{name}.onnx", threads=1)
    return lambda features: session.run(["output"], {"input": features})[0]


@cache
def load_dot_products() -> Callable[[Ints, Ints], Floats]:
    """The exact product of two int8 matrices. NumPy has no fast one, and its float one starts threads."""
    session = Session(DATA / "dot_products.onnx", threads=1)
    return lambda left, right: session.run(["output"], {"left": left.view(np.uint8) ^ 128, "right": right})[0]


def logistic(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-log_odds.clip(-30, 30)))
    return chances
