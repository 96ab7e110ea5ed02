"""Plain text: a text on each line, or one document."""

import re
from collections.abc import Iterator
from itertools import chain
from statistics import fmean

from wordswap.files.layout import Layout
from wordswap.files.rows import Cell, TextRow, Variant, Verbatim
from wordswap.files.source import MAX_ROW_CHARACTERS, Line, Source, take_sample

_CODE_FENCE = re.compile(r"\s*```+\s*[\w+#.-]*\s*")
# How the first line and most others look in a dataset. Read as plain text, its labels would be rewritten too.
_DATASET_LINES = {
    "jsonl": (r'\s*\{\s*".*\}\s*', r"\s*\{"),
    "conll": (r".*", r"\S+(?:[ \t]\S+){0,8}[ \t](?:O|[BI]-\S+)\s*$"),
    "tsv": (r"[^\t]+\t.*", r"[^\t]+\t"),
    "csv": (r'"?\w+"?(?:[,;]"?\w+"?)+', r".*[,;]"),
}


class _PlainRow(TextRow):
    def render(self, variant: Variant) -> str:
        return variant.rewrites[0].text


def read_lines(source: Source, layout: Layout) -> Iterator[TextRow]:
    lines = source.lines()
    sample = take_sample(lines)
    if layout.format is None and (name := _dataset_format(sample)):
        raise source.error(
            f"this looks like {name}. Add --format {name}, or --format text if it is plain text."
        )
    in_code = False  # A line alone does not show that it lies between fences.
    for number, text, ending in chain(sample, lines):
        is_fence = _CODE_FENCE.fullmatch(text) is not None
        if number == 0 or is_fence or not text.strip():
            yield Verbatim(number, text, ending)
        else:
            yield _PlainRow(number, [Cell("text", text, [(0, len(text))] if in_code else ())], text, ending)
        in_code ^= is_fence


def _dataset_format(sample: list[Line]) -> str | None:
    texts = [line.text for line in sample if line.text.strip()]
    for name, (first, usual) in _DATASET_LINES.items():
        is_enough = len(texts) >= (1 if name == "jsonl" else 2)
        if (
            is_enough
            and re.fullmatch(first, texts[0])
            and fmean(bool(re.match(usual, t)) for t in texts) >= 0.8
        ):
            return name
    return None


def read_document(source: Source, layout: Layout) -> Iterator[TextRow]:
    lines = source.lines()
    yield Verbatim(*next(lines))
    parts, size = [], 0
    for line in lines:
        parts += [line.text, line.ending]
        size += len(line.text) + len(line.ending)
        if size > MAX_ROW_CHARACTERS:
            raise source.error("this is too long for one document. Use --format text to go line by line.")
    if parts:
        text = "".join(parts[:-1])
        yield _PlainRow(1, [Cell("text", text)], text, parts[-1])
