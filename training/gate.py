"""Train the two networks that tell a safe edit from an unsafe one, on the model-labelled edits."""

from itertools import compress

import numpy as np
import torch

from training import networks
from training.labels import Verdict, labelled_passages, verdict_tables
from training.states import on_all_cores
from wordswap.encoder.loading import load_encoder
from wordswap.lexicon.tables import Tables
from wordswap.methods.interface import Preferences
from wordswap.methods.onepass.gate import GateFeatures
from wordswap.methods.onepass.ranking import Picks, Ranked, Ranker
from wordswap.methods.onepass.shortlist import shortlists
from wordswap.parallel import batched

_FOLDS, _MEMBERS = 12, 3


def train(tables: Tables) -> Tables:
    """Export both networks, and return the table of verdicts on pairs of words."""
    ranker = Ranker(load_encoder(), tables)
    batches = [(number % _FOLDS, batch) for number, batch in enumerate(batched(labelled_passages(), 24))]

    def labelled_picks(batch: list, will_check: bool) -> tuple[Ranked, Picks, np.ndarray]:
        labels = [own for _, spans in batch for own in spans]
        analysis = ranker.analyse([passage for passage, _ in batch], [None] * len(labels), will_check)
        ranked = ranker.rank(analysis, Preferences())
        lists = shortlists(analysis, ranked.pools, ranked.scores, 24)
        picks = Picks.of(
            [[c for c in own if c.text.lower() in known] for own, known in zip(lists, labels, strict=True)]
        )
        safe = [
            known[text.lower()] for texts, known in zip(picks.texts, labels, strict=True) for text in texts
        ]
        return ranked, picks, np.array(safe)

    def pairs(fold: int, batch: list) -> tuple[np.ndarray, ...]:
        ranked, picks, safe = labelled_picks(batch, will_check=False)
        return (
            ranked.analysis.entries[picks.rows],
            ranked.pools.entries[picks.rows, picks.members],
            safe,
            np.full(len(safe), fold),
        )

    *columns, folds = on_all_cores(pairs, batches)
    verdicts = list(map(Verdict, *(column.tolist() for column in columns)))
    describers = [
        GateFeatures(tables | verdict_tables(compress(verdicts, folds != fold))) for fold in range(_FOLDS)
    ]

    def rows(fold: int, batch: list) -> tuple[np.ndarray, ...]:
        ranked, picks, safe = labelled_picks(batch, will_check=True)
        features = describers[fold].describe(ranked, describers[fold].verdicts(ranked), picks)
        return features, ranker.checker.features(ranked.analysis.reading, picks.texts), safe

    features, checked, safe = on_all_cores(rows, batches)
    answers = torch.from_numpy(safe).float()

    def loss(log_odds: torch.Tensor, indices: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.binary_cross_entropy_with_logits(log_odds[:, 0], answers[indices])

    for name, inputs in {"gate": features, "checked_gate": np.hstack([features, checked])}.items():
        members = [
            networks.fit(inputs, loss, [96, 1], epochs=6, batch_size=256, least_spread=0.03, seed=seed)
            for seed in range(_MEMBERS)
        ]
        networks.export(name, networks.average(members))
    return verdict_tables(verdicts)
