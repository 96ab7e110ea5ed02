"""The chance that an edit leaves a sentence grammatical and its meaning unchanged.

The ranker rewards related words, which suits a person who picks from a list. A rewrite goes unread, so its
edits are scored by networks that were trained on safe and unsafe edits.
"""

import re
from dataclasses import replace

import numpy as np

from wordswap.encoder.interface import Floats
from wordswap.lexicon import POS, load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.interface import Candidate
from wordswap.methods.onepass.checking import Checker
from wordswap.methods.onepass.network import load_network, logistic
from wordswap.methods.onepass.ranking import Picks, Ranked, pick_features
from wordswap.methods.onepass.reading import Reading
from wordswap.methods.onepass.shortlist import shortlists
from wordswap.methods.onepass.tables import Links
from wordswap.text.function_words import AUXILIARIES, DETERMINERS, PREPOSITIONS, PRONOUNS

_CONSIDERED, _PROPOSED, _CHECKED = 6, 4, 3
# The check seldom lifts an edit from below this to where it could be made, so its tokens are saved.
_WORTH_A_CHECK = 0.3
_VERDICT_WEIGHT = 6.0

# fmt: off
VERDICT_KINDS = (
    "usually", "sometimes", "safe", "unsafe", "usually_of", "sometimes_of", "safe_of", "unsafe_of",
)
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
        self._checker = checker
        self._before_check, self._after_check = load_network("gate"), load_network("checked_gate")

    def candidates(self, ranked: Ranked, simpler: bool) -> list[list[Candidate]]:
        """For each target, safest first."""
        pools, verdicts = ranked.pools, self._features.verdicts(ranked)
        if simpler:
            pools = replace(
                pools, allowed=pools.allowed & (pools.feature("zipf") > pools.feature("target_zipf"))
            )
        promise = ranked.scores - ranked.costs + _VERDICT_WEIGHT * verdicts[..., :3].sum(axis=2)
        choices = shortlists(ranked.analysis, pools, promise, _CONSIDERED)
        picks = Picks.of(choices)
        if not len(picks.rows):
            return [[] for _ in choices]
        features = self._features.describe(ranked, verdicts, picks)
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
            seen_in_place = self._checker.features(ranked.analysis.reading, texts)
            kept = np.union1d(checked, kept[chances[kept] < _WORTH_A_CHECK])
            chances[checked] = logistic(
                self._after_check(np.hstack([features[checked], seen_in_place]))[:, 0]
            )
        candidates: list[list[Candidate]] = [[] for _ in choices]
        kept = kept[np.lexsort((kept, -chances[kept]))]
        for pick, row, chance in zip(
            kept.tolist(), picks.rows[kept].tolist(), chances[kept].tolist(), strict=True
        ):
            candidates[row].append(Candidate(flat[pick].text, flat[pick].lemma, chance))
        return candidates


class GateFeatures:
    def __init__(self, tables: Tables) -> None:
        self._links = Links(tables, "verdicts", VERDICT_KINDS)
        self._records = tables["verdicts.records"]
        self._entries = tables["entries"]
        self._first_word = np.searchsorted(load_lexicon().pos[self._entries], np.arange(len(POS)))

    def verdicts(self, ranked: Ranked) -> Floats:
        """[targets, members, VERDICT_KINDS]: what the labels say of each pair, whatever the context."""
        targets, members = ranked.analysis.entries, ranked.pools.entries
        rows, words, strengths = self._links.follow(targets)
        linked = self._entries[words + self._first_word[load_lexicon().pos[targets[rows]]]]
        links, places = np.nonzero(members[rows] == linked[:, None])
        verdicts = np.zeros((*members.shape, len(VERDICT_KINDS)), np.float32)
        verdicts[rows[links], places] = strengths.T[links]
        return verdicts

    def describe(self, ranked: Ranked, verdicts: Floats, picks: Picks) -> Floats:
        """[picks, features]. The records' last row, of zeros, is for a target that the lexicon lacks."""
        analysis, rows = ranked.analysis, picks.rows
        return np.column_stack(
            [
                pick_features(ranked, picks),
                verdicts[rows, picks.members],
                self._records[analysis.entries[rows]] / np.float32(32),
                self._records[ranked.pools.entries[rows, picks.members]] / np.float32(32),
                analysis.tagging.name_chance[rows],
                _neighbours(analysis.reading)[rows],
            ]
        )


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
