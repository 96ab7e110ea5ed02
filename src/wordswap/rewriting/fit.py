"""Whether a substitute can stand in a word's place, whatever its score."""

from collections.abc import Iterable

from wordswap.methods.interface import Candidate
from wordswap.rewriting.draft import Draft
from wordswap.rewriting.phrases import OBJECT_PRONOUNS, PARTICLES
from wordswap.rewriting.vocabulary import describe
from wordswap.text.articles import article_before, article_for

NEARBY_WORDS = 10

_ARTICLES = ("a", "an")
_LONGEST_MARKUP = 16
# A substitute may be hyphenated, or unknown to the lexicon, but it may not bring in a word of these classes.
_BARRED = frozenset({"numbers", "dates", "facts", "negations"})


def fitting(
    draft: Draft, at: int, candidates: Iterable[Candidate], protected: frozenset[str]
) -> list[Candidate]:
    """The candidates that add no protected word, repeat no nearby word, and agree with a fixed article."""
    old = draft.words[at]
    before = draft.lemmas[at - 1] if at else ""
    after = draft.lemmas[at + 1] if at + 1 < len(draft.lemmas) else ""
    nearby = draft.lemmas[max(0, at - NEARBY_WORDS) : at + NEARBY_WORDS + 1]
    barred = protected & _BARRED
    article = _fixed_article(draft, at)
    kept = []
    for candidate in candidates:
        words = [describe(word) for word in candidate.text.split()]
        if not words or (article and article_for(candidate.text) != article):
            continue
        first, last = words[0], words[-1]
        if first.lemma == before or last.lemma == after or first.folded == old.folded:
            continue
        if first.folded in _ARTICLES and (first is last or before in _ARTICLES):
            continue
        if first is last and "function_words" in protected and "function_words" in first.classes:
            continue
        if first is not last and last.folded in PARTICLES and after in OBJECT_PRONOUNS:  # "gave up it"
            continue
        if "names" in protected and first.is_capitalised and not old.is_capitalised:
            continue
        for word in words:
            if not barred.isdisjoint(word.classes) or (
                word.lemma in nearby and "function_words" not in word.classes
            ):
                break
        else:
            kept.append(candidate)
    return kept


def _fixed_article(draft: Draft, at: int) -> str | None:
    """The article before this word if an edit cannot take it in: it is protected, or markup lies between."""
    start, end = draft.spans[at]
    for before in range(at - 1, max(-1, at - _LONGEST_MARKUP), -1):
        if draft.lemmas[before] in _ARTICLES:
            article = article_before(draft.text, start, end)
            if article and draft.mask.find(1, article[0], start) < 0:
                return None
            return article_for(draft.text[start:end])
        if not draft.mask[draft.spans[before][0]]:
            break
    return None
