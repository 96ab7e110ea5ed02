"""A model's tokenizer, with character offsets and with special tokens kept out of users' text."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

import tokenizers

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_ANY_SPACE = re.compile(r"\s")


@dataclass(frozen=True, slots=True)
class Tokenized:
    """A text's tokens, without special ones, and the characters that each covers."""

    ids: list[int]
    starts: list[int]
    ends: list[int]

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The range of tokens that overlap these characters. It is empty if the tokenizer dropped them."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)


class Tokenizer:
    """`max_tokens` is the longest sequence that the model takes, special tokens included."""

    def __init__(self, backend: tokenizers.Tokenizer, mask_id: int, max_tokens: int) -> None:
        backend.no_padding()
        backend.no_truncation()
        backend.encode_special_tokens = True  # "<mask>" in a user's text is text.
        self._backend = backend
        self.size: int = backend.get_vocab_size()
        self.mask_id = mask_id
        self.max_tokens = max_tokens
        layout = backend.encode("a", "a")
        first, second = (i for i, special in enumerate(layout.special_tokens_mask) if not special)
        self.opening: list[int] = layout.ids[:first]
        self.separator: list[int] = layout.ids[first + 1 : second]
        self.closing: list[int] = layout.ids[second + 1 :]

    def tokenize(self, text: str) -> Tokenized:
        """Tokenize as if a space led the text and every run of white space were one space.

        A word then has the same tokens wherever it stands, and line breaks and indents cost nothing.
        """
        spaced = " " + _ANY_SPACE.sub(" ", _LONE_SURROGATE.sub("\ufffd", text))
        encoding = self._backend.encode(spaced, add_special_tokens=False)
        ids, starts, ends = [], [], []
        for token_id, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            if end > start and spaced[end - 1] != " ":
                ids.append(token_id)
                starts.append(start - (spaced[start] != " "))
                ends.append(end - 1)
        return Tokenized(ids, starts, ends)

    def word_ids(self, word: str) -> list[int]:
        """The tokens of a word or phrase in the middle of a sentence."""
        return self.tokenize(word).ids

    @cached_property
    def whole_words(self) -> dict[str, int]:
        """Every token of ASCII letters that starts a word, by its spelling. Some are only fragments."""
        vocabulary: dict[str, int] = self._backend.get_vocab(with_added_tokens=False)
        marker = self._backend.encode(" the", add_special_tokens=False).tokens[-1].removesuffix("the")
        return {
            word: token_id
            for token, token_id in vocabulary.items()
            if token.startswith(marker) and (word := token[len(marker) :]).isascii() and word.isalpha()
        }
