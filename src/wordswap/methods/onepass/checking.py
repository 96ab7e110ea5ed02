"""Try candidates in the target's place, blind to the target, against the text's cached keys and values."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordswap.encoder.interface import Encoder, Floats, Ints, Tokens
from wordswap.lexicon.tables import Tables
from wordswap.memory import remember_words
from wordswap.methods.onepass.reading import Reading, Scene, mean_of_runs

_MOST_TOKENS_A_CANDIDATE = 8
_MOST_TOKENS_A_SEQUENCE = 128

_Trial = tuple[tuple[int, int], list[int]]  # The target's range of tokens, and the candidate's tokens.


class Checked(NamedTuple):
    """Arrays over the candidates of all targets."""

    features: Floats
    layers: Floats
    """[candidates, layers, width]: their hidden states, with every channel centred and scaled alike."""


class Checker:
    def __init__(self, encoder: Encoder, tables: Tables) -> None:
        self._encoder = encoder
        self._centre, self._spread = tables["layers.centre"], tables["layers.spread"]
        self._word_ids = remember_words(encoder.tokenizer.word_ids)

    def check(self, reading: Reading, candidates: Sequence[Sequence[str]]) -> Checked:
        """What a candidate gets does not depend on the others."""
        each_target = iter(candidates)
        sequences, trials, target_ids = [], [], []
        for scene in reading.scenes:
            own = [
                (span, self._word_ids(word)[:_MOST_TOKENS_A_CANDIDATE])
                for span, words in zip(scene.ranges, islice(each_target, len(scene.ranges)), strict=True)
                for word in words
            ]
            sequences += [self._sequence(scene, part) for part in _parts(own)]
            target_ids += [scene.ids[start] for (start, _), _ in own]
            trials += own
        results = self._encoder.encode(sequences)
        lengths = np.array([len(ids) for _, ids in trials])
        layers = mean_of_runs(np.concatenate([result.layers for result in results]), lengths)
        head_states = np.concatenate([result.head_states for result in results])[np.cumsum(lengths) - lengths]
        targets = np.repeat(np.arange(len(candidates)), [len(words) for words in candidates])
        first_ids = np.array([target_ids, [ids[0] for _, ids in trials]])
        layers -= self._centre
        layers /= self._spread
        features = np.column_stack(
            [
                self._similarities(layers, reading.layers, targets),
                *self._logits(head_states, reading, targets, first_ids),
                np.log(lengths),
            ]
        )
        return Checked(features.astype(np.float32), layers)

    def _sequence(self, scene: Scene, trials: list[_Trial]) -> Tokens:
        ids: list[int] = []
        positions: list[int] = []
        cached, length = len(scene.ids), sum(len(own) for _, own in trials)
        visible = np.zeros((length, cached + length), np.bool_)
        visible[:, :cached] = True
        for (start, end), own in trials:
            rows = slice(len(ids), len(ids) + len(own))
            visible[rows, start:end] = False
            visible[rows, cached + rows.start : cached + rows.stop] = True
            ids += own
            positions += range(start, start + len(own))
        return Tokens(ids, range(length), positions, visible, past=scene.cache)

    def _similarities(self, theirs: Floats, read_layers: Floats, targets: Ints) -> Floats:
        """In each layer: the cosine to the target and to its two probes, once every channel counts alike."""
        read = (read_layers - self._centre) / self._spread
        their_sizes, read_sizes = (np.sqrt(np.vecdot(states, states)) for states in (theirs, read))
        cosines = np.vecdot(theirs[:, None], read[targets]) / (their_sizes[:, None] * read_sizes[targets])
        among_read = np.vecdot(read[:, :1], read[:, 1:]) / (read_sizes[:, :1] * read_sizes[:, 1:])
        parts = cosines, among_read[targets], np.log(their_sizes / read_sizes[targets, 0])
        return np.concatenate([part.reshape(len(targets), -1) for part in parts], axis=1)

    def _logits(self, head_states: Floats, reading: Reading, targets: Ints, first_ids: Ints) -> list[Floats]:
        """How strongly the candidate, and the target itself, each predict the target and the candidate."""
        embeddings = self._encoder.embeddings(first_ids.ravel()).reshape(*first_ids.shape, -1)
        own_states = reading.head_states[targets, 0]
        return [*np.vecdot(head_states, embeddings), *np.vecdot(own_states, embeddings)]


def _parts(trials: list[_Trial]) -> list[list[_Trial]]:
    """Attention costs the square of a sequence's length, so many candidates go in several sequences."""
    parts: list[list[_Trial]] = []
    room = 0
    for trial in trials:
        if len(trial[1]) > room:
            parts.append([])
            room = _MOST_TOKENS_A_SEQUENCE
        parts[-1].append(trial)
        room -= len(trial[1])
    return parts
