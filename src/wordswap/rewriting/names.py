"""Find names by their capitals. A tagger, where there is one, judges the words that these rules let pass."""

import re
from collections.abc import Iterator, Sequence

from wordswap.rewriting.vocabulary import Word
from wordswap.text.words import Span

# Shorter runs of capitals are mostly names, titles and signatures.
_SHORTEST_HEADLINE = 5
_SHORTEST_SHOUT = 3
_LABEL_END = re.compile(r" ?(?::|--?\s|[–—(&]|[™®])")


def name_words(
    text: str, spans: Sequence[Span], words: Sequence[Word], sentences: Sequence[range], has_tagger: bool
) -> Iterator[int]:
    """The capitalised words, except where a sentence's start, a headline or a shout explains the capital."""
    explained: list[int] = []
    names: set[str] = set()
    for sentence in sentences:
        capitalised = [at for at in sentence if words[at].is_capitalised]
        if has_tagger and _is_headline(words[sentence.start : sentence.stop], len(capitalised)):
            explained += capitalised
            continue
        for at in capitalised:
            word = words[at]
            if at != sentence.start:
                names.add(word.folded)
                yield at
            elif (
                word.is_upper
                or (word.may_be_singular_noun and not has_tagger)
                or (at + 1 in capitalised and words[at + 1].folded.partition("'")[0] != "i")
                or _LABEL_END.match(text, spans[at][1])
            ):
                yield at
            else:
                explained.append(at)
    yield from (at for at in explained if words[at].folded in names)


def _is_headline(words: Sequence[Word], capitals: int) -> bool:
    if capitals < _SHORTEST_SHOUT or not all(word.is_capitalised or word.classes for word in words):
        return False
    if all(word.is_upper for word in words if word.is_capitalised):
        return True
    return len(words) >= _SHORTEST_HEADLINE and any(word.may_be_verb for word in words if not word.classes)
