"""The English track of TSAR-2022, on lexical simplification."""

import re
from collections import Counter

from wordswap.evaluation.benchmarks.item import Item
from wordswap.evaluation.sources import fetch


def read(split: str) -> list[Item]:
    """An item's id is its line number, from 1."""
    lines = fetch(f"tsar2022/tsar2022_en_{split}_gold.tsv").read_text(encoding="utf-8").strip().split("\n")
    items = []
    for number, line in enumerate(lines, 1):
        text, word, *answers = (cell.strip() for cell in line.strip().split("\t"))
        start, end = next(re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text)).span()
        gold = Counter(answer for answer in answers if answer != word)
        items.append(Item(str(number), text, start, end, lemma=word, pos=None, gold=dict(gold.most_common())))
    return items
