"""The conventions under which each benchmark is reported."""

from dataclasses import dataclass, replace
from functools import partial

from wordswap.errors import InputError
from wordswap.evaluation.metrics import Scorer
from wordswap.evaluation.metrics.gap import melamud_gap
from wordswap.evaluation.metrics.hits import precision_and_recall, top_three
from wordswap.evaluation.metrics.semeval import semeval
from wordswap.evaluation.metrics.swords import f_at_10, swords_gap, with_share
from wordswap.evaluation.metrics.tsar import tsar


@dataclass(frozen=True)
class Convention:
    """How one protocol treats one benchmark."""

    split: str
    """The split to use when none is named."""
    scorers: tuple[Scorer, ...]
    lemmas: bool
    """Whether our methods answer with lemmas, or with words as they would stand in the text."""
    lemmatise: bool = False
    """Whether inflected predictions are lemmatised first. Swords' scorer does that itself."""
    guesses: int = 10
    """How many substitutes our methods submit."""
    simpler: bool = False
    """Whether our methods are asked for simpler words."""
    cut: bool = False
    """Whether figures are cut at two decimals, as TSAR's script does."""


_STANDARD = (partial(semeval, best_guesses=1), precision_and_recall)
_PAPER = (partial(semeval, best_guesses=10), top_three)
_PAPER_SWORDS = tuple(
    partial(with_share, scorer=scorer, name=name, share=share)
    for name, share in (("swords1", 0.0), ("swords5", 0.5))
    for scorer in _PAPER
)

PROTOCOLS = {
    "standard": {
        "ls07": Convention("test", _STANDARD, lemmas=True, lemmatise=True),
        "coinco": Convention("test", _STANDARD, lemmas=True, lemmatise=True),
        "swords": Convention("test", (f_at_10,), lemmas=True, guesses=50),
        "tsar": Convention("test", (tsar,), lemmas=False, simpler=True, cut=True),
    },
    "paper": {
        "ls07": Convention("trial", _PAPER, lemmas=False),
        "coinco": Convention("all", _PAPER, lemmas=False),
        "swords": Convention("dev", _PAPER_SWORDS, lemmas=False),
    },
}
_RANKING: dict[str, Scorer] = {"ls07": melamud_gap, "coinco": melamud_gap, "swords": swords_gap}


def find_convention(benchmark: str, protocol: str = "standard", ranking: bool = False) -> Convention:
    """For `ranking`, the protocol chooses the default split and nothing else."""
    if protocol not in PROTOCOLS:
        raise InputError(f"Unknown protocol {protocol!r}. Choose from: {', '.join(PROTOCOLS)}.")
    conventions = PROTOCOLS[protocol]
    if benchmark not in conventions:
        raise InputError(
            f"The {protocol} protocol has no benchmark {benchmark!r}. Choose from: {', '.join(conventions)}."
        )
    if not ranking:
        return conventions[benchmark]
    if benchmark not in _RANKING:
        raise InputError(f"{benchmark} has no candidates to rank. These do: {', '.join(_RANKING)}.")
    return replace(conventions[benchmark], scorers=(_RANKING[benchmark],), lemmas=True, lemmatise=False)
