"""CoInCo (Kremer et al. 2014), with Melamud's split, gold and candidates."""

import gzip
import re
from collections.abc import Iterator
from xml.etree import ElementTree

from wordswap.evaluation.benchmarks import swords
from wordswap.evaluation.benchmarks.item import Item
from wordswap.evaluation.benchmarks.semeval_files import read_candidates, read_gold, read_lines
from wordswap.evaluation.sources import fetch

_PARTS = {"train": ["dev"], "dev": ["dev"], "test": ["test"], "all": ["dev", "test"]}
_POS = {"N": "NOUN", "V": "VERB", "J": "ADJ", "R": "ADV"}
_SUBSTITUTE = re.compile(rb"<subst [^>]*>\s*")


def read(split: str) -> list[Item]:
    """`train` is `dev` without the targets that Swords test shares."""
    keys = {}
    for part in _PARTS[split]:
        for line in read_lines(f"coinco/coinco_{part}.no_problematic.preprocessed"):
            key, token_id, _ = line.split("\t", 2)
            keys[token_id] = key
    if split == "train":
        for token_id in swords.coinco_ids("test"):
            keys.pop(token_id, None)
    gold = read_gold("coinco/coinco_all.no_problematic.gold")
    candidates = read_candidates("coinco/coinco.no_problematic.candidates")
    # Melamud's sentences are lower-cased, so the text comes from the XML. Its gold would double the parse.
    xml = _SUBSTITUTE.sub(b"", gzip.decompress(fetch("coinco/coinco_patched.xml.gz").read_bytes()))
    items = []
    for sentence in ElementTree.fromstring(xml):
        before, text, after = (
            sentence.findtext(name, "").strip() for name in ("precontext", "targetsentence", "postcontext")
        )
        for token_id, start, end in _token_spans(sentence, text):
            if token_id in keys:
                lemma, _, tag = keys[token_id].rpartition(".")
                items.append(
                    Item(
                        id=token_id,
                        text=text,
                        start=start,
                        end=end,
                        lemma=lemma,
                        pos=_POS[tag],
                        gold=gold[token_id],
                        candidates=candidates.get(keys[token_id], (".",)),  # One lemma is a full stop.
                        before=before,
                        after=after,
                        document=sentence.attrib["MASCfile"],
                    )
                )
    return items


def _token_spans(sentence: ElementTree.Element, text: str) -> Iterator[tuple[str, int, int]]:
    """The XML gives no offsets, so each token is sought after the one before it."""
    end = 0
    for token in sentence.iter("token"):
        word = token.attrib["wordform"]
        if (start := text.find(word, end)) >= 0:
            end = start + len(word)
            yield token.attrib["id"], start, end
