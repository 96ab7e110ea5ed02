"""Words that mean something only together: compounds, idioms and phrasal verbs."""

import re
from collections.abc import Iterator, Sequence

from wordswap.lexicon import load_lexicon
from wordswap.rewriting.vocabulary import Word
from wordswap.text.function_words import CONJUNCTIONS, PREPOSITIONS, word_set
from wordswap.text.words import Span

PARTICLES = word_set("up down out off away back apart aside forth")
OBJECT_PRONOUNS = word_set("me you him her it us them this that")
# These are more often prepositions, so they count only with a verb that the lexicon lists them with.
_WEAK_PARTICLES = word_set("in on over around round along through together about across by forward behind")
_ANY_PARTICLE = PARTICLES | _WEAK_PARTICLES
_ENDS_OBJECT = PREPOSITIONS | CONJUNCTIONS
# Their synonyms need a "to": "helped us move", but not "assisted us move".
_BARE_INFINITIVE_VERBS = word_set("help make")
_LONGEST_OBJECT = 4
_PUNCTUATION = re.compile(r"[.,;:!?()]")


def phrase_words(text: str, spans: Sequence[Span], words: Sequence[Word]) -> Iterator[int]:
    """Every word of a listed phrase or a repetition, and every verb that has a particle, however far off."""

    def unbroken(first: int, last: int) -> bool:
        return not _PUNCTUATION.search(text, spans[first][1], spans[last][0])

    for at in range(1, len(words)):
        word, phrases = words[at], words[at - 1].phrases
        for form in word.forms:
            for rest in phrases.get(form, ()):
                last = at + len(rest)
                if (
                    last < len(words)
                    and all(part in words[at + k].forms for k, part in enumerate(rest, 1))
                    and unbroken(at - 1, last)
                ):
                    yield from range(at - 1, last + 1)
        before = at - 2 if at > 1 and words[at - 1].folded in _ENDS_OBJECT else at - 1
        if words[before].folded == word.folded and not text[spans[at - 1][1] : spans[at][0]].strip(", "):
            yield from (before, at)  # "really really", "nation against nation"
        if _is_compound(words[at - 1], word) and unbroken(at - 1, at):
            yield from (at - 1, at)
        if words[at - 1].lemma in _BARE_INFINITIVE_VERBS and _starts_bare_infinitive(words[at : at + 2]):
            yield at - 1
        if word.folded in _ANY_PARTICLE:
            ends_clause = (
                at + 1 == len(words) or not unbroken(at, at + 1) or words[at + 1].folded in _ENDS_OBJECT
            )
            yield from (verb for verb in _verbs_of(words, at, ends_clause) if unbroken(verb, at))


def _is_compound(first: Word, second: Word) -> bool:
    """Whether they are one noun, written apart: "flash light", "art works"."""
    if first.classes or second.classes:
        return False
    return load_lexicon().entry(first.folded + second.lemma, "NOUN") is not None


def _starts_bare_infinitive(words: Sequence[Word]) -> bool:
    verb = words[-1] if words[0].folded in OBJECT_PRONOUNS else words[0]
    return verb.may_be_verb and verb.folded == verb.lemma


def _verbs_of(words: Sequence[Word], particle: int, ends_clause: bool) -> Iterator[int]:
    """The words before a particle that may be its verb: "gave up", "gave it up", "gave the idea up"."""
    folded = words[particle].folded
    for at in range(particle - 1, max(-1, particle - _LONGEST_OBJECT - 2), -1):
        word = words[at]
        if word.folded in _ENDS_OBJECT:
            return
        if word.may_be_verb:
            is_close = at == particle - 1 or (at == particle - 2 and words[at + 1].folded in OBJECT_PRONOUNS)
            is_listed = () in word.phrases.get(folded, ())
            if (is_close or is_listed) if folded in PARTICLES else (is_listed and (is_close or ends_clause)):
                yield at
