"""Run the encoder over a corpus, on all cores."""

from collections.abc import Callable, Sequence

import numpy as np

from training import corpus
from wordswap.encoder.interface import Tokens
from wordswap.encoder.loading import load_encoder
from wordswap.methods.onepass.reading import mean_of_runs
from wordswap.parallel import batched, map_batches


def word_layers(sentences: Sequence[corpus.Sentence], layers: slice = slice(None)) -> np.ndarray:
    """[words of all sentences, layers, width]."""
    encoder = load_encoder()
    tokenizer = encoder.tokenizer

    def encode(batch: list[corpus.Sentence]) -> list[np.ndarray]:
        sequences, lengths = [], []
        for sentence in batch:
            tokenized = tokenizer.tokenize(sentence.text)
            ranges = [range(*tokenized.covering(*span)) for span in sentence.spans]
            wanted = [len(tokenizer.opening) + token for tokens in ranges for token in tokens]
            sequences.append(Tokens(tokenizer.opening + tokenized.ids + tokenizer.closing, wanted))
            lengths.append(np.array([len(tokens) for tokens in ranges]))
        return [
            mean_of_runs(result.layers[:, layers], runs)
            for result, runs in zip(encoder.encode(sequences), lengths, strict=True)
        ]

    return np.concatenate(list(map_batches(encode, batched(sentences, 64), encoder.threads)))


def on_all_cores(function: Callable[..., tuple[np.ndarray, ...]], batches: list[tuple]) -> list[np.ndarray]:
    """Run `function` on each batch, and join its arrays."""
    results = map_batches(lambda batch: [function(*batch[0])], batched(batches, 1), load_encoder().threads)
    return [np.concatenate(parts) for parts in zip(*results, strict=True)]
