"""Describe a pool's members to the rankers. Each feature broadcasts to [targets, members].

Where a feature is relative to the pool, words that the caller added do not count as part of it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordswap.encoder.interface import Bools, Floats, Ints
from wordswap.lexicon import POS, TAG_POS, Lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.pool import POOL_SIZE, RULED_OUT, Pool, unit
from wordswap.methods.onepass.tables import LINK_KINDS, TRAITS, VECTOR_LENGTH, VOTE_KINDS, stem_code

Features = dict[str, NDArray[Any]]

_CLEAR_VALENCE = 0.3


def describe(pool: Pool, lexicon: Lexicon, tables: Tables) -> Features:
    features = _relative("gathered", np.maximum(pool.scores, 0))
    return (
        features
        | _logit_features(pool, tables[f"{pool.tag}.exact"])
        | _vector_features(pool, np.exp(features["gathered_below_best"][:, :POOL_SIZE]))
        | _link_features(pool)
        | _word_features(pool, lexicon)
        | _target_features(pool, tables["votes.examples"])
    )


def allowed(pool: Pool, features: Features) -> Bools:
    """No opposites: by WordNet, or because one word praises and the other blames ("delicious", "awful")."""
    valences = features["valence"], features["target_valence"]
    clash = (np.minimum(*valences) < -_CLEAR_VALENCE) & (np.maximum(*valences) > _CLEAR_VALENCE)
    opposed = (clash | (features["opposite"] > 0)) & (features["synonym"] + features["similar"] == 0)
    result: Bools = (pool.scores > RULED_OUT) & (features["antonym"] == 0) & ~opposed
    return result


def _logit_features(pool: Pool, exact: Bools) -> Features:
    """`exact` tells for which words the token is the form that this tag needs."""
    targets = pool.words.of_entry[pool.entries, None]
    columns = pool.words.columns[pool.members]
    target_columns = np.where(targets < 0, -1, pool.words.columns[targets])
    has_token, has_column = columns == pool.members, columns >= 0
    features = {
        "has_token": has_token,
        "borrows_token": has_column & ~has_token,
        "exact_token": has_column & exact[columns],
        "holds_target": has_column & (columns == target_columns),
        "target_has_token": (target_columns >= 0) & (target_columns == targets),
        "target_is_rare": targets < 0,
    }
    theirs = np.take_along_axis(pool.logits, columns[:, None], axis=2)
    pooled = theirs[..., :POOL_SIZE] * has_token[:, None, :POOL_SIZE]
    top = pooled.max(axis=2, keepdims=True)
    mean = pooled.sum(axis=2, keepdims=True) / has_token[:, :POOL_SIZE].sum(axis=1).clip(1)[:, None, None]
    own = np.take_along_axis(pool.logits, target_columns[:, None], axis=2)
    own = np.where(target_columns[:, None] < 0, top, own)
    by_source = {
        "below_best": (theirs - top).clip(-15, 3) * has_column[:, None],
        "above_mean": (theirs - mean).clip(-15, 15) * has_column[:, None],
        "level": top,
        "target_lead": own - top,
        "others_lead": pool.logits.max(axis=2, keepdims=True) - np.maximum(own, top),
    }
    return features | {
        f"{source}_{name}": values[:, index]
        for name, values in by_source.items()
        for index, source in enumerate(("own", "blind", "sighted"))
    }


def _vector_features(pool: Pool, weights: Floats) -> Features:
    """The cosine to the target, and to the pool's weighted centre, which leans to the sense in use."""
    theirs = pool.words.vectors[pool.members].astype(np.float32).transpose(0, 2, 1, 3)
    centre = unit((weights[:, None, None] @ theirs[:, :, :POOL_SIZE])[:, :, 0])
    cosines = theirs @ np.stack([pool.vectors / np.float32(VECTOR_LENGTH), centre], axis=3) / VECTOR_LENGTH
    return (
        _relative("blend_cosine", cosines[:, 0, :, 0])
        | _relative("blend_centre", cosines[:, 0, :, 1])
        | _relative("sentence_cosine", cosines[:, 1, :, 0])
        | _relative("sentence_centre", cosines[:, 1, :, 1])
    )


def _link_features(pool: Pool) -> Features:
    count, size = pool.members.shape
    each_row = np.arange(count)[:, None]
    places = np.zeros((count, len(pool.words.entries) + 1), np.min_scalar_type(size))
    places[each_row, pool.members] = np.arange(1, size + 1)
    own_places = places[each_row, pool.members]  # A caller's word may stand in the pool a second time.

    def spread(rows: Ints, words: Ints, strengths: Floats) -> Floats:
        result = np.zeros((len(strengths), count, size + 1), np.float32)
        place = places[rows, words]
        found = np.flatnonzero(place)
        result[:, rows[found], place[found]] = strengths[:, found]
        return result[..., 1:] if size == POOL_SIZE else result[:, each_row, own_places]

    context = pool.words.of_entry[np.concatenate([query.context for query in pool.queries])]
    context_rows = np.repeat(np.arange(count), [len(query.context) for query in pool.queries])
    values = (
        *spread(*pool.links),
        *spread(*pool.votes),
        *spread(context_rows, context, np.ones((1, len(context)), np.float32)),
    )
    return dict(zip((*LINK_KINDS, *VOTE_KINDS, "in_context"), values, strict=True))


def _word_features(pool: Pool, lexicon: Lexicon) -> Features:
    def classes(entries: Ints) -> Ints:
        return lexicon.synset_class[lexicon.senses.values[lexicon.senses.offsets[entries]]]

    words, traits = pool.words, pool.words.traits[pool.members]
    features = {name: traits[..., index] for index, name in enumerate(TRAITS)}
    features |= {f"target_{name}": pool.traits[:, index, None] for index, name in enumerate(TRAITS)}
    stems = np.array([[stem_code(query.lemma)] for query in pool.queries])
    return features | {
        "valence_product": features["valence"] * features["target_valence"],
        "countable_gap": np.abs(features["countable"] - features["target_countable"]),
        "same_stem": words.stems[pool.members] == stems,
        "same_class": classes(words.entries[pool.members]) == classes(pool.entries.clip(0))[:, None],
        "popularity": words.popularity[pool.members],
    }


def _target_features(pool: Pool, examples: Floats) -> Features:
    pieces, confidence = np.array([(query.pieces, query.confidence) for query in pool.queries]).T[..., None]
    return {
        "target_examples": (examples[pool.entries] * (pool.entries >= 0))[:, None],
        "target_pieces": np.log(pieces),
        "tag_confidence": confidence,
        **{pos.lower(): np.array(pos == TAG_POS[pool.tag]) for pos in POS},
        "inflected": np.array(pool.tag not in ("NN", "VB", "VBP", "JJ", "RB")),
        "participle": np.array(pool.tag in ("VBN", "VBG")),
    }


def _relative(name: str, values: Floats) -> Features:
    pooled = values[:, :POOL_SIZE]
    return {
        name: values,
        f"{name}_below_best": values - pooled.max(axis=1, keepdims=True),
        f"{name}_above_mean": values - pooled.sum(axis=1, keepdims=True) / POOL_SIZE,
    }
