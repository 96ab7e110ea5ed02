"""Regular English inflection by spelling alone, in both directions."""

import re

# Each inflected Penn tag's suffix.
SUFFIXES = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
SUFFIXES |= {"JJR": "er", "RBR": "er", "JJS": "est", "RBS": "est"}

_DEGREE_WORDS = {"er": "more", "est": "most"}
_SYLLABLE = re.compile(r"[aeiouy]+(?!$)|[aiouy]$|[aeiouy]e$|[^aeiou]le$")
_SHORT_STEM = re.compile(r"(?:[^aeiou]|qu)*[aeiou][bdfgklmnprstvz]")
_CONSONANT_Y = re.compile(r"(?:[^aeiou]|qu)y$")
_SIBILANT = re.compile(r"(?:[sxz]|[cs]h)$")
_LOOKS_PLURAL = re.compile(r"[^aisu]s$")
_DOUBLED = re.compile(r"([bdgkmnprtv])\1$")
_LOST_ITS_E = re.compile(r"(?:[cuv]|[^aeo]at|[^z]z|[^s]s|[dr]g|[^aeiourlw]l|[^aeiou][aiou][dkm]|[^aeiou]ur)$")


def add_suffix(word: str, tag: str) -> str:
    """The regular form of a word for one of the tags in `SUFFIXES`."""
    suffix = SUFFIXES[tag]
    if suffix in _DEGREE_WORDS and (tag.startswith("RB") or not is_short(word)):
        return f"{_DEGREE_WORDS[suffix]} {word}"
    if tag == "NNS" and _LOOKS_PLURAL.search(word):
        return word
    if _CONSONANT_Y.search(word) and suffix != "ing":
        return word[:-1] + ("ies" if suffix == "s" else "i" + suffix)
    if suffix == "s":
        if tag == "NNS" and word.endswith("sis"):
            return word[:-2] + "es"
        return word + ("es" if _SIBILANT.search(word) else "s")
    if suffix == "ing" and word.endswith("ie"):
        return word[:-2] + "ying"
    if word.endswith("e") and not (suffix == "ing" and word.endswith(("ee", "oe", "ye"))):
        return word[:-1] + suffix
    return word + (word[-1] if _SHORT_STEM.fullmatch(word) else "") + suffix


def is_short(adjective: str) -> bool:
    """Whether it has the shape that takes -er and -est: one syllable, or two that end in y."""
    syllables = len(_SYLLABLE.findall(adjective))
    return adjective.isalpha() and syllables <= 1 + adjective.endswith("y") and not adjective.endswith("ed")


def stems(word: str, tag: str) -> list[str]:
    """What the word could be the regular form of, likeliest first by spelling."""
    suffix = SUFFIXES[tag]
    stem = word.removesuffix(suffix)
    if stem == word or len(stem) < 2:
        return []
    if suffix == "s":
        if stem.endswith("ie"):
            return [stem[:-2] + "y", stem]
        if stem.endswith("e") and _SIBILANT.search(stem[:-1]):
            return [stem, stem[:-1]] if _LOST_ITS_E.search(stem[:-1]) else [stem[:-1], stem]
        return [] if stem.endswith("s") else [stem]
    if stem.endswith("i") and suffix != "ing":
        return [stem[:-1] + "y", stem + "e", stem]
    if _DOUBLED.search(stem):
        return [stem[:-1], stem]
    if _SHORT_STEM.fullmatch(stem):
        return [stem + "e"]
    return [stem + "e", stem] if _LOST_ITS_E.search(stem) else [stem, stem + "e"]
