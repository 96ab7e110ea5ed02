"""Train the two networks that tell a safe edit from an unsafe one, on the model-labelled edits."""

import numpy as np

from training import gate_network
from training.drift import drifts
from training.labels import Graded, graded_passages
from training.states import on_all_cores
from training.verdicts import Precedents, record_tables, verdict_tables
from wordswap.encoder.loading import load_encoder
from wordswap.lexicon.tables import Tables
from wordswap.methods.interface import Preferences
from wordswap.methods.onepass.gate import GateFeatures, checked_features
from wordswap.methods.onepass.ranking import Picks, Ranker
from wordswap.methods.onepass.shortlist import shortlists
from wordswap.methods.onepass.verdicts import SAFETY, Verdicts, verdict_features
from wordswap.parallel import batched

_FOLDS, _SLOTS, _SEARCHED = 16, 5, 40
# An edit counts as less safe the further its drift lies past the usual.
_FREE_DRIFT, _DRIFT_COST = 0.01, 8.0


def train(tables: Tables) -> Tables:
    """Export both networks, and return the tables of verdicts on pairs of words."""
    records = record_tables()
    tables = tables | records
    folds, described, checked, drift, *columns = _read(tables, graded_passages())
    precedents = Precedents(*columns)
    tried = precedents.substitutes >= 0
    features = np.hstack([described, _held_out_verdicts(tables, precedents, folds)])
    safety = SAFETY[precedents.grades[tried]]
    safety *= np.exp(-_DRIFT_COST * (drift - _FREE_DRIFT).clip(0))
    gate_network.train("gate", features, safety, has_state=False)
    gate_network.train("checked_gate", np.hstack([features, checked]), safety, has_state=True)
    return records | verdict_tables(precedents)


def _read(tables: Tables, passages: list[Graded]) -> list[np.ndarray]:
    """Each word's fold; each graded substitute's features, those from the check, and drift; `Precedents`."""
    ranker, describer, drift_of = Ranker(load_encoder(), tables), GateFeatures(tables), drifts(passages)

    def rows(number: int, batch: list[Graded]) -> tuple[np.ndarray, ...]:
        labels = [own for _, spans in batch for own in spans]
        analysis = ranker.analyse([passage for passage, _ in batch], [None] * len(labels), will_check=True)
        ranked = ranker.rank(analysis, Preferences())
        lists = shortlists(analysis, ranked.pools, ranked.scores, _SEARCHED)
        picks = Picks.of(
            [[c for c in own if c.text.lower() in known] for own, known in zip(lists, labels, strict=True)]
        )
        tried = np.arange(_SLOTS) < np.array([[len(texts)] for texts in picks.texts])
        substitutes, grades = np.full((2, *tried.shape), -1)
        substitutes[tried] = ranked.pools.entries[picks.rows, picks.members]
        swaps = list(zip(picks.rows, (text.lower() for texts in picks.texts for text in texts), strict=True))
        grades[tried] = [labels[row][new] for row, new in swaps]
        folds = np.repeat(number + np.arange(len(batch)), [len(spans) for _, spans in batch]) % _FOLDS
        return (
            folds,
            describer.describe(ranked, picks).astype(np.float16),
            checked_features(ranker.checker.check(analysis.reading, picks.texts)).astype(np.float16),
            np.array([drift_of.get((analysis.reading.words[row].lower(), new), 0) for row, new in swaps]),
            *Precedents(analysis.entries, ranked.pools.meanings, substitutes, grades),
        )

    return on_all_cores(rows, list(enumerate(batched(passages, _FOLDS))))


def _held_out_verdicts(tables: Tables, precedents: Precedents, folds: np.ndarray) -> np.ndarray:
    """A sentence's own labels would leak into its features, so each fold is described by the others."""
    rows = [np.flatnonzero(folds == fold) for fold in range(_FOLDS)]
    parts = [
        Verdicts(tables | verdict_tables(precedents.take(folds != fold))).of(*precedents.take(own)[:3])
        for fold, own in enumerate(rows)
    ]
    verdicts = np.concatenate(parts)[np.argsort(np.concatenate(rows))]
    return verdict_features(verdicts[precedents.substitutes >= 0]).astype(np.float16)
