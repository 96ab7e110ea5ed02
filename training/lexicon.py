"""Compile the lexicon that ships in the package: `python -m training lexicon`.

It needs the `training` extra and NLTK's `wordnet` corpus, which is WordNet 3.0.
"""

import re
from collections import Counter, defaultdict
from importlib.metadata import distribution

import numpy as np

from training.lexicon_forms import INFLECTED_TAGS, chosen_forms, irregular_forms, listed_forms
from training.lexicon_frequency import frequencies, phrase_zipf, zipf
from training.lexicon_offensive import is_offensive
from training.lexicon_wordnet import (
    Entry,
    common_entries,
    entry_ids,
    exceptions,
    relation_tables,
    senses,
    synsets,
)
from wordswap.lexicon import POS
from wordswap.lexicon.suffixes import add_suffix
from wordswap.lexicon.tables import Tables, pack_lines, pack_rows
from wordswap.text.function_words import FUNCTION_WORDS, word_set

# For each spelling, the entries that it can be and a rough count of its uses as each.
Analyses = dict[str, Counter[Entry]]

# Roughly how a lemma's uses divide among its forms.
_BASE_SHARE = {"NOUN": 0.75, "VERB": 0.4, "ADJ": 0.95, "ADV": 0.98}
_FORM_SHARE = {"NOUN": 0.25, "VERB": 0.15, "ADJ": 0.03, "ADV": 0.01}
_COMMON_ZIPF = 3.0

# Dictionaries list these, but as a language model's token each is nearly always the start of a longer word.
_FRAGMENTS = word_set("""
    ab aggress agon anonym ante antis appro approx astro aver bast beaut benefic blat brut bur burg cad
    cannabin caul cc cere cert chi cm cob comp con conn corp couldn cran craw cred crus cumbers curs datas deb
    dec diam diss don drib dun electro ell erg evangel fab fluor fore frivol gad gran harmon haw hilar hr imp
    indic inst inter km lam lat lb ling ma masse mater mesmer meth metic mg micro mil min minim ml mm mono
    morph msec multi narc neo nihil os pa pap para paraph pent phon phot premie prim prox pseud psi quint rede
    rehears reiter resh resid rev revers sabot scrim sec seism sens sett shouldn soph supers tam tarn therm
    thous tink tom tong tor trad trans trave trig ultra unman whist wouldn yr
""")
# Short words that the dictionaries lack or that the rule for short words would drop.
_NEW_WORDS = word_set("app apps bot bots bye else emoji ok pub tab vape wifi")


def compile_lexicon() -> Tables:
    analyses, valences = _analyses(), _valences()
    other_words = {word for word, value in frequencies().items() if value >= _COMMON_ZIPF and word.isalpha()}
    spellings = sorted(analyses.keys() | other_words | FUNCTION_WORDS | _NEW_WORDS)
    ordered = {spelling: [entry for entry, _ in uses.most_common()] for spelling, uses in analyses.items()}
    rows = [ordered.get(spelling, []) for spelling in spellings]
    pairs = list(zip(spellings, rows, strict=True))
    shares = [analyses[entry.lemma][entry] / analyses[entry.lemma].total() for entry in senses()]
    return {
        **relation_tables(),
        "spellings": pack_lines(spellings),
        "has_pos": np.array([[Entry(spelling, pos) in senses() for pos in POS] for spelling in spellings]),
        "centizipf": np.array([round(100 * _zipf(spelling, row)) for spelling, row in pairs], np.uint16),
        "is_word": np.array([_is_word(spelling, row) for spelling, row in pairs]),
        "offensive": np.array([is_offensive(word, row[0].lemma if row else word) for word, row in pairs]),
        "decivalence": np.array([round(10 * valences.get(entry.lemma, 0)) for entry in senses()], np.int8),
        "pos_share": np.array([max(1, round(255 * share)) for share in shares], np.uint8),
        **pack_rows("analyses", [_stored_row(spelling, row) for spelling, row in pairs]),
        **pack_rows("gloss_words", [_content_words(synset.definition(), ordered) for synset in synsets()]),
        "irregular": pack_lines(
            f"{lemma} {tag}\t{form}"
            for (lemma, _), by_tag in sorted(chosen_forms().items())
            for tag, form in by_tag.items()
            if form != add_suffix(lemma, tag)
        ),
        "morphy_exceptions": pack_lines(
            f"{form} {pos}\t{' '.join(lemmas)}" for (form, pos), lemmas in sorted(exceptions().items())
        ),
    }


def _analyses() -> Analyses:
    analyses: Analyses = defaultdict(Counter)
    plurals = {entry.lemma + "s" for entry in common_entries() if entry.pos == "NOUN"}
    for entry, row in senses().items():
        is_common = entry in common_entries()
        uses = sum(sense.tagged + (0.5 if is_common else 0.1) for sense in row)
        # SemCor tags "words" and "leaders" as entries of their own far more than a reader would.
        is_plural = entry.pos == "NOUN" and entry.lemma in plurals
        analyses[entry.lemma][entry] = uses * _BASE_SHARE[entry.pos] * (0.3 if is_plural else 1)
        chosen = set(chosen_forms().get(entry, {}).values())
        if entry.pos != "VERB" and entry.lemma in chosen:
            chosen = set()  # "best" is no form of "better".
        irregular = set(irregular_forms().get(entry, ()))
        listed = {form for forms in listed_forms().get(entry, {}).values() for form in forms}
        regular = {add_suffix(entry.lemma, tag) for tag in INFLECTED_TAGS[entry.pos]}
        guessed = regular if entry.pos == "NOUN" and len(entry.lemma) > 3 else set()
        for form in sorted(chosen | irregular | listed | guessed):
            if form == entry.lemma or form.partition(" ")[0] in ("more", "most", "less", "least"):
                continue
            # The suffix rules find a rare regular form at run time.
            if zipf(form) or Entry(form, entry.pos) in senses() or (is_common and form not in regular):
                usual = 1 if (form in chosen and form != "people") or entry.lemma == "be" else 0.05
                analyses[form][entry] = uses * _FORM_SHARE[entry.pos] * usual
    return dict(analyses)


def _stored_row(spelling: str, row: list[Entry]) -> list[int]:
    return [] if len(row) == 1 and row[0].lemma == spelling else [entry_ids()[entry] for entry in row]


def _zipf(spelling: str, row: list[Entry]) -> float:
    if " " in spelling or "-" in spelling:
        return phrase_zipf(spelling, sum(sense.tagged for entry in row for sense in senses()[entry]))
    return zipf(spelling)


def _is_word(spelling: str, row: list[Entry]) -> bool:
    if spelling in FUNCTION_WORDS or spelling in _NEW_WORDS:
        return True
    if spelling in _FRAGMENTS:
        return False
    listed = any(Entry(spelling, pos) in listed_forms() for pos in POS)
    return any(map(_is_word_entry, row)) or len(spelling) >= (4 if listed else 6)


def _is_word_entry(entry: Entry) -> bool:
    """WordNet has an abbreviation or a symbol for most short strings, so those need a second witness."""
    length = len(entry.lemma)
    if entry.lemma in _FRAGMENTS or length == 1:
        return False
    if entry not in common_entries():
        return length > 4
    return length > 3 or entry in listed_forms() or any(sense.tagged for sense in senses()[entry])


def _valences() -> dict[str, float]:
    path = distribution("vaderSentiment").locate_file("vaderSentiment/vader_lexicon.txt")
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {word: float(mean) for word, mean, *_ in rows}


def _content_words(definition: str, ordered: dict[str, list[Entry]]) -> list[int]:
    words = re.findall(r"[a-z]+(?:['-][a-z]+)*", definition.lower())
    content = (word for word in words if len(word) > 1 and word in ordered and word not in FUNCTION_WORDS)
    return sorted({entry_ids()[ordered[word][0]] for word in content})
