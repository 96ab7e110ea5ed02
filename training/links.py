"""The table of links from every entry to the words that may be suggested."""

import numpy as np
from scipy import sparse

from training import thesaurus, vocabulary
from training.thesaurus import matrix, synset_links
from wordswap.lexicon import POS, load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.tables import LINK_KINDS, LINK_LEVELS

# Weaker links of these kinds are too many to ship. They are still recorded where another kind links the pair.
_LEAST_STRENGTH = {"hyponym": 0.01, "sibling": 0.1, "in_gloss_of": 0.15, "cousin": 0.02, "opposite": 0.01}
_LEAST_TARGET_ZIPF_FOR_MINOR_KINDS = 2.0
_MAJOR_KINDS = ("synonym", "hypernym", "similar", "gloss", "antonym", "moby")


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


def link_tables() -> Tables:
    lexicon, strengths = load_lexicon(), link_strengths()
    common = sparse.diags_array((lexicon.zipf >= _LEAST_TARGET_ZIPF_FOR_MINOR_KINDS) * 1.0)
    linked = sum(
        (links > _LEAST_STRENGTH.get(kind, 0)) * 1.0
        if kind in _MAJOR_KINDS
        else common @ (links > _LEAST_STRENGTH.get(kind, 0))
        for kind, links in strengths.items()
    )
    return pack_links("links", linked, [links.power(1 / 3) for links in strengths.values()])


def pack_links(name: str, linked: sparse.csr_array, strengths: list[sparse.csr_array]) -> Tables:
    """What `Links` reads: the pairs that are not zero in `linked`, with strengths from 0 to 1."""
    linked = sparse.csr_array(linked)
    linked.eliminate_zeros()
    linked.sort_indices()
    rows, words = linked.tocoo().coords
    pos = load_lexicon().pos[vocabulary.entries()]
    first_word = np.searchsorted(pos, np.arange(len(POS)))
    levels = [np.ceil(links[rows, words] * LINK_LEVELS - 1e-4) for links in strengths]
    return {
        f"{name}.lengths": np.diff(linked.indptr).astype(np.uint16),
        f"{name}.values": (words - first_word[pos[words]]).astype(np.uint16),
        f"{name}.strengths": np.array(levels, np.uint8),
    }
