"""Train the tagger on UD English EWT's development split, and on MASC for the open classes and names.

python -m training.tagger    # prints the shipped tagger's accuracy on EWT's test split
"""

import random
from collections.abc import Sequence

import numpy as np
import torch

from training import corpus, networks
from training.states import word_layers
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.network import load_network
from wordswap.methods.onepass.tagger import OPEN_TAGS, TAGS, tagger_features

_MASC_SENTENCES = 2500
# MASC's tags are automatic, and its conventions for the closed classes differ from EWT's.
_MASC_TAGS = {*OPEN_TAGS, "NNP", "NNPS"}
_MASC_WEIGHT = 0.15


def _words_and_tags(sentences: Sequence[corpus.Sentence]) -> tuple[list[str], np.ndarray]:
    words = [sentence.text[start:end] for sentence in sentences for start, end in sentence.spans]
    return words, np.array([tag for sentence in sentences for tag in sentence.tags])


def train() -> Tables:
    """Export the tagger. Return each channel's centre and spread over open-class words, for the check."""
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
