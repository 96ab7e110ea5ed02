"""Facts about each word that hold in any context."""

import numpy as np

from training import thesaurus, vocabulary
from wordswap.lexicon import POS, load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.tables import TRAITS, stem_code
from wordswap.text.function_words import FUNCTION_WORDS


def trait_tables(vectors: np.ndarray) -> Tables:
    lexicon, words = load_lexicon(), vocabulary.entries()
    lemmas = [lexicon.lemma(entry) for entry in words]
    share = lexicon.pos_share[words]
    traits = {
        "zipf": lexicon.zipf[words] + np.log10(share + 0.02) / 2,
        "pos_share": share,
        "senses": np.log(np.diff(lexicon.senses.offsets)[words]),
        "moby_degree": np.log1p(thesaurus.moby().sum(axis=0)[words]) / 3,
        "phrase": [" " in lemma for lemma in lemmas],
        "function_word": [lemma in FUNCTION_WORDS for lemma in lemmas],
        "length": np.log([len(lemma) for lemma in lemmas]),
        "valence": _valence(vectors.reshape(len(words), -1).astype(np.float64)),
        "depth": thesaurus.sense_shares()[words] @ _depths() / 5,
        "countable": [
            _plural_share(lemma) if POS[pos] == "NOUN" else 0
            for lemma, pos in zip(lemmas, lexicon.pos[words], strict=True)
        ],
    }
    return {
        "traits": (np.rint(np.column_stack([traits[name] for name in TRAITS]) * 32) / 32).astype(np.float16),
        "stems": np.array([stem_code(lemma) for lemma in lemmas], np.uint16),
    }


def _plural_share(noun: str) -> float:
    """Near 0 for a mass noun, and near 1 for a noun whose plural is common."""
    lexicon = load_lexicon()
    plural = lexicon.inflect(noun, "NNS")
    return (
        0.0
        if plural == noun
        else float(np.interp(lexicon.word_zipf(plural) - lexicon.word_zipf(noun), (-2, -0.3), (0, 1)))
    )


def _valence(vectors: np.ndarray) -> np.ndarray:
    """From -1 to 1: the lexicon's rating where it has one, else a ridge regression's guess."""
    rated = load_lexicon().valence[vocabulary.entries()] / 3
    weighted = vectors * np.where(rated != 0, 1, 0.1)[:, None]  # Most unrated words are neutral, but not all.
    solution = np.linalg.solve(weighted.T @ vectors + 1e4 * np.eye(vectors.shape[1]), weighted.T @ rated)
    return np.where(rated != 0, rated, vectors @ solution).clip(-1, 1)


def _depths() -> np.ndarray:
    """By synset: the mean length of its chains of hypernyms."""
    hypernyms = thesaurus.normalise_rows(thesaurus.synset_links("hypernym"))
    depths = np.zeros(hypernyms.shape[0])
    for _ in range(20):
        depths = hypernyms @ (depths + 1)
    return depths
