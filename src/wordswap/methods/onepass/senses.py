"""Which of WordNet's senses a target has in its context, and how well each pool member's senses agree.

A learned map takes the target's hidden state into a space that holds a vector for each sense.
"""

from functools import cache

import numpy as np

from wordswap.encoder.interface import Floats, Ints
from wordswap.lexicon import TAG_POS, Lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.onepass.network import load_dot_products, load_network
from wordswap.methods.onepass.pool import POOL_SIZE, Pool, unit
from wordswap.methods.onepass.tables import VECTOR_LENGTH, expand

LAYERS = slice(3, 6)  # Of the encoder's every second layer: 8, 10 and 12.
_SHARPNESS = 13.0


def sense_weights(lexicon: Lexicon) -> Floats:
    """Beside `lexicon.senses.values`: how usual each sense is, not yet divided by its entry's total."""
    offsets = lexicon.senses.offsets
    numbers = np.arange(offsets[-1]) - np.repeat(offsets[:-1], np.diff(offsets))
    weights: Floats = (lexicon.sense_counts**0.8 + 1 / (1 + numbers)).astype(np.float32)
    return weights


class SenseReader:
    def __init__(self, lexicon: Lexicon, tables: Tables) -> None:
        self._senses = lexicon.senses
        self._weights = sense_weights(lexicon)
        self._tables = tables
        self._map = load_network("senses")
        self._dot_products = load_dot_products()
        self._columns = cache(self._find_columns)

    def _find_columns(self, pos: str) -> Ints:
        """Beside `senses.values`: the column of the sense's vector. The last column, of zeros, means none."""
        synsets = self._tables[f"{pos}.synsets"]
        column = np.full(self._senses.values.max() + 1, len(synsets), np.int32)
        column[synsets] = np.arange(len(synsets))
        return column[self._senses.values]

    def meanings(self, layers: Floats) -> Ints:
        """Each target's place among the senses, in int8, from its own states [targets, layers, width]."""
        meanings: Ints = np.rint(127 * unit(self._map(layers[:, LAYERS].reshape(len(layers), -1)))).astype(
            np.int8
        )
        return meanings

    def features(self, pool: Pool, meanings: Ints) -> dict[str, Floats]:
        pos, (count, size) = TAG_POS[pool.tag], pool.members.shape
        cosines = self._dot_products(meanings, self._tables[f"{pos}.senses"])
        scale = np.float32(1 / (127 * VECTOR_LENGTH))

        rows, senses = expand(self._senses, pool.entries)
        columns = self._columns(pos)[senses]
        own_fits = cosines[rows, columns] * scale
        odds = np.exp(_SHARPNESS * own_fits) * np.sqrt(self._weights[senses])
        own_chances = odds / np.bincount(rows, odds, count)[rows]
        own_fit, certainty = np.zeros((2, count), np.float32)
        np.maximum.at(own_fit, rows, own_fits)
        np.maximum.at(certainty, rows, own_chances.astype(np.float32))
        chances = np.zeros(cosines.shape, np.uint8)
        chances[rows, columns] = 255 * own_chances

        members, senses = expand(self._senses, pool.words.entries[pool.members].ravel())
        cells = members // size * cosines.shape[1] + self._columns(pos)[senses]
        fits, shared = cosines.take(cells) * scale, chances.take(cells) / np.float32(255)
        weights = self._weights[senses]

        def total(values: Floats) -> Floats:
            return np.bincount(members, values).astype(np.float32).reshape(count, size)

        best_fit = np.maximum.reduceat(fits, np.flatnonzero(np.diff(members, prepend=-1))).reshape(
            count, size
        )
        own_fit = np.where(own_fit > 0, own_fit, best_fit[:, :POOL_SIZE].max(axis=1))[:, None]
        all_weights = total(weights)
        return {
            "sense_fit": best_fit - own_fit,
            "usual_sense_fit": np.log(total(weights * np.exp(_SHARPNESS * fits)) / all_weights) / _SHARPNESS
            - own_fit,
            "shares_sense": total(shared),
            "usually_shares_sense": np.sqrt(total(shared * weights) / all_weights),
            "target_sense_fit": own_fit,
            "target_sense_certainty": certainty[:, None],
        }
