"""How weights become 8-bit integers without the loss that RoBERTa's outlier channels would cause."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordswap.encoder.interface import Floats

# Seven bits, because AVX2 adds pairs of 8-bit products in 16 bits and would saturate with eight.
WEIGHT_LIMIT = 63
SMOOTHING_STRENGTH = 0.5


@dataclass(frozen=True)
class Smoothing:
    """A layer reads `(x - centre) / scale`, whose channels are alike in size; its weights compensate."""

    centre: Floats
    scale: Floats


def fit_smoothing(samples: Floats, weight: Floats) -> Smoothing:
    """SmoothQuant: share each channel's size between `samples` [rows, in] and `weight` [out, in]."""
    centre = samples.mean(axis=0)
    input_size = np.abs(samples - centre).max(axis=0) + 1e-5
    weight_size = np.abs(weight).max(axis=0) + 1e-5
    return Smoothing(centre, input_size**SMOOTHING_STRENGTH / weight_size ** (1 - SMOOTHING_STRENGTH))


def quantise(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Integers [outputs, inputs], and one scale for each output."""
    scale = np.abs(weight).max(axis=1) / WEIGHT_LIMIT + 1e-12
    return np.rint(weight / scale[:, None]).astype(np.int8), scale
