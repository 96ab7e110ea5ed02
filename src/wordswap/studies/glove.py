"""Word vectors in GloVe's text format."""

import re
import zipfile
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordswap.evaluation.sources import DataError, data_folder, download
from wordswap.files.source import Source

_URL = "https://downloads.cs.stanford.edu/nlp/data/glove.6B.zip"
_CHECKSUM = "sha256:617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb"
_MEMBER = "glove.6B.50d.txt"
_TOKEN = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class WordVectors:
    """Row 0 of `matrix` is padding."""

    name: str
    rows: dict[str, int]
    matrix: NDArray[np.float32]

    def ids(self, text: str) -> list[int]:
        """The rows of the text's words, in lower case. Words without a vector are left out."""
        return [self.rows[word] for word in _TOKEN.findall(text.lower()) if word in self.rows]

    def coverage(self, text: str) -> float:
        """The percentage of the text's words that have a vector."""
        return 100 * len(self.ids(text)) / max(1, len(_TOKEN.findall(text)))


def load_glove(path: Path | None = None) -> WordVectors:
    """The file given, which may be gzipped, or else GloVe 6B in 50 dimensions."""
    source = Source(path or _default_file())
    lines = (line for line in source.lines() if line.text.strip())
    first = next(lines, None)
    if first and re.fullmatch(r"\d+ \d+\s*", first.text):  # word2vec and fastText begin with their shape.
        first = next(lines, None)
    if first is None or (width := len(first.text.split()) - 1) < 1:
        raise source.error("this holds no word vectors. Each line must be a word and its numbers.")
    rows: dict[str, int] = {}
    vectors = [np.zeros(width, np.float32)]
    for line in chain([first], lines):
        word, *numbers = line.text.rstrip().rsplit(" ", width)
        try:
            vector = np.array(numbers, np.float32)
        except ValueError:
            vector = np.empty(0, np.float32)
        if len(vector) != width or not np.isfinite(vector).all():
            raise source.error(f"expected a word and {width} numbers, with spaces between.", line.number)
        rows.setdefault(word.lower(), len(vectors))
        vectors.append(vector)
    return WordVectors(Path(str(source)).name, rows, np.stack(vectors))


def _default_file() -> Path:
    if folder := data_folder():
        if found := sorted((folder / "glove").glob("glove.6B.50d*")):
            return found[0]
        raise DataError(
            f"{folder / 'glove' / _MEMBER} is missing. Put it there, or name a file with --glove."
        )
    archive = download(_URL, "glove/glove.6B.zip", _CHECKSUM)
    path = archive.with_name(_MEMBER)
    with zipfile.ZipFile(archive) as members:
        if not path.exists() or path.stat().st_size != members.getinfo(_MEMBER).file_size:
            members.extract(_MEMBER, path.parent)
    return path
