"""Train the tagger on UD English EWT's development split.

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
# The few spelling features would be drowned by the hidden states, so training sees each several times.
_SPELLING_COPIES = 9


def _words_and_tags(sentences: Sequence[corpus.Sentence]) -> tuple[list[str], np.ndarray]:
    words = [sentence.text[start:end] for sentence in sentences for start, end in sentence.spans]
    return words, np.array([tag for sentence in sentences for tag in sentence.tags])


def train() -> Tables:
    """Export the tagger. Return each channel's centre and spread over open-class words, for the check."""
    ewt = list(corpus.ewt("dev"))
    (words, tags), layers = _words_and_tags(ewt), word_layers(ewt)
    features, states = tagger_features(words, layers), layers[0].size
    labels = torch.tensor([TAGS.index(tag) for tag in tags])
    [(weight, bias)] = networks.fit(
        np.hstack([features[:, :states], np.tile(features[:, states:], _SPELLING_COPIES)]),
        lambda logits, rows: torch.nn.functional.cross_entropy(logits, labels[rows]),
        [len(TAGS)],
        epochs=6,
        batch_size=256,
        learning_rate=7e-4,
        weight_decay=0.3,
        input_dropout=0.5,
    )
    spelling = weight[states:].reshape(_SPELLING_COPIES, -1, len(TAGS)).sum(axis=0)
    networks.export("tagger", [(np.vstack([weight[:states], spelling]), bias)])

    # MASC widens the genres. Its automatic tags would make the tagger worse, but they do for picking words.
    masc = random.Random(0).sample([s for s in corpus.masc() if 4 <= len(s.spans) <= 40], _MASC_SENTENCES)
    masc_words = word_layers(masc)[np.isin(_words_and_tags(masc)[1], OPEN_TAGS)]
    open_class = np.concatenate([layers[np.isin(tags, OPEN_TAGS)], masc_words])
    return {"layers.centre": open_class.mean(axis=0), "layers.spread": open_class.std(axis=0)}


def accuracy(sentences: Sequence[corpus.Sentence]) -> float:
    words, tags = _words_and_tags(sentences)
    logits = load_network("tagger")(tagger_features(words, word_layers(sentences)))
    return float(np.mean(np.array(TAGS)[logits.argmax(axis=1)] == tags))


if __name__ == "__main__":
    print(f"Penn tags right on UD English EWT test: {accuracy(list(corpus.ewt('test'))):.2%}")
