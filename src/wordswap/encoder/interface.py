"""What every encoder offers: tokens in, hidden states and logits out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from wordswap.encoder.tokenizer import Tokenizer

Floats = NDArray[np.float32]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

# Maps head states [rows, width] to logits [rows, tokens]. A row's logits do not depend on the other rows.
Head = Callable[[Floats], Floats]

LAYER_STRIDE = 2


@dataclass(frozen=True, slots=True)
class Tokens:
    """One sequence to encode, special tokens included."""

    ids: Sequence[int] | Ints
    wanted: Sequence[int] | Ints
    """Indices into `ids` of the tokens whose states are returned. At least one."""
    positions: Sequence[int] | Ints | None = None
    """Counted from 0 whatever the model's own offset. By default 0, 1, 2 and so on."""
    visible: Bools | None = None
    """[len(ids), cached + len(ids)]: whether the row's token attends to the column's. By default it does."""
    past: Any = None
    """An earlier result's `cache`: tokens that these may attend to without being encoded again."""
    keep: int = 0
    """How many leading tokens to cache. They must attend only to one another, and `past` must be None."""


@dataclass(frozen=True, slots=True)
class Encoded:
    """The states of a sequence's wanted tokens."""

    layers: Floats
    """[wanted, layers // LAYER_STRIDE, width]: the output of layers 2, 4 and so on."""
    head_states: Floats
    """[wanted, width]: what the language-model head multiplies by its output embeddings."""
    cache: Any = None
    """Opaque; None unless `keep` was set."""


class Encoder(Protocol):
    """A masked language model. It may be called from several threads at once."""

    @property
    def tokenizer(self) -> Tokenizer: ...

    @property
    def threads(self) -> int:
        """How many batches it pays to run at once."""

    def encode(self, sequences: Sequence[Tokens]) -> list[Encoded]:
        """Encode any number of sequences, batched by length, and return them in order."""

    def head(self, token_ids: Ints) -> Head:
        """The language-model head over these tokens only. Making one costs a copy, so keep it."""

    def embeddings(self, token_ids: Ints) -> Floats:
        """[tokens, width]: the head's output embeddings."""
