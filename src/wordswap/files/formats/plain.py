"""Plain text: a text on each line, or one document."""

import re
from collections.abc import Iterator

from wordswap.files.layout import Layout
from wordswap.files.rows import Cell, TextRow, Variant, Verbatim
from wordswap.files.source import MAX_ROW_CHARACTERS, Source

_CODE_FENCE = re.compile(r"\s*```+\s*[\w+#.-]*\s*")


class _PlainRow(TextRow):
    def render(self, variant: Variant) -> str:
        return variant.rewrites[0].text


def read_lines(source: Source, layout: Layout) -> Iterator[TextRow]:
    in_code = False  # A line alone does not show that it lies between fences.
    for number, text, ending in source.lines():
        is_fence = _CODE_FENCE.fullmatch(text) is not None
        if number == 0 or is_fence or not text.strip():
            yield Verbatim(number, text, ending)
        else:
            yield _PlainRow(number, [Cell("text", text, [(0, len(text))] if in_code else ())], text, ending)
        in_code ^= is_fence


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
