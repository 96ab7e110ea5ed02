"""Tell English from the languages that share its alphabet, and some of its spellings: pain, die, son."""

from collections.abc import Iterator, Sequence

from wordswap.text.function_words import FUNCTION_WORDS, word_set
from wordswap.text.words import fold

# Common words of French, German, Spanish, Italian, Portuguese, Dutch, Swedish, Polish, Turkish, Indonesian.
_FOREIGN = word_set("""
    le la les un une des du de et est sont je tu il elle nous vous ils elles ce cette ces mon ma mes sa ses
    notre votre leur qui que ne pas au aux avec dans sur chez mais ou où très suis avez ont fait bien tout à
    der das den dem ein eine einen einem einer und ist sind ich er sie es wir ihr nicht mit von zu zum zur auf
    für aus bei nach auch aber oder wie wird sehr kein keine mein meine sich dir mir mich dich wo ja nein
    el los las una unos unas y en del al por para como pero muy más su sus mi mis lo se está están esta este
    hay tiene tengo soy eres somos gracias qué di che gli della nel sono è molto questo ho os um uma não em
    com muito meu minha você het een ik niet zijn voor op ook dat och att det är inte på jag og ikke nie się
    jest na że bir ve bu çok için yang ini itu tidak saya dengan
""")
_SHARED = word_set("""
    a i in on an as so was will me no do am is of her to by be my for at we us he has but or must all had over
    per via mine die son pour plus ton comment car par pain bin war hat man nun tag gut con sin era dos sea
    also im come non ate tan van met hoe door want dan till
""")
_CLEARLY_ENGLISH = 4
FOREIGN_WORD = -3


def englishness(word: str, is_known: bool) -> int:
    """How much a word speaks for English, or below 0 against it. Capitals may be names, and say little."""
    folded = fold(word)
    if folded in _FOREIGN:
        return FOREIGN_WORD if word.islower() else -1
    if folded in _SHARED or any(map(str.isdigit, word)):
        return 0
    if folded in FUNCTION_WORDS:
        return 3
    if is_known:
        return 1
    if folded[:2] in ("l'", "d'", "j'", "c'", "n'", "s'") or folded.startswith("qu'"):
        return FOREIGN_WORD
    return -1 if word.islower() and "-" not in word and not folded.endswith("'s") else 0


def foreign_words(scores: Sequence[int], sentences: Sequence[range]) -> Iterator[int]:
    """The words of sentences that are not English, and words beside foreign ones in those that are."""
    is_mostly_english = sum(scores) >= (_CLEARLY_ENGLISH if FOREIGN_WORD in scores else 1)
    needed = 1 if is_mostly_english else _CLEARLY_ENGLISH
    for sentence in sentences:
        own = scores[sentence.start : sentence.stop]
        if sum(own) < needed:
            yield from sentence
        elif FOREIGN_WORD in own:
            for at in sentence:
                if scores[at] == FOREIGN_WORD:
                    yield from (at - 1, at + 1)
