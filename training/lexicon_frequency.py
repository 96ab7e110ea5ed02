"""How common words and phrases are, on wordfreq's Zipf scale: log10 of the uses in a billion words."""

import math
import re
from functools import cache

import wordfreq

# SemCor's tags cover about two thirds of a million words, so one tag stands for this many uses in a billion.
_USES_PER_TAG = 1500


@cache
def frequencies() -> dict[str, float]:
    return {word: math.log10(share) + 9 for word, share in wordfreq.get_frequency_dict("en").items()}


def zipf(word: str) -> float:
    return frequencies().get(word, 0.0)


def phrase_zipf(phrase: str, tagged: int) -> float:
    """From SemCor's tags: wordfreq knows single words only, and rates "take in" nearly as high as "take"."""
    rarest = min(map(zipf, re.split("[ -]", phrase)))
    if tagged:
        # A phrase seen once is mostly there by luck, hence the discount.
        return max(0.0, min(math.log10((tagged - 0.6) * _USES_PER_TAG), rarest - 0.5))
    return max(0.0, min(2.3, rarest - 1.5))
