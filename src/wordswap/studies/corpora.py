"""Labelled texts to classify: AG News, or a user's own table."""

import csv
import html
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import tee
from pathlib import Path

from wordswap.errors import InputError
from wordswap.evaluation.sources import data_folder, fetch
from wordswap.files.formats import format_by_extension
from wordswap.files.formats.delimited import check_record
from wordswap.files.formats.dialect import find_table
from wordswap.files.formats.records import split_records
from wordswap.files.layout import Layout, fold_name
from wordswap.files.source import Source
from wordswap.studies.store import digest

AG_NEWS = "ag_news"

_PARAGRAPH = "\n\n"
# AG News lost the "&" of many entities, and gained a space in its place.
_BROKEN_ENTITY = re.compile(r" ?(?<!&)(#\d+;)| ((?:quot|amp|lt|gt|nbsp|hellip|[lr][sd]quo|[mn]dash);)")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


@dataclass(frozen=True)
class Corpus:
    """`labels` count from 0."""

    name: str
    texts: Sequence[str]
    labels: Sequence[int]

    def sample(self, size: int | None, seed: int) -> "Corpus":
        """Rows in a seeded order; None is all. A smaller sample is the beginning of a larger one."""
        draw = random.Random(seed).random
        rows = sorted(range(len(self.texts)), key=lambda _: draw())[:size]
        return replace(self, texts=[self.texts[i] for i in rows], labels=[self.labels[i] for i in rows])

    def describe(self) -> dict[str, object]:
        return {
            "rows": len(self.texts),
            "classes": len(set(self.labels)),
            "checksum": digest([self.texts, self.labels])[:8],
        }


def load_ag_news() -> Corpus:
    """Title and description of each training row. WORDSWAP_DATA may hold only the first rows."""
    path, folder = None, data_folder()
    if folder and not (folder / "ag_news/train.csv").exists():
        path = next(folder.glob("ag_news/train_head.csv"), None)
    with (path or fetch("ag_news/train.csv")).open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    texts = [_repaired(title) + _PARAGRAPH + _repaired(description) for _, title, description in rows]
    return Corpus(AG_NEWS, texts, [int(label) - 1 for label, _, _ in rows])


def _repaired(text: str) -> str:
    text = _BROKEN_ENTITY.sub(r"&\1\2", text.replace("\\$", "$").replace("\\", " "))
    return " ".join(_TAG.sub(" ", html.unescape(text)).split())


def read_corpus(
    path: Path, columns: Sequence[str] = ("text",), label: str = "label", encoding: str = "utf-8"
) -> Corpus:
    """A CSV or TSV file with a header. Case, outer spaces and a final stop do not tell labels apart."""
    source = Source(path, encoding)
    if fold_name(label) in map(fold_name, columns):
        raise InputError(f"The column {label!r} cannot be both a text and the label.")
    layout = Layout(columns=(*columns, label), header=True, encoding=encoding)
    lines = source.lines()
    next(lines)  # The byte-order mark.
    lines, ahead = tee(lines)
    usual_delimiter = "\t" if format_by_extension(path) == "tsv" else ","
    table = find_table(ahead, usual_delimiter, layout, source)
    if table is None:
        raise source.error("there are no rows.")
    places = {fold_name(name): place for place, name in table.columns.items()}
    if (label_place := places.pop(fold_name(label), None)) is None:
        raise source.error("give the label's column by its name in the header.")
    texts, labels = [], []
    for record in split_records(lines, table.delimiter):
        if record.line > table.first_line and not record.is_blank:
            check_record(record, table, source)
            cells = [value.strip() for value in record.values] + [""] * table.width
            if not cells[label_place]:
                raise source.error(f"this row has no {label!r}. Label it or remove it.", record.line)
            texts.append(_PARAGRAPH.join(cells[place] for place in places.values() if cells[place]))
            labels.append(fold_name(cells[label_place]).removesuffix("."))
    if not any(texts):
        raise source.error(f"no row has text under {' or '.join(map(repr, columns))}.")
    classes = sorted(set(labels))
    if not 2 <= len(classes) <= len(labels) // 2:
        raise source.error(
            f"{label!r} has {len(classes):,} different values in {len(labels):,} rows. "
            "Name with --label a column of two or more classes, each with several rows."
        )
    numbers = {name: number for number, name in enumerate(classes)}
    return Corpus(path.name, texts, [numbers[name] for name in labels])
