"""The table of links from every entry to the words that may be suggested."""

import numpy as np
from scipy import sparse

from training import thesaurus, vocabulary
from training.thesaurus import matrix, synset_links
from wordswap.lexicon import POS, load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.tables import LINK_KINDS, LINK_LEVELS

# All links would not fit in the wheel. An entry keeps its most promising, and a commoner entry keeps more.
_ZIPFS, _LINKS_KEPT = (0, 2, 3, 4, 5), (4, 7, 30, 110, 240)
_PROMISE = {
    "synonym": 2.0, "hypernym": 1.0, "similar": 1.0, "hyponym": 0.3, "sibling": 0.1, "cousin": 0.3,
    "gloss": 0.3, "moby": 0.2, "moby_of": 0.15, "translation": 1.5, "antonym": 5.0, "opposite": 0.5,
}  # fmt: skip


def link_strengths() -> dict[str, sparse.csr_array]:
    """[entries, words] for each kind. A path's strength is the product of how usual its two senses are."""
    lexicon, words = load_lexicon(), vocabulary.entries()
    shares = thesaurus.sense_shares()
    to_words = shares[words].T.tocsr()
    hypernym, similar = synset_links("hypernym"), synset_links("similar")
    spelling = thesaurus.same_spelling()
    gloss = shares @ (matrix(lexicon.gloss_words, len(lexicon)) @ spelling).sign() @ spelling.T
    derived = thesaurus.normalise_rows(matrix(lexicon.derived, len(lexicon)))
    antonym = synset_links("antonym")
    near = sparse.eye_array(antonym.shape[0], dtype=np.float32) + similar
    strengths = {
        "synonym": shares @ to_words.sign(),
        "synonym_of": shares.sign() @ to_words,
        "hypernym": shares @ hypernym @ to_words,
        "hyponym": shares @ hypernym.T @ to_words,
        "similar": shares @ synset_links("similar", "also_see", "verb_group") @ to_words,
        "sibling": shares @ _without_diagonal(hypernym @ hypernym.T + similar @ similar) @ to_words,
        # "Quickly" and "speedily" are cousins, through "quick" and "speedy".
        "cousin": derived @ shares @ near @ (derived[words] @ shares).T,
        "gloss": gloss[:, words],
        "in_gloss_of": gloss[words].T,
        "antonym": matrix(lexicon.antonyms, len(lexicon))[:, words],
        "opposite": shares @ (near @ antonym @ near).sign() @ to_words,
        "moby": thesaurus.moby()[:, words],
        "moby_of": thesaurus.moby()[words].T,
        "translation": thesaurus.translations() @ thesaurus.translations()[words].T,
    }
    return {kind: _same_pos(strengths[kind].tocoo()) for kind in LINK_KINDS}


def _without_diagonal(links: sparse.csr_array) -> sparse.csr_array:
    return (links - sparse.diags_array(links.diagonal())).sign()


def _same_pos(links: sparse.coo_array) -> sparse.csr_array:
    pos, words = load_lexicon().pos, vocabulary.entries()
    keep = (pos[links.row] == pos[words[links.col]]) & (links.row != words[links.col]) & (links.data > 0)
    return sparse.csr_array(
        (links.data[keep].clip(0, 1), (links.row[keep], links.col[keep])), shape=links.shape
    )


def link_tables(vectors: np.ndarray) -> Tables:
    """`vectors` [words, width] are at unit length."""
    lexicon, words = load_lexicon(), vocabulary.entries()
    strengths = {kind: links.power(1 / 3) for kind, links in link_strengths().items()}
    promise = sum(weight * strengths[kind] for kind, weight in _PROMISE.items()).tocsr()
    word_of = {entry: word for word, entry in enumerate(words.tolist())}
    zipf = lexicon.zipf + np.log10(lexicon.pos_share + 0.05) / 2
    commonness = 0.15 * lexicon.zipf[words].clip(0, 4.5)
    for entry in np.flatnonzero(np.diff(promise.indptr)):
        row = slice(promise.indptr[entry], promise.indptr[entry + 1])
        linked = promise.indices[row]
        merit = promise.data[row] + commonness[linked]
        if entry in word_of:
            merit += 2 * vectors[linked] @ vectors[word_of[entry]]
        kept = int(np.interp(zipf[entry], _ZIPFS, _LINKS_KEPT))
        promise.data[row][np.argsort(-merit, kind="stable")[kept:]] = 0
    # An opposite's link is what keeps it out of a suggestion, so those between common words all stay.
    common = sparse.diags_array((zipf >= 3) * 1.0)
    opposites = common @ (strengths["opposite"] > 0.25) @ sparse.diags_array((zipf[words] >= 2.7) * 1.0)
    return pack_links("links", promise + opposites, list(strengths.values()))


def pack_links(name: str, linked: sparse.csr_array, strengths: list[sparse.csr_array]) -> Tables:
    """What `Links` reads: the pairs that are not zero in `linked`, with strengths from 0 to 1."""
    linked = sparse.csr_array(linked)
    linked.eliminate_zeros()
    linked.sort_indices()
    rows, words = linked.tocoo().coords
    pos = load_lexicon().pos[vocabulary.entries()]
    first_word = np.searchsorted(pos, np.arange(len(POS)))
    half = -(-len(strengths) // 2)
    levels = np.zeros((2 * half, len(rows)), np.uint8)
    levels[: len(strengths)] = [
        np.ceil(sparse.csr_array(links)[rows, words] * LINK_LEVELS - 1e-4) for links in strengths
    ]
    steps = np.diff(words - first_word[pos[words]], prepend=0)  # Bytes wrap, and so does their sum.
    return {
        f"{name}.lengths": np.diff(linked.indptr).astype(np.uint16),
        f"{name}.steps": np.array([steps, steps >> 8]).astype(np.uint8),
        f"{name}.strengths": levels[:half] | levels[half:] << 4,
    }
