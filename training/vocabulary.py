"""The words that `fast` and `best` may suggest, and the tokens that stand for them."""

from functools import cache

import numpy as np

from wordswap.encoder.loading import load_encoder
from wordswap.lexicon import POS, load_lexicon
from wordswap.lexicon.forms import TAGS
from wordswap.lexicon.tables import Tables
from wordswap.text.function_words import FUNCTION_WORDS, NEGATIONS

# The least Zipf frequency of a single word, and of a phrase. Rare nouns are many, and mostly technical.
_LEAST_ZIPF = {"NOUN": (2.4, 2.7), "VERB": (2.1, 2.25), "ADJ": (2.15, 2.25), "ADV": (2.1, 2.25)}


def _is_candidate(entry: int) -> bool:
    lexicon = load_lexicon()
    lemma, pos = lexicon.lemma(entry), POS[lexicon.pos[entry]]
    parts = lemma.replace("-", " ").split()
    if lexicon.proper[entry] or lexicon.zipf[entry] < _LEAST_ZIPF[pos][" " in lemma] or lemma in NEGATIONS:
        return False
    if (
        lemma in FUNCTION_WORDS
        and pos != "ADV"
        and (pos, lemma) not in {("VERB", v) for v in ("be", "do", "have")}
    ):
        return False
    return all(map(str.isalpha, parts)) and (len(parts) > 1 or lexicon.is_word(lemma))


def forms(entry: int) -> list[str]:
    lexicon = load_lexicon()
    return [lexicon.inflect(lexicon.lemma(entry), tag) for tag in TAGS[POS[lexicon.pos[entry]]]]


@cache
def _has_token(entry: int) -> bool:
    return any(form in load_encoder().tokenizer.whole_words for form in forms(entry))


@cache
def entries() -> np.ndarray:
    """Each word's entry: by part of speech, then those that have a token, then from the commonest down."""
    lexicon = load_lexicon()
    chosen = filter(_is_candidate, range(len(lexicon)))
    return np.array(
        sorted(chosen, key=lambda e: (lexicon.pos[e], not _has_token(e), -lexicon.zipf[e])), np.int32
    )


def token_tables() -> Tables:
    """For each tag, each word's token: that of its form for the tag if there is one, else of another form."""
    lexicon, tokens = load_lexicon(), load_encoder().tokenizer.whole_words
    tables = {}
    for pos, tags in TAGS.items():
        words = [entry for entry in entries().tolist() if POS[lexicon.pos[entry]] == pos]
        inflected = [forms(entry) for entry in words if _has_token(entry)]
        for index, tag in enumerate(tags):
            spelt = [next(form for form in (own[index], *own) if form in tokens) for own in inflected]
            tables[f"{tag}.tokens"] = np.array([tokens[form] for form in spelt], np.uint16)
            capitalised = [tokens.get(form.capitalize(), tokens[form]) for form in spelt]
            tables[f"{tag}.capital_tokens"] = np.array(capitalised, np.uint16)
            tables[f"{tag}.exact"] = np.array([own[index] in tokens for own in inflected])
        # A phrase such as "give up" borrows the token of its verb, and "very well" that of its rarest word.
        column = {lexicon.lemma(entry): index for index, entry in enumerate(words[: len(inflected)])}
        heads = [_head_word(lexicon.lemma(entry), pos) for entry in words]
        tables[f"{pos}.columns"] = np.array([column.get(head, -1) for head in heads], np.int16)
    return tables


def _head_word(lemma: str, pos: str) -> str:
    words = lemma.split()
    return (
        words[{"VERB": 0, "NOUN": -1}[pos]]
        if pos in ("VERB", "NOUN")
        else min(words, key=load_lexicon().word_zipf)
    )
