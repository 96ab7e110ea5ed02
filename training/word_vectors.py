"""Two short vectors for each word: a blend of models, definitions and thesauri, and sentence models alone."""

import numpy as np
from scipy import sparse

from training import thesaurus, vocabulary
from training.sentence_vectors import MINILM, MPNET, embed
from wordswap.encoder.loading import load_encoder
from wordswap.lexicon import POS, load_lexicon
from wordswap.methods.onepass.pool import unit
from wordswap.methods.onepass.tables import VECTOR_LENGTH

_WIDTH = 128


def word_vectors() -> np.ndarray:
    """[words, 2, width], in int8."""
    lexicon, words = load_lexicon(), vocabulary.entries()
    texts = [("to " if POS[lexicon.pos[entry]] == "VERB" else "") + lexicon.lemma(entry) for entry in words]
    sentence = np.hstack([_centred(embed(model, texts)) for model in (MPNET, MINILM)])
    roberta = _centred(_token_embeddings())
    definitions = thesaurus.sense_shares()[words] @ thesaurus.weighted_glosses(words) @ sentence
    own = _reduced(np.hstack([sentence, roberta, _centred(definitions)]), 2 * _WIDTH)
    blend = own + unit(_neighbours() @ own)
    reduced = np.stack([_reduced(blend, _WIDTH), _reduced(sentence, _WIDTH)], axis=1)
    return np.rint(reduced * VECTOR_LENGTH).astype(np.int8)


def _token_embeddings() -> np.ndarray:
    """The mean over a word's forms that are tokens, or else over its pieces."""
    lexicon, encoder = load_lexicon(), load_encoder(precision="float32")
    tokenizer = encoder.tokenizer
    table = encoder.embeddings(np.arange(tokenizer.size))
    tokens = (
        sorted(
            {tokenizer.whole_words[form] for form in vocabulary.forms(entry) if form in tokenizer.whole_words}
        )
        or tokenizer.word_ids(lexicon.lemma(entry))
        for entry in vocabulary.entries().tolist()
    )
    return np.array([table[ids].mean(axis=0) for ids in tokens])


def _neighbours() -> sparse.csr_array:
    """[words, words]: the thesauri's links as one graph, normalised by degree."""
    words = vocabulary.entries()
    shares = thesaurus.sense_shares()[words].sqrt()
    near = thesaurus.synset_links("hypernym", "similar", "also_see", "verb_group")
    links = (
        3 * shares @ (sparse.eye_array(near.shape[0]) + near / 2) @ shares.T
        + thesaurus.moby()[words][:, words] / 2
    )
    translations = thesaurus.translations()[words]
    links += 2 * translations @ translations.T
    graph = links + links.T + sparse.eye_array(len(words))
    degree = sparse.diags_array(graph.sum(axis=1) ** -0.5)
    return (degree @ graph @ degree).astype(np.float32)


def _centred(vectors: np.ndarray) -> np.ndarray:
    pos = load_lexicon().pos[vocabulary.entries()]
    centres = np.array([vectors[pos == index].mean(axis=0) for index in range(len(POS))])
    return unit(vectors - centres[pos])


def _reduced(vectors: np.ndarray, width: int) -> np.ndarray:
    """The principal components, half whitened."""
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    return unit(vectors @ (axes[:, -width:] / variances[-width:] ** 0.25))
