"""How far a swap moves its sentence, by a sentence model.

Two swaps may both be faithful, yet "oil" to "petroleum" moves a text much further than "rose" to "climbed".
"""

import numpy as np

from training.labels import Graded
from training.sentence_vectors import MINILM, embed
from wordswap.methods.onepass.pool import unit
from wordswap.text.case import copy_case
from wordswap.text.edits import apply_edits, make_edit
from wordswap.text.words import count_words

_USUAL_WORDS = 30


def drifts(passages: list[Graded]) -> dict[tuple[str, str], float]:
    """One minus the cosine, scaled to a sentence of usual length, for each swap that is not always faulty.

    A swap's drift varies little with its context, so it is measured in one: that nearest the usual length.
    """
    examples = {}
    for (text, spans), labels in sorted(
        passages, key=lambda one: abs(count_words(one[0].text) - _USUAL_WORDS)
    ):
        for (start, end), grades in zip(spans, labels, strict=True):
            old = text[start:end]
            for new, grade in grades.items():
                if grade and (old.lower(), new) not in examples:
                    edit = make_edit(text, start, end, copy_case(old, new), 1)
                    examples[old.lower(), new] = text, apply_edits(text, [edit])
    # Half precision leaves their lengths a little off.
    vectors = unit(embed(MINILM, [text for pair in examples.values() for text in pair], "bfloat16"))
    lengths = np.array([count_words(text) for text, _ in examples.values()])
    scaled = (1 - np.vecdot(vectors[::2], vectors[1::2])) * lengths / _USUAL_WORDS
    return dict(zip(examples, scaled.tolist(), strict=True))
