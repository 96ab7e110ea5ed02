"""The chance that an edit leaves a sentence grammatical and its meaning unchanged.

The ranker rewards related words, which suits a person who picks from a list. A rewrite goes unread, so its
edits are scored by networks that were trained on safe and unsafe edits.
"""

import re
from dataclasses import replace

import numpy as np

from wordswap.encoder.interface import Floats
from wordswap.lexicon import load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.interface import Candidate
from wordswap.methods.onepass.checking import Checked, Checker
from wordswap.methods.onepass.network import load_network, logistic
from wordswap.methods.onepass.ranking import Picks, Ranked, pick_features
from wordswap.methods.onepass.reading import Reading
from wordswap.methods.onepass.shortlist import shortlists
from wordswap.methods.onepass.tables import places_of
from wordswap.methods.onepass.verdicts import KINDS, Verdicts, verdict_features
from wordswap.text.function_words import AUXILIARIES, DETERMINERS, PREPOSITIONS, PRONOUNS

_CONSIDERED, _PROPOSED, _CHECKED = 6, 4, 3
# The check seldom lifts an edit from below this to where it could be made, so its tokens are saved.
_WORTH_A_CHECK = 0.3
# What the labels add to the ranker's score, in choosing the words to consider.
_LISTED_WEIGHT, _SAFE_WEIGHT, _UNSAFE_WEIGHT = 6.0, 2.0, 1.0
_TELLING_LAYER = 3  # Of the encoder's every second layer: the eighth.

# fmt: off
_NEIGHBOUR_CLASSES = (
    {""}, {"to"}, {"of"}, {"that"}, {"a", "an"}, {"and", "or"}, PREPOSITIONS, DETERMINERS, PRONOUNS,
    AUXILIARIES,
)
# fmt: on
_CLASSES_OF = {
    word: [word in own for own in _NEIGHBOUR_CLASSES] for own in _NEIGHBOUR_CLASSES for word in own
}
_CONTENT_WORD = [False] * len(_NEIGHBOUR_CLASSES)
_NEXT_WORD = re.compile(r"\s*(\w*)")
_LONGEST_FUNCTION_WORD = 16


class Gate:
    """Picks a few substitutes for each target and scores them as edits, with a check or without."""

    def __init__(self, tables: Tables, checker: Checker | None) -> None:
        self._features = GateFeatures(tables)
        self._verdicts = Verdicts(tables)
        self._checker = checker
        self._before_check, self._after_check = load_network("gate"), load_network("checked_gate")

    def candidates(self, ranked: Ranked, simpler: bool) -> list[list[Candidate]]:
        """For each target, safest first."""
        pools = ranked.pools
        if simpler:
            pools = replace(
                pools, allowed=pools.allowed & (pools.feature("zipf") > pools.feature("target_zipf"))
            )
        verdicts = self._verdicts.of(ranked.analysis.entries, pools.meanings, pools.entries)
        choices = shortlists(ranked.analysis, pools, _promise(ranked, verdicts), _CONSIDERED)
        picks = Picks.of(choices)
        candidates: list[list[Candidate]] = [[] for _ in choices]
        if not len(picks.rows):
            return candidates
        features = np.hstack(
            [self._features.describe(ranked, picks), verdict_features(verdicts[picks.rows, picks.members])]
        )
        chances = logistic(self._before_check(features)[:, 0])
        # By target, then from the safest down. The picks were in order of target already.
        order = np.lexsort((-chances, picks.rows))
        places = np.arange(len(order)) - np.searchsorted(picks.rows, picks.rows)
        kept = order[places < _PROPOSED]
        flat = [choice for own in choices for choice in own]
        if self._checker and len(checked := order[(places < _CHECKED) & (chances[order] >= _WORTH_A_CHECK)]):
            texts: list[list[str]] = [[] for _ in choices]
            for pick in checked.tolist():
                texts[picks.rows[pick]].append(flat[pick].text)
            in_place = checked_features(self._checker.check(ranked.analysis.reading, texts))
            kept = np.union1d(checked, kept[chances[kept] < _WORTH_A_CHECK])
            chances[checked] = logistic(self._after_check(np.hstack([features[checked], in_place]))[:, 0])
        kept = kept[np.lexsort((kept, -chances[kept]))]
        for pick, row, chance in zip(
            kept.tolist(), picks.rows[kept].tolist(), chances[kept].tolist(), strict=True
        ):
            candidates[row].append(Candidate(flat[pick].text, flat[pick].lemma, chance))
        return candidates


class GateFeatures:
    def __init__(self, tables: Tables) -> None:
        self._records = tables["verdicts.records"]
        self._vectors = tables["vectors"].reshape(len(tables["entries"]), -1)
        self._word_of_entry = places_of(tables["entries"], load_lexicon())

    def describe(self, ranked: Ranked, picks: Picks) -> Floats:
        """[picks, features], starting with the target's meaning and the substitute's vectors.

        The records' last row, of zeros, is for a target that the lexicon lacks.
        """
        analysis, rows = ranked.analysis, picks.rows
        entries = ranked.pools.entries[rows, picks.members]
        return np.column_stack(
            [
                ranked.pools.meanings[rows],
                self._vectors[self._word_of_entry[entries]],
                pick_features(ranked, picks),
                self._records[analysis.entries[rows]],
                self._records[entries],
                analysis.tagging.name_chance[rows],
                _neighbours(analysis.reading)[rows],
            ]
        )


def checked_features(checked: Checked) -> Floats:
    """What the check adds, ending with the substitute's hidden state."""
    return np.hstack([checked.features, checked.layers[:, _TELLING_LAYER]])


def _promise(ranked: Ranked, verdicts: Floats) -> Floats:
    usually, sometimes, safe, unsafe = (
        verdicts[..., KINDS.index(kind)] for kind in ("usually", "sometimes", "safe_near", "unsafe_near")
    )
    labelled = _SAFE_WEIGHT * np.sqrt(safe) - _UNSAFE_WEIGHT * np.sqrt(unsafe)
    promise: Floats = ranked.scores - ranked.costs + _LISTED_WEIGHT * (usually + sometimes) + labelled
    return promise


def _neighbours(reading: Reading) -> Floats:
    """The classes of the words on either side. A word that governs "to" or "of" is harder to replace."""

    def first_word(text: str) -> str:
        match = _NEXT_WORD.match(text)
        return match[1].lower() if match else ""

    rows = []
    for scene in reading.scenes:
        for start, end in scene.spans:
            before = first_word(scene.text[max(0, start - _LONGEST_FUNCTION_WORD) : start][::-1])[::-1]
            after = first_word(scene.text[end : end + _LONGEST_FUNCTION_WORD])
            capital = scene.text[start].isupper()
            rows.append(
                [*_CLASSES_OF.get(before, _CONTENT_WORD), *_CLASSES_OF.get(after, _CONTENT_WORD), capital]
            )
    return np.array(rows, np.float32)
