"""The text classifier of the downstream studies: an LSTM over frozen word vectors."""

import copy
import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wordswap.encoder.loading import available_cores
from wordswap.errors import InputError
from wordswap.parallel import map_batches
from wordswap.studies.glove import WordVectors
from wordswap.studies.store import digest, stored


@dataclass(frozen=True)
class Recipe:
    """The paper gives the batch size and the epochs, and leaves the rest open."""

    batch_size: int = 64
    max_epochs: int = 30
    patience: int = 5
    hidden_size: int = 64
    learning_rate: float = 0.005


RECIPE = Recipe()
_POOLS = 8


class Example(NamedTuple):
    word_ids: list[int]
    label: int


class Run(NamedTuple):
    """One training. It stops by the loss on `validation`, and its best epoch's model takes the test."""

    train: Sequence[Example]
    validation: Sequence[Example]
    test: Sequence[Example]
    seed: int


class Trainer:
    """Trains classifiers on these vectors. Results are exactly repeatable on the CPU only."""

    def __init__(self, vectors: WordVectors, device: str = "cpu") -> None:
        self.vectors = vectors
        self.device = device
        try:
            self._embeddings = torch.from_numpy(vectors.matrix).to(device)
        except (RuntimeError, AssertionError, ImportError) as error:  # PyTorch raises each, by device.
            raise InputError(f"PyTorch cannot train on the device '{device}' here. Use cpu.") from error
        self._settings = [asdict(RECIPE), device, hashlib.sha256(vectors.matrix.tobytes()).hexdigest()]

    def describe(self) -> dict[str, object]:
        return {"vectors": self.vectors.name, "trained_on": self.device}

    def examples(self, texts: Sequence[str], labels: Sequence[int]) -> list[Example]:
        return [Example(self.vectors.ids(text), label) for text, label in zip(texts, labels, strict=True)]

    def train_and_test(self, runs: Sequence[Run]) -> list[NDArray[np.bool_]]:
        """For each run, which of its test examples the trained model gets right."""
        names = list(map(digest, runs))
        named = dict(zip(names, runs, strict=True))

        def compute(missing: list[str]) -> Iterator[list[int]]:
            return map_batches(
                lambda batch: [_train_and_predict(named[batch[0]], self._embeddings)],
                ([name] for name in missing),
                available_cores() if self.device == "cpu" else 1,
            )

        threads = torch.get_num_threads()
        torch.set_num_threads(1)  # So small a model gains little from more, and one makes it repeatable.
        try:
            predictions = stored("Training", self._settings, names, compute, save_every=1)
        finally:
            torch.set_num_threads(threads)
        return [
            np.equal(predicted, [example.label for example in run.test])
            for run, predicted in zip(runs, predictions, strict=True)
        ]


class Lstm(nn.Module):
    """Classifies by the maximum of each hidden unit over the words."""

    def __init__(self, width: int, classes: int, seed: int) -> None:
        super().__init__()
        # Built without weights, which would be drawn from the random state that all threads share.
        self.lstm = nn.LSTM(width, RECIPE.hidden_size, device="meta")
        self.output = nn.Linear(RECIPE.hidden_size, classes, device="meta")
        self.to_empty(device="cpu")
        generator, bound = torch.Generator().manual_seed(seed), RECIPE.hidden_size**-0.5
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -bound, bound, generator)

    def forward(self, word_ids: Tensor, embeddings: Tensor) -> Tensor:
        """From [words, examples], padded at the end with 0, to logits [examples, classes]."""
        states, _ = self.lstm(embeddings[word_ids])
        logits: Tensor = self.output(states.masked_fill((word_ids == 0).unsqueeze(2), -1).max(0).values)
        return logits


def _train_and_predict(run: Run, embeddings: Tensor) -> list[int]:
    train, validation, test = (
        _Table(part, embeddings.device) for part in (run.train, run.validation, run.test)
    )
    classes = int(max(train.labels.max(), validation.labels.max())) + 1
    model = Lstm(embeddings.shape[1], classes, run.seed).to(embeddings.device)
    optimiser = torch.optim.Adam(model.parameters(), RECIPE.learning_rate, fused=True)
    random = np.random.default_rng(run.seed)
    best_loss, best_epoch, best_weights = math.inf, 0, model.state_dict()
    for epoch in range(RECIPE.max_epochs):
        for rows in train.shuffled_batches(random):
            optimiser.zero_grad()
            nn.functional.cross_entropy(model(train.padded(rows), embeddings), train.labels[rows]).backward()
            optimiser.step()
        loss = nn.functional.cross_entropy(validation.logits(model, embeddings), validation.labels).item()
        if loss < best_loss:
            best_loss, best_epoch, best_weights = loss, epoch, copy.deepcopy(model.state_dict())
        elif epoch - best_epoch >= RECIPE.patience:
            break
    model.load_state_dict(best_weights)
    return test.logits(model, embeddings).argmax(1).tolist()


class _Table:
    """Examples as tensors, batched by length so that little is spent on padding."""

    def __init__(self, examples: Sequence[Example], device: torch.device) -> None:
        self._word_ids = [torch.tensor(example.word_ids or [0]) for example in examples]
        self._lengths = torch.tensor([len(ids) for ids in self._word_ids])
        self.labels = torch.tensor([example.label for example in examples], device=device)

    def padded(self, rows: Tensor) -> Tensor:
        return nn.utils.rnn.pad_sequence([self._word_ids[row] for row in rows.tolist()]).to(
            self.labels.device
        )

    def shuffled_batches(self, random: np.random.Generator) -> list[Tensor]:
        # Sorting the whole set would put a row and all its copies in one batch, epoch after epoch.
        count = len(self.labels)
        pool_size = RECIPE.batch_size * math.ceil(count / RECIPE.batch_size / _POOLS)
        batches = [
            batch
            for pool in torch.from_numpy(random.permutation(count)).split(pool_size)
            for batch in pool[self._lengths[pool].argsort(stable=True)].split(RECIPE.batch_size)
        ]
        return [batches[index] for index in random.permutation(len(batches))]

    @torch.no_grad()
    def logits(self, model: Lstm, embeddings: Tensor) -> Tensor:
        order = self._lengths.argsort(stable=True)
        batches = order.split(2 * RECIPE.batch_size)
        return torch.cat([model(self.padded(rows), embeddings) for rows in batches])[order.argsort()]
