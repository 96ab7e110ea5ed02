"""Draw a questionnaire from CoInCo."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping

from wordswap.errors import InputError
from wordswap.evaluation.benchmarks import Item
from wordswap.substituter import Substituter
from wordswap.text.words import WORD
from wordswap.web.survey.questions import GOLD, TASKS, Option, Question, Questionnaire

# Headings and fragments give too little to judge by, and very long sentences tire respondents.
SENTENCE_WORDS = range(6, 51)
_LEMMAS_CONSIDERED = 10
# The gold has a few placeholders and remarks, such as "@card@".
_PLAIN_WORDS = re.compile(r"[^\W_][\w' -]*")


def draw_questionnaire(
    items: Iterable[Item],
    substituters: Mapping[str, Substituter],
    inflector: Substituter,
    questions_per_task: int = 15,
    seed: int = 0,
    synthetic: bool = False,
) -> Questionnaire:
    """`substituters` are the sources beside the gold, by name. `inflector` gives all words their form."""
    generator = random.Random(seed)
    targets = _one_per_sentence(items, generator)
    questions: list[Question] = []
    for task, (words_per_option, _) in TASKS.items():
        for _ in range(questions_per_task):
            for item in targets:
                if options := _options(item, substituters, inflector, words_per_option):
                    break
            else:
                raise InputError(
                    f"There are too few usable sentences for {questions_per_task} questions a task."
                )
            generator.shuffle(options)
            before, after = item.text[: item.start], item.text[item.end :]
            questions.append(Question(task, item.id, before, item.word, after, tuple(options)))
    return Questionnaire((GOLD, *substituters), seed, tuple(questions), synthetic)


def _one_per_sentence(items: Iterable[Item], generator: random.Random) -> Iterator[Item]:
    """In random order. A sentence shown twice would give away the word that it masks."""
    seen = set()
    for item in sorted(items, key=lambda _: generator.random()):
        # Some of CoInCo's targets are half of a contraction or a compound.
        words = [word.span() for word in WORD.finditer(item.text)]
        if item.text not in seen and len(words) in SENTENCE_WORDS and (item.start, item.end) in words:
            seen.add(item.text)
            yield item


def _options(
    item: Item, substituters: Mapping[str, Substituter], inflector: Substituter, size: int
) -> list[Option]:
    """Empty if a source has too few words, or if all agree, which leaves nothing to choose."""
    lemmas = {GOLD: [lemma for lemma in item.gold if _PLAIN_WORDS.fullmatch(lemma)][:_LEMMAS_CONSIDERED]}
    if len(lemmas[GOLD]) < size:
        return []
    # CoInCo's part of speech is not passed on: it is automatic, and a wrong one leaves words uninflected.
    span = (item.start, item.end)
    for name, swap in substituters.items():
        lemmas[name] = [found.lemma for found in swap.suggest(item.text, span, _LEMMAS_CONSIDERED)]
    # The gold is lemmas and a method's words are not, so their forms would tell them apart.
    every_lemma = sorted({lemma for source in lemmas.values() for lemma in source})
    forms = {ranked.lemma: ranked.text for ranked in inflector.rank(item.text, span, every_lemma)}

    sources: dict[tuple[str, ...], list[str]] = {}
    for name, source_lemmas in lemmas.items():
        distinct = dict.fromkeys(forms[lemma] for lemma in source_lemmas)
        words = [word for word in distinct if word.casefold() != item.word.casefold()][:size]
        if len(words) < size:
            return []
        sources.setdefault(tuple(sorted(words, key=str.casefold)), []).append(name)
    return [Option(words, tuple(names)) for words, names in sources.items()] if len(sources) > 1 else []
