"""What the methods without a tagger can tell about a target from the lexicon alone."""

from collections import Counter
from collections.abc import Iterable

from wordswap.lexicon import POS, TAG_POS, load_lexicon
from wordswap.methods.interface import Target
from wordswap.text.case import copy_case


def possible_tags(target: Target, alternatives: Iterable[str]) -> list[str]:
    """The Penn tags that the target's spelling allows, base form first. Empty for an unknown word.

    Unless the caller gave a part of speech, the words that could replace the target vote on it.
    """
    lexicon, word = load_lexicon(), target.text[target.start : target.end].lower()
    entries = lexicon.analyse(word, target.pos)
    if not entries:
        return []
    votes = Counter(lexicon.pos[entry] for other in alternatives for entry in lexicon.analyse(other)[:1])
    entry = max(entries, key=lambda entry: votes[lexicon.pos[entry]])
    lemma, tags = (
        lexicon.lemma(entry),
        [tag for tag, pos in TAG_POS.items() if pos == POS[lexicon.pos[entry]]],
    )
    exact = [tag for tag in tags if lexicon.inflect(lemma, tag) == word]
    # A less usual spelling, such as "learnt", still ends as its tag's forms do.
    return exact or [tag for tag in tags if lexicon.inflect(lemma, tag) != lemma and _ends_alike(word, tag)]


def forms_for(word: str, tags: list[str]) -> list[str]:
    """The word under each of these tags. One that is not of their part of speech stays as it was given."""
    lexicon, word = load_lexicon(), " ".join(word.split())
    if not tags or (lexicon.analyse(word) and not lexicon.analyse(word, TAG_POS[tags[0]])):
        return [word]
    lemma = lexicon.lemma_of(word, tags[0][:2])
    forms = (lexicon.inflect(lemma, tag) for tag in tags)
    return list(dict.fromkeys(word if form == word.lower() else copy_case(word, form) for form in forms))


def _ends_alike(word: str, tag: str) -> bool:
    by_ending = "VBG" if word.endswith("ing") else "VBZ" if word.endswith("s") else None
    return TAG_POS[tag] != "VERB" or (tag == by_ending if by_ending else tag in ("VBD", "VBN"))
