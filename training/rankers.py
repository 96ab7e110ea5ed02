"""Train the two rankers on CoInCo's training targets, and calibrate their scores on Swords dev."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
import torch

from training import networks
from training.states import on_all_cores
from training.votes import entry_of, vote_tables
from wordswap.encoder.loading import load_encoder
from wordswap.evaluation import load_benchmark
from wordswap.evaluation.benchmarks import Item
from wordswap.lexicon.tables import Tables
from wordswap.methods.interface import Preferences, Target
from wordswap.methods.onepass.analysis import Pooler, Pools, analyse, passage_of
from wordswap.methods.onepass.checking import Checker
from wordswap.methods.onepass.network import load_network
from wordswap.methods.onepass.ranking import Picks, Ranked, Ranker, check_features, pool_level
from wordswap.methods.onepass.reading import read
from wordswap.methods.onepass.shortlist import shortlists
from wordswap.parallel import batched

_FOLDS, _MEMBERS, _LEADERS = 8, 3, 16
# `rank` is asked about poor words too, so the second ranker also learns from a few far down the pool.
_STRAGGLERS = slice(_LEADERS + 4, _LEADERS + 28, 8)


def _folds(items: Sequence[Item]) -> list[list[Item]]:
    """Whole documents, so that no target's features hold votes from its own text."""
    folds = [[] for _ in range(_FOLDS)]
    for document, _ in Counter(item.document for item in items).most_common():
        min(folds, key=len).extend(item for item in items if item.document == document)
    return folds


def _gold_votes(items: Sequence[Item], pools: Pools) -> np.ndarray:
    votes = np.zeros(pools.entries.shape, np.float32)
    for row, item in enumerate(items):
        for word, count in item.gold.items():
            votes[row, pools.entries[row] == entry_of(word, item.pos)] += count
    return votes * pools.allowed


def _list_loss(
    votes: np.ndarray, offsets: np.ndarray
) -> Callable[[torch.Tensor, torch.Tensor], torch.Tensor]:
    """Cross-entropy between the softmax of a list's scores and its votes. Few votes count less."""
    shares, offsets = (
        torch.from_numpy(votes / (votes.sum(axis=1, keepdims=True) + 3)),
        torch.from_numpy(offsets),
    )
    return lambda scores, rows: (
        -(torch.log_softmax(scores[..., 0] + offsets[rows], dim=1) * shares[rows]).sum(1).mean()
    )


def _fit_first(features: np.ndarray, votes: np.ndarray, allowed: np.ndarray, seed: int) -> networks.Layers:
    list_loss = _list_loss(votes, np.where(allowed, 0, -30).astype(np.float32))
    gold = torch.from_numpy(votes)

    def loss(scores: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        # A softmax leaves the level of a list free. This term makes a score the log of the votes to expect.
        return list_loss(scores, rows) + torch.nn.functional.poisson_nll_loss(
            scores[..., 0].clamp(max=4), gold[rows]
        )

    return networks.fit(features, loss, [96, 1], epochs=8, batch_size=32, input_dropout=0.05, seed=seed)


def train(tables: Tables) -> Tables:
    """Export both rankers, and return the tables of votes and the calibration."""
    encoder, tagger = load_encoder(), load_network("tagger")
    folds = _folds(load_benchmark("coinco", "train").items)
    batches = [(fold, batch) for fold, items in enumerate(folds) for batch in batched(items, 32)]
    poolers = [
        Pooler(encoder, tables | vote_tables([item for other in folds if other is not own for item in other]))
        for own in folds
    ]

    def pooled(fold: int, items: list[Item], keep_cache: bool) -> tuple:
        reading = read(
            encoder, [passage_of(Target(item.text, item.start, item.end)) for item in items], keep_cache
        )
        analysis = analyse(tagger, reading, [item.pos for item in items])
        pools = poolers[fold].pools(analysis, Preferences())
        return analysis, pools, _gold_votes(items, pools)

    def first_rows(fold: int, items: list[Item]) -> tuple[np.ndarray, ...]:
        _, pools, votes = pooled(fold, items, keep_cache=False)
        return pools.features, votes, pools.allowed, np.full(len(items), fold % _MEMBERS)

    features, votes, allowed, part = on_all_cores(first_rows, batches)
    networks.export(
        "ranker", networks.average([_fit_first(features, votes, allowed, seed) for seed in range(_MEMBERS)])
    )
    # The second ranker must see the first one's scores as they are on targets that it was not trained on.
    held_out = [
        _fit_first(features[part != n], votes[part != n], allowed[part != n], n) for n in range(_MEMBERS)
    ]
    checker = Checker(encoder, tables)

    def second_rows(fold: int, items: list[Item]) -> tuple[np.ndarray, ...]:
        analysis, pools, votes = pooled(fold, items, keep_cache=True)
        scores = networks.apply(held_out[fold % _MEMBERS], pools.features)[..., 0]
        ranked = Ranked(analysis, pools, scores, pool_level(scores, pools), np.zeros_like(scores))
        lists = shortlists(analysis, pools, scores, _STRAGGLERS.stop)
        picks = Picks.of([own[:_LEADERS] + own[_STRAGGLERS] for own in lists])
        features = check_features(ranked, picks, checker.check(analysis.reading, picks.texts).features)
        parts = features, votes[picks.rows, picks.members], scores[picks.rows, picks.members]
        return tuple(part.reshape(len(items), -1, *part.shape[1:]) for part in parts)

    features, votes, scores = on_all_cores(second_rows, batches)
    list_loss = _list_loss(votes, scores)

    def loss(corrections: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        return list_loss(corrections, rows) + 0.01 * corrections.mean(dim=1).square().mean()

    settings = {"epochs": 6, "batch_size": 32, "least_spread": 0.02}
    networks.export(
        "checker",
        networks.average(
            [networks.fit(features, loss, [32, 1], seed=seed, **settings) for seed in range(_MEMBERS)]
        ),
    )
    trained = vote_tables([item for fold in folds for item in fold])
    return trained | _calibration(Ranker(encoder, tables | trained))


def _calibration(ranker: Ranker) -> Tables:
    """A logistic fit to the share of Swords dev's readers who accepted each top word that they judged."""
    from sklearn.linear_model import LogisticRegression

    def rows(items: list[Item]) -> tuple[np.ndarray, ...]:
        passages = [passage_of(Target(item.text, item.start, item.end)) for item in items]
        ranked = ranker.rank(ranker.analyse(passages, [item.pos for item in items], True), Preferences())
        lists = shortlists(ranked.analysis, ranked.pools, ranked.scores, _LEADERS)
        picks = Picks.of(lists)
        votes = [
            item.judged.get(choice.lemma, (0, 0))
            for item, own in zip(items, lists, strict=True)
            for choice in own
        ]
        return (
            ranked.scores[picks.rows, picks.members],
            ranker.check(ranked, picks),
            ranked.level[picks.rows],
            np.array(votes),
        )

    fast, best, level, votes = on_all_cores(
        rows, [(batch,) for batch in batched(load_benchmark("swords", "dev").items, 32)]
    )
    accepted, total = votes[votes[:, 1] > 0].T
    tables = {}
    for name, scores in {"fast": fast, "best": best}.items():
        inputs = np.column_stack([scores, level])[votes[:, 1] > 0]
        weights = np.concatenate([accepted / total, 1 - accepted / total])
        model = LogisticRegression(C=100).fit(
            np.vstack([inputs, inputs]), np.repeat([1, 0], len(inputs)), weights
        )
        tables[f"{name}.calibration"] = np.array([*model.coef_[0], *model.intercept_], np.float32)
    return tables
