"""ConCat: a masked language model fills the target's place while it sees the sentence unmasked too."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordswap.encoder.interface import Encoder, Head, Tokens
from wordswap.methods.filters import Vocabulary, as_shares
from wordswap.methods.guessing import forms_for, possible_tags
from wordswap.methods.interface import Candidate, Passage, Preferences, Proposal, Target
from wordswap.methods.one_by_one import Context, context_of, propose_suggestions
from wordswap.parallel import batched
from wordswap.text.case import copy_case


class Layout(NamedTuple):
    """Where an untouched copy of the sentence goes, and whether the copy that is read hides the target."""

    copy_before: bool = False
    copy_after: bool = False
    masks: bool = True


LAYOUTS = {
    "masked-second": Layout(copy_before=True),  # The authors' code, and the default.
    "masked-first": Layout(copy_after=True),  # The paper's text.
    "masked-only": Layout(),
    "unmasked-only": Layout(masks=False),
}

# A score is a share among at least this many words, so that it does not change with a small k.
_POOL_SIZE = 50
_MOST_PASSES_A_WORD = 4
_SEQUENCES_A_CALL = 64


class ConCat:
    """A `Method` for any masked language model."""

    has_tagger = False
    default_min_score = 0.0
    batch_words = 300

    def __init__(self, encoder: Encoder, layout: str = "masked-second") -> None:
        self._encoder = encoder
        self._tokenizer = tokenizer = encoder.tokenizer
        self._layout = LAYOUTS[layout]
        self._vocabulary = Vocabulary(encoder)
        # Each copy has room for a target or candidate of one quarter, and for context of one quarter.
        self._quarter = (
            tokenizer.max_tokens - len(tokenizer.opening + tokenizer.separator + tokenizer.closing)
        ) // 4

    def suggest(self, targets: Sequence[Target], k: int, preferences: Preferences) -> list[list[Candidate]]:
        if not targets:
            return []
        contexts = (context_of(self._tokenizer, target, self._quarter) for target in targets)
        encoded = self._encoder.encode([self._sequence(context) for context in contexts])
        all_logits = self._vocabulary.head(np.concatenate([one.head_states for one in encoded]))
        answers = []
        for target, logits in zip(targets, all_logits, strict=True):
            choices = self._vocabulary.shortlist(target, logits, max(k, _POOL_SIZE), preferences)
            words = [(choice.text, choice.lemma) for choice in choices]
            answers.append(as_shares(words, logits[[choice.column for choice in choices]], preferences)[:k])
        return answers

    def rank(
        self, targets: Sequence[Target], words: Sequence[Sequence[str]], preferences: Preferences
    ) -> list[list[Candidate]]:
        return [self._rank(target, own, preferences) for target, own in zip(targets, words, strict=True)]

    def propose(self, passages: Sequence[Passage], preferences: Preferences) -> list[list[Proposal]]:
        return propose_suggestions(self, passages, preferences)

    def _rank(self, target: Target, words: Sequence[str], preferences: Preferences) -> list[Candidate]:
        """Without a tagger, each word tries every form that the target could be, and keeps its likeliest."""
        written, tags = target.text[target.start : target.end], possible_tags(target, words)
        forms = [[copy_case(written, form) for form in forms_for(word, tags)] for word in words]
        context = context_of(self._tokenizer, target, self._quarter)
        scores = self._log_probabilities(context, {form for own in forms for form in own})
        best = [max(own, key=scores.__getitem__) for own in forms]
        return as_shares(list(zip(best, words, strict=True)), [scores[form] for form in best], preferences)

    def _log_probabilities(self, context: Context, forms: set[str]) -> dict[str, float]:
        """Score each form whole: with one mask for each of its tokens, filled from left to right.

        Forms of one length that start alike share their passes, so all those of one token take a single pass.
        """
        readers = defaultdict(list)
        for form in sorted(forms):
            ids = self._tokenizer.word_ids(form)[: self._quarter] or [self._tokenizer.mask_id]
            for filled in range(min(len(ids), _MOST_PASSES_A_WORD)):
                count = 1 if filled + 1 < _MOST_PASSES_A_WORD else len(ids) - filled
                readers[tuple(ids[:filled]), len(ids), count].append((form, ids[filled : filled + count]))
        scores = dict.fromkeys(forms, 0.0)
        for passes in batched(readers, _SEQUENCES_A_CALL):
            encoded = self._encoder.encode([self._sequence(context, *one) for one in passes])
            for one, states in zip(passes, encoded, strict=True):
                logits = self._full_head(states.head_states)
                logits = logits - logits.max(axis=1, keepdims=True)
                totals = np.log(np.exp(logits).sum(axis=1))
                for form, ids in readers[one]:
                    scores[form] += float((logits[np.arange(len(ids)), ids] - totals).sum())
        return scores

    @cached_property
    def _full_head(self) -> Head:
        return self._encoder.head(np.arange(self._tokenizer.size))

    def _sequence(
        self, context: Context, filled: Sequence[int] = (), length: int = 1, count: int = 1
    ) -> Tokens:
        """Put a slot of `length` tokens in the target's place, and read `count` after those `filled`."""
        tokenizer, layout = self._tokenizer, self._layout
        shown = [] if layout.masks else context.target
        blank = shown + [tokenizer.mask_id] * (length - len(shown))
        copy = context.left + context.target + context.right
        before = tokenizer.opening + (copy + tokenizer.separator if layout.copy_before else []) + context.left
        after = context.right + (tokenizer.separator + copy if layout.copy_after else []) + tokenizer.closing
        first = len(before) + len(filled)
        return Tokens([*before, *filled, *blank[len(filled) :], *after], range(first, first + count))
