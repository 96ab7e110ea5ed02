"""What the rules need to know of a word, worked out once for each spelling."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from wordswap.lexicon import POS, load_lexicon
from wordswap.memory import remember_words
from wordswap.rewriting.language import englishness
from wordswap.rewriting.word_lists import IDIOMS, LISTED_WORDS
from wordswap.text.function_words import PREPOSITIONS, word_set
from wordswap.text.words import fold

LONGEST_WORD = 40

# How WordNet writes them in idioms: "make up one's mind".
_STAND_INS = dict.fromkeys(word_set("my your his her its our their"), "one's") | dict.fromkeys(
    word_set("myself yourself himself herself itself ourselves yourselves themselves"), "oneself"
)
_IDIOMS = {
    first: [" ".join(words[1:]) for words in group]
    for first, group in groupby(sorted(idiom.split("_") for idiom in IDIOMS), itemgetter(0))
}


class Word(NamedTuple):
    folded: str
    lemma: str
    """The likeliest, or else the word itself."""
    forms: frozenset[str]
    """The word and every lemma that it can have."""
    classes: frozenset[str]
    """The protected classes that it is in wherever it stands."""
    is_capitalised: bool
    is_upper: bool
    may_be_verb: bool
    may_be_singular_noun: bool
    englishness: int

    @property
    def phrases(self) -> dict[str, list[tuple[str, ...]]]:
        """The rest of each phrase that it starts, by the phrase's second word."""
        return _phrases_from(self.forms)


@remember_words
def describe(word: str) -> Word:
    """Everything about a word that does not depend on its context."""
    lexicon = load_lexicon()
    folded = fold(word)
    entries = lexicon.analyse(folded)
    lemmas = [lexicon.lemma(entry) for entry in entries]
    pos = [POS[lexicon.pos[entry]] for entry in entries]
    singulars = {lemma for lemma, its_pos in zip(lemmas, pos, strict=True) if its_pos == "NOUN"}
    classes = {name for name, listed in LISTED_WORDS.items() if folded in listed}
    if not classes:
        classes = {name for name in ("numbers", "dates", "facts") if singulars & LISTED_WORDS[name]}
    is_known = bool(classes) or (bool(entries) and lexicon.is_word(folded))
    if not classes:
        classes = set(_classes_by_shape(word, is_known, bool(entries) and lexicon.proper[entries[0]]))
    if lexicon.is_offensive(folded):
        classes.add("facts")  # A milder word would change a label such as "toxic".
    lemma = lemmas[0] if lemmas and "function_words" not in classes else folded
    forms = frozenset({folded, _STAND_INS.get(folded, folded), *lemmas})
    return Word(
        folded,
        lemma,
        forms,
        frozenset(classes),
        word[:1].isupper(),
        word.isupper(),
        "VERB" in pos,
        folded in singulars,
        englishness(word, is_known),
    )


def _classes_by_shape(word: str, is_known: bool, is_proper: bool) -> Iterator[str]:
    if any(map(str.isnumeric, word)):
        yield "numbers"
    elif not word.isascii() and not word.replace("’", "").isascii():
        yield "foreign"
    elif "_" in word or not (word[1:].islower() or word.isupper() or word.istitle() or len(word) == 1):
        yield from ("code", "names")  # camelCase, iPhone
    elif "-" in word:
        yield "phrases"
    elif is_proper or not is_known or "." in word or (len(word) < 3 and word.lower() != "go"):
        yield "names"  # What the lexicon lacks is mostly names, abbreviations and jargon.


@remember_words
def _phrases_from(forms: frozenset[str]) -> dict[str, list[tuple[str, ...]]]:
    phrases: dict[str, list[tuple[str, ...]]] = {}
    for form in forms:
        found = list(_IDIOMS.get(form, ()))
        found += [rest.replace("-", " ") for rest in load_lexicon().continuations(form + " ")]
        # People write "long-term" without its hyphen too, but "walk on" is no "walk-on".
        found += [
            rest.replace("-", " ")
            for rest in load_lexicon().continuations(form + "-")
            if rest not in PREPOSITIONS
        ]
        for second, *rest in filter(None, map(str.split, found)):
            phrases.setdefault(second, []).append(tuple(rest))
    return phrases
