"""The baseline of Zhou et al. (2019): blur the target, then see how each word moves the sentence."""

import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from wordswap.encoder.interface import Floats
from wordswap.methods.filters import Vocabulary, as_shares
from wordswap.methods.guessing import forms_for, possible_tags
from wordswap.methods.interface import Candidate, Passage, Preferences, Proposal, Target
from wordswap.methods.one_by_one import Context, context_of, propose_suggestions
from wordswap.parallel import batched
from wordswap.text.case import copy_case

if TYPE_CHECKING:
    from wordswap.encoder.torch_encoder import TorchEncoder

_DROPPED_SHARE = 0.3
_POOL_SIZE = 50
_PROPOSAL_WEIGHT = 0.01
_COMPARED_LAYERS = 4


class Dropout:
    """A `Method` for any masked language model. It encodes the sentence once for each candidate."""

    has_tagger = False
    default_min_score = 0.0
    batch_words = 300

    def __init__(self, encoder: "TorchEncoder") -> None:
        self._encoder = encoder
        self._tokenizer = tokenizer = encoder.tokenizer
        self._vocabulary = Vocabulary(encoder)
        self._full_head = encoder.head(np.arange(tokenizer.size))
        self._room = (tokenizer.max_tokens - len(tokenizer.opening + tokenizer.closing)) // 2

    def suggest(self, targets: Sequence[Target], k: int, preferences: Preferences) -> list[list[Candidate]]:
        """There are never more than 50 substitutes, whatever `k`."""
        return [self._suggest(target, preferences)[:k] for target in targets]

    def rank(
        self, targets: Sequence[Target], words: Sequence[Sequence[str]], preferences: Preferences
    ) -> list[list[Candidate]]:
        return [self._rank(target, own, preferences) for target, own in zip(targets, words, strict=True)]

    def propose(self, passages: Sequence[Passage], preferences: Preferences) -> list[list[Proposal]]:
        return propose_suggestions(self, passages, preferences)

    def _suggest(self, target: Target, preferences: Preferences) -> list[Candidate]:
        context = self._context(target)
        proposals = self._proposal_scores(context)
        of_words = proposals[self._vocabulary.token_ids]
        choices = self._vocabulary.shortlist(target, of_words, _POOL_SIZE, preferences)
        validations = self._validation_scores(context, [self._word_ids(choice.text) for choice in choices])
        scores = validations + _PROPOSAL_WEIGHT * of_words[[choice.column for choice in choices]]
        return as_shares([(choice.text, choice.lemma) for choice in choices], scores, preferences)

    def _rank(self, target: Target, words: Sequence[str], preferences: Preferences) -> list[Candidate]:
        """Each word tries every form that the target could be. A long one is proposed by its first token."""
        context = self._context(target)
        written, tags = target.text[target.start : target.end], possible_tags(target, words)
        forms = [[copy_case(written, form) for form in forms_for(word, tags)] for word in words]
        ids = {form: self._word_ids(form) for own in forms for form in own}
        proposals = self._proposal_scores(context)[[own[0] for own in ids.values()]]
        totals = self._validation_scores(context, list(ids.values())) + _PROPOSAL_WEIGHT * proposals
        scores = dict(zip(ids, totals.tolist(), strict=True))
        best = [max(own, key=scores.__getitem__) for own in forms]
        return as_shares(list(zip(best, words, strict=True)), [scores[form] for form in best], preferences)

    def _context(self, target: Target) -> Context:
        """With the special tokens, which count as part of the sentence."""
        tokenizer = self._tokenizer
        left, own, right = context_of(tokenizer, target, self._room)
        return Context(tokenizer.opening + left, own or [tokenizer.mask_id], right + tokenizer.closing)

    def _word_ids(self, word: str) -> list[int]:
        return self._tokenizer.word_ids(word)[: self._room] or [self._tokenizer.mask_id]

    def _proposal_scores(self, context: Context) -> Floats:
        """log(P(token) / (1 − P(target))) at the blurred target, for every token."""
        left, own, right = context
        # A target of several tokens becomes their mean, so that the model proposes whole words.
        vectors = _pooled(self._encoder.input_embeddings(left + own + right), context)
        # Seeded by the sentence and the place in it, so that nothing else can change the answer.
        seed = zlib.crc32(repr((left, own, right)).encode())
        width = vectors.shape[1]
        vectors[
            len(left), np.random.default_rng(seed).permutation(width)[: round(_DROPPED_SHARE * width)]
        ] = 0
        [logits] = self._full_head(self._encoder.head_states_of(vectors)[len(left), None])
        others = np.delete(logits, own[0]) if len(own) == 1 else logits
        scores: Floats = logits - np.logaddexp.reduce(others)
        return scores

    def _validation_scores(self, context: Context, words: Sequence[list[int]]) -> Floats:
        """Sum each token's cosine before and after the swap, weighted by its attention to the target."""
        left, own, right = context
        to_target = self._encoder.attention(left + own + right)[:, len(left) : len(left) + len(own)]
        weights = _pooled(to_target.sum(axis=1), context)
        [before] = self._directions(context, [own])
        cosines = [
            (after * before).sum(axis=1)
            for some in batched(words, _POOL_SIZE)
            for after in self._directions(context, some)
        ]
        return np.array([one @ weights for one in cosines], np.float32)

    def _directions(self, context: Context, words: Sequence[list[int]]) -> list[Floats]:
        """With each word in the target's place, a unit vector for each token, and one for the whole word."""
        sentences = [context.left + word + context.right for word in words]
        pooled = (_pooled(one, context) for one in self._encoder.last_layers(sentences, _COMPARED_LAYERS))
        return [vectors / np.linalg.norm(vectors, axis=1, keepdims=True) for vectors in pooled]


def _pooled(rows: Floats, context: Context) -> Floats:
    """Replace the rows between the context's two sides with their mean."""
    start, end = len(context.left), len(rows) - len(context.right)
    return np.concatenate([rows[:start], rows[start:end].mean(axis=0, keepdims=True), rows[end:]])
