"""SemEval-2007 task 10 (McCarthy and Navigli)."""

import html
import re

from wordswap.evaluation.benchmarks.item import Item
from wordswap.evaluation.benchmarks.semeval_files import read_candidates, read_gold
from wordswap.evaluation.sources import fetch

_GOLD_FILES = {"trial": "ls07/gold.trial", "test": "ls07/gold"}
_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}

# The XML is malformed ("&#8211 ;"), so no XML parser reads it.
_LEXELT = re.compile(r'<lexelt item="([^"]+)">(.*?)</lexelt>', re.DOTALL)
_INSTANCE = re.compile(r'<instance id="(\d+)">\s*<context>(.*?)</context>', re.DOTALL)
_SPLIT_ENTITY = re.compile(r"(&#\d+) ;")
_SPACING = [
    (re.compile(r" ['’] s\b"), "'s"),
    (re.compile(r" (?=n['’]t\b|['’](?:s|re|m|ve|d|ll)\b)", re.IGNORECASE), ""),
    (re.compile(r" (?=[,.;:!?%)\]”]+(?!\w))"), ""),
    (re.compile(r"(?<=[(\[$“]) "), ""),
    (re.compile(r'" ?([^"]*?) ?("|$)'), r'"\1\2'),
]


def read(split: str) -> list[Item]:
    gold = read_gold(_GOLD_FILES[split])
    candidates = read_candidates("ls07/lst.gold.candidates")
    items = []
    for key, instances in _LEXELT.findall(fetch(f"ls07/lexsub_{split}.xml").read_text(encoding="utf-8")):
        lemma, *tags = key.split(".")  # Of two tags ("stand.n.v"), the last is the token's.
        for item_id, context in _INSTANCE.findall(instances):
            left, word, right = re.split("</?head>", _untokenised(context))
            items.append(
                Item(
                    id=item_id,
                    text=left + word + right,
                    start=len(left),
                    end=len(left) + len(word),
                    lemma=lemma,
                    pos=_POS[tags[-1]],
                    gold=gold.get(item_id, {}),
                    candidates=candidates[f"{lemma}.{tags[0]}"],
                )
            )
    return items


def _untokenised(context: str) -> str:
    """Undo the corpus's spacing ("do n't", " ,"), which a language model has seldom seen."""
    text = " ".join(html.unescape(_SPLIT_ENTITY.sub(r"\1;", context)).split())
    for pattern, replacement in _SPACING:
        text = pattern.sub(replacement, text)
    return text
