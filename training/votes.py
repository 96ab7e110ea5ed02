"""What CoInCo's annotators offered for each lemma in the training targets, whatever the context."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import sparse

from training import vocabulary
from training.links import pack_links
from wordswap.evaluation.benchmarks import Item
from wordswap.lexicon import load_lexicon
from wordswap.lexicon.tables import Tables


@cache
def entry_of(word: str, pos: str) -> int | None:
    """CoInCo's lemmas are automatic, and some are inflected."""
    entry = load_lexicon().entry(word.lower(), pos)
    return next(iter(load_lexicon().analyse(word, pos)), None) if entry is None else entry


def vote_tables(items: Sequence[Item]) -> Tables:
    size, words = len(load_lexicon()), vocabulary.entries()
    examples, cells = np.zeros(size, np.float32), []
    for item in items:
        if (target := entry_of(item.lemma, item.pos)) is not None:
            examples[target] += 1
            cells += [
                (target, entry, votes)
                for word, votes in item.gold.items()
                if (entry := entry_of(word, item.pos)) not in (None, target)
            ]
    targets, entries, counts = np.array(cells).T
    votes = sparse.csr_array((counts.astype(np.float32), (targets, entries)), shape=(size, size))
    # Six people answered for each target. The root leaves levels for the many small shares.
    shares = (sparse.diags_array(1 / (6 * (examples + 0.5))) @ votes).sqrt().minimum(1)
    strengths = [shares[:, words], (votes.log1p() / 5).minimum(1)[:, words], shares[words].T.tocsr()]
    return pack_links("votes", sum(strengths), strengths) | {
        "votes.examples": np.log1p(examples).astype(np.float16),
        "votes.popularity": np.log1p(votes.sign().sum(axis=0)).astype(np.float16),
    }
