"""Train the tagger on UD English EWT's development split, and on MASC for the open classes and names.

python -m training.tagger    # prints the shipped tagger's accuracy on EWT's test split
"""

import random
from collections.abc import Sequence

import numpy as np
import torch

from training import corpus, networks
from wordswap.encoder.interface import Tokens
from wordswap.encoder.loading import load_encoder
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.network import load_network
from wordswap.methods.onepass.reading import mean_of_runs
from wordswap.methods.onepass.tagger import OPEN_TAGS, TAGS, tagger_features
from wordswap.parallel import batched, map_batches

_MASC_SENTENCES = 2500
# MASC's tags are automatic, and its conventions for the closed classes differ from EWT's.
_MASC_TAGS = {*OPEN_TAGS, "NNP", "NNPS"}
_MASC_WEIGHT = 0.15


def word_layers(sentences: Sequence[corpus.Sentence]) -> np.ndarray:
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
            mean_of_runs(result.layers, runs)
            for result, runs in zip(encoder.encode(sequences), lengths, strict=True)
        ]

    return np.concatenate(list(map_batches(encode, batched(sentences, 64), encoder.threads)))


def _words_and_tags(sentences: Sequence[corpus.Sentence]) -> tuple[list[str], np.ndarray]:
    words = [sentence.text[start:end] for sentence in sentences for start, end in sentence.spans]
    return words, np.array([tag for sentence in sentences for tag in sentence.tags])


def train() -> Tables:
    """Export the tagger. Return each channel's centre and spread over open-class words, which the check uses."""
    ewt = list(corpus.ewt("dev"))
    masc = random.Random(0).sample([s for s in corpus.masc() if 4 <= len(s.spans) <= 40], _MASC_SENTENCES)
    words, tags = _words_and_tags(ewt + masc)
    from_ewt = np.arange(len(words)) < sum(len(sentence.spans) for sentence in ewt)
    used = np.flatnonzero(from_ewt | np.isin(tags, list(_MASC_TAGS)))
    layers = word_layers(ewt + masc)[used]
    labels = torch.tensor([TAGS.index(tag) for tag in tags[used]])
    weights = torch.tensor(np.where(from_ewt[used], 1, _MASC_WEIGHT), dtype=torch.float32)

    def loss(logits: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        return (
            torch.nn.functional.cross_entropy(logits, labels[rows], reduction="none") * weights[rows]
        ).mean()

    features = tagger_features([words[index] for index in used], layers)
    settings = {"learning_rate": 2e-3, "weight_decay": 0.3, "input_dropout": 0.5}
    networks.export("tagger", networks.fit(features, loss, [len(TAGS)], epochs=6, batch_size=256, **settings))
    open_class = layers[np.isin(tags[used], OPEN_TAGS)]
    return {"layers.centre": open_class.mean(axis=0), "layers.spread": open_class.std(axis=0)}


def accuracy(sentences: Sequence[corpus.Sentence]) -> float:
    words, tags = _words_and_tags(sentences)
    logits = load_network("tagger")(tagger_features(words, word_layers(sentences)))
    return float(np.mean(np.array(TAGS)[logits.argmax(axis=1)] == tags))


if __name__ == "__main__":
    print(f"Penn tags right on UD English EWT test: {accuracy(list(corpus.ewt('test'))):.2%}")
