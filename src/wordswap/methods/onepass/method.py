"""`fast` ranks a pool of words by one pass over the text. `best` then checks the leaders in place."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from wordswap.encoder.interface import Encoder, Floats
from wordswap.lexicon import TAG_POS, load_lexicon
from wordswap.lexicon.tables import Tables
from wordswap.methods.interface import Candidate, Passage, Preferences, Proposal, Target
from wordswap.methods.onepass.analysis import passage_of
from wordswap.methods.onepass.gate import Gate
from wordswap.methods.onepass.network import logistic
from wordswap.methods.onepass.pool import POOL_SIZE
from wordswap.methods.onepass.ranking import Picks, Ranked, Ranker
from wordswap.methods.onepass.shortlist import Choice, shortlists
from wordswap.methods.onepass.stand_ins import find_stand_in
from wordswap.methods.onepass.tables import read_tables
from wordswap.text.case import copy_case
from wordswap.text.words import fold

_CHECKED = 12
_NAME_CHANCE = 0.1


class OnePass:
    """A `Method` for roberta-base. With `checks` it is `best`, and without it `fast`."""

    has_tagger = True
    default_min_score = 0.7

    def __init__(self, ranker: Ranker, gate: Gate, tables: Tables, checks: bool) -> None:
        self._ranker = ranker
        self._gate = gate
        self._tables = tables
        self._checks = checks
        self.batch_words = 300 if checks else 900  # The check holds 73 kB of keys and values a token.

    @classmethod
    def load(cls, encoder: Encoder, checks: bool) -> "OnePass":
        tables = read_tables("words", "layers", "senses", "votes", "verdicts")
        ranker = Ranker(encoder, tables)
        return cls(ranker, Gate(tables, ranker.checker if checks else None), tables, checks)

    def suggest(self, targets: Sequence[Target], k: int, preferences: Preferences) -> list[list[Candidate]]:
        analysis = self._ranker.analyse(
            list(map(passage_of, targets)), [target.pos for target in targets], self._checks
        )
        ranked = self._ranker.rank(analysis, preferences)
        choices = shortlists(
            analysis, ranked.pools, ranked.scores - ranked.costs, max(k, _CHECKED * self._checks)
        )
        scores = ranked.scores.copy()
        if self._checks and any(choices):
            picks = Picks.of([own[:_CHECKED] for own in choices])
            checked = self._ranker.check(ranked, picks)
            # The unchecked words stay behind the checked ones: they take the worst correction that any got.
            corrections = np.zeros(len(targets), np.float32)
            np.minimum.at(corrections, picks.rows, checked - scores[picks.rows, picks.members])
            scores += corrections[:, None]
            scores[picks.rows, picks.members] = checked
        chances = self._calibrated(scores - ranked.costs, ranked, self._checks).tolist()
        return [_best_first(own, row)[:k] for own, row in zip(choices, chances, strict=True)]

    def rank(
        self, targets: Sequence[Target], words: Sequence[Sequence[str]], preferences: Preferences
    ) -> list[list[Candidate]]:
        return [self._rank_one(target, own, preferences) for target, own in zip(targets, words, strict=True)]

    def _rank_one(self, target: Target, words: Sequence[str], preferences: Preferences) -> list[Candidate]:
        """Both methods check here: the check is what reads a word that the tables lack, token by token."""
        lexicon = load_lexicon()
        analysis = self._ranker.analyse([passage_of(target)], [target.pos], will_check=True)
        [query], [tag] = analysis.queries, analysis.tagging.tags
        stand_ins = [
            find_stand_in(self._ranker.pooler.gatherer, word, TAG_POS[tag], query.entry) for word in words
        ]
        ranked = self._ranker.rank(
            analysis, preferences, np.array([[stand_in.word for stand_in in stand_ins]])
        )
        choices = []
        for member, (word, stand_in) in enumerate(zip(words, stand_ins, strict=True), POOL_SIZE):
            form = lexicon.inflect(stand_in.lemma, tag) if stand_in.lemma else word
            choices.append(Choice(member, copy_case(query.word, word if form == fold(word) else form), word))
        scores = ranked.scores.copy()
        scores[0, POOL_SIZE:] = self._ranker.check(ranked, Picks.of([choices])) - [
            stand_in.cost for stand_in in stand_ins
        ]
        return _best_first(choices, self._calibrated(scores - ranked.costs, ranked, checked=True)[0].tolist())

    def propose(self, passages: Sequence[Passage], preferences: Preferences) -> list[list[Proposal]]:
        count = sum(len(passage.spans) for passage in passages)
        if not count:
            return [[] for _ in passages]
        analysis = self._ranker.analyse(passages, [None] * count, self._checks)
        candidates = self._gate.candidates(self._ranker.rank(analysis, preferences), preferences.simpler)
        names = (analysis.tagging.name_chance > _NAME_CHANCE).tolist()
        proposals = map(Proposal, candidates, analysis.tagging.likeliest, names)
        return [list(islice(proposals, len(passage.spans))) for passage in passages]

    def _calibrated(self, scores: Floats, ranked: Ranked, checked: bool) -> Floats:
        """The share of readers who would accept each word."""
        slope, level_slope, offset = self._tables["best.calibration" if checked else "fast.calibration"]
        return logistic(slope * scores + level_slope * ranked.level[:, None] + offset)


def _best_first(choices: Sequence[Choice], chances: Sequence[float]) -> list[Candidate]:
    candidates = [Candidate(choice.text, choice.lemma, chances[choice.member]) for choice in choices]
    return sorted(candidates, key=lambda candidate: -candidate.score)
