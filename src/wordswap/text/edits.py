"""Make edits, and apply them."""

from collections.abc import Iterable

from wordswap.results import Edit
from wordswap.text.articles import article_before, article_for
from wordswap.text.case import copy_case


def make_edit(text: str, start: int, end: int, new: str, score: float) -> Edit:
    """The edit that puts `new` in place of `text[start:end]`, taking in "a" or "an" if that must change."""
    if article := article_before(text, start, end):
        old_article, new_article = text[article[0] : article[1]], article_for(new)
        if old_article.lower() != new_article:
            shouted = old_article == "A" and end - start > 1 and text[start:end].isupper()
            new_article = new_article.upper() if shouted else copy_case(old_article, new_article)
            start, new = article[0], new_article + text[article[1] : start] + new
    return Edit(start, end, text[start:end], new, score)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Splice edits, which are in order and do not overlap, into the text."""
    pieces: list[str] = []
    done = 0
    for edit in edits:
        pieces += text[done : edit.start], edit.new
        done = edit.end
    return "".join(pieces) + text[done:]
