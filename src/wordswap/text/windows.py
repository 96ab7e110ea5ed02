"""The context that is read for one target."""

import re

from wordswap.text.sentences import sentence_starts

WORDS_A_SIDE = 24
FEWEST_WORDS_A_SIDE = 10
CHARACTERS_A_SIDE = 400

_CHUNK = re.compile(r"\S+")


def window_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The bounds of the context for `text[start:end]`. The cost does not depend on the text's length.

    A short text is kept whole. In a longer one, each side drops a cut sentence if enough is left.
    """
    lo, hi = max(0, start - CHARACTERS_A_SIDE), min(len(text), end + CHARACTERS_A_SIDE)
    before = [chunk.start() for chunk in _CHUNK.finditer(text, lo, start)]
    after = [chunk.end() for chunk in _CHUNK.finditer(text, end, hi)]
    if hi - lo == len(text) and len(before) + len(after) <= 2 * WORDS_A_SIDE:
        return lo, hi
    breaks = [lo + offset for offset in sentence_starts(text[lo:hi])[1:]]
    if lo > 0 or len(before) > WORDS_A_SIDE:
        before = before[1:][-WORDS_A_SIDE:]  # The first may be half a word.
        lo = before[0] if before else start
        if len(before) >= FEWEST_WORDS_A_SIDE:
            lo = min((at for at in breaks if lo <= at <= before[-FEWEST_WORDS_A_SIDE]), default=lo)
    if hi < len(text) or len(after) > WORDS_A_SIDE:
        after = after[:-1][:WORDS_A_SIDE]
        hi = after[-1] if after else end
        if len(after) >= FEWEST_WORDS_A_SIDE:
            hi = max((at for at in breaks if after[FEWEST_WORDS_A_SIDE - 1] <= at <= hi + 1), default=hi)
            hi = end + len(text[end:hi].rstrip())
    return lo, hi
