"""The indefinite article, which follows the sound of the next word and not its spelling."""

import re
import unicodedata

from wordswap.text.function_words import word_set

_VOWEL_SOUND = re.compile(
    r"""
    heir | honest | hono(?:u?r) | hour | herb(?:s|al\w*)?\b | hors\b | x(?![aeiouy]) | yt
    | 8 | 1[18](?:\d\d)?(?!\d) | 1[18](?:\d{3})+(?!\d) | [fhlmnrsx]\b
    | un(?:i[mn]|ide|iro|iss) | (?!
        e[uw] | onc?e(?:\b|ness|self|time) | oui | u\b | uk | unanim | unary | uni | ubi | ugan | uy
        | u[flrstv][aeiou]
    ) [aeiou]
    """,
    re.VERBOSE,
)
_LETTERS_SAID_WITH_A_VOWEL = frozenset("AEFHILMNORSX")
# Capitals are spelt out unless they read as a word: FBI, SUV and MRI, but NATO, FAST and HUGE.
_SPELT_OUT = re.compile(
    r"(?:[^AEIOUY]+|(?!F[LR]|S[CHKLMNPQTW]|[LMNRH]Y|RH)[FHLMNRSX][^AEIOUY][A-Z]{0,3}"
    r"|U[^AEIOUGLMNPRST][A-Z]?|UN|US[AB]?|URL|UFO|EU|SUV|HIV|FAQ|FAA|SOS|SEC|LED|SEO|ROI|SMS)(?![A-Z])"
)
_FIRST_WORD = re.compile(r"[^\W_]+")

_LOOK_BACK = 48
_ARTICLE = re.compile(r"""(?<![\w'’´.&/\\@#$%<=+-])([Aa][Nn]?)\s+["'“‘«(\[*_`]{0,3}\s?\Z""")
_PREVIOUS_WORD = re.compile(r"([^\W_]+)[^\S\n]+\Z")
_ALWAYS_LETTERED = word_set("hepatitis influenza vitamin vitamins")
_OFTEN_LETTERED = word_set("""
    appendix block category class exhibit figure grade group level model option part plan point pool
    schedule section serie series side table team type
""")


def article_for(word: str) -> str:
    """The article, "a" or "an", that goes before this word or phrase."""
    first = _FIRST_WORD.search(unicodedata.normalize("NFD", word))
    if first is None:
        return "a"
    if first[0][0].isalpha() and first[0].isupper() and _SPELT_OUT.match(first[0]):
        return "an" if first[0][0] in _LETTERS_SAID_WITH_A_VOWEL else "a"
    return "an" if _VOWEL_SOUND.match(first[0].lower()) else "a"


def article_before(text: str, start: int, end: int) -> tuple[int, int] | None:
    """The span of the "a" or "an" that stands before `text[start:end]`, unless it is the letter A."""
    match = _ARTICLE.search(text, max(0, start - _LOOK_BACK), start)
    if match is None:
        return None
    if len(match[1]) == 2:
        return match.span(1)
    previous = _PREVIOUS_WORD.search(text, max(0, match.start() - _LOOK_BACK), match.start())
    label = previous[1].lower() if previous else ""
    if label in _ALWAYS_LETTERED:
        return None
    if match[1] == "A":
        word = text[start:end]
        # In mid-sentence, only a headline or a shout gives the article a capital.
        if article_for(word) == "an" or label in _OFTEN_LETTERED or (previous and not word[:1].isupper()):
            return None
    return match.span(1)
