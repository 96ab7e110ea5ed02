"""Write any text format back in the encoding and line endings that it came in."""

import codecs
from typing import IO

from wordswap.files.layout import Layout
from wordswap.files.rows import Rewritten, TextRow
from wordswap.files.source import Source


def write(source: Source, layout: Layout, rewritten: Rewritten[TextRow], sink: IO[bytes]) -> None:
    writer = codecs.getwriter(source.encoding)(sink)
    newline = "\n"
    for row, variants in rewritten:
        newline = row.ending or newline
        writer.write(row.separator(newline).join(map(row.render, variants)) + row.ending)
