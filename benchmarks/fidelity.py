"""How well rewriting keeps a text's meaning and its names, and what a long text or file costs.

Needs the `studies` extra. Choose settings with `--split train`; report on `--split test`.
"""

import argparse
import csv
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from processes import run_command

from wordswap import Rewrite, Substituter
from wordswap.evaluation.sources import data_folder, fetch
from wordswap.text.words import count_words

RATES = (0.1, 0.25, 1.0)
SENTENCE_MODEL = "sentence-transformers/all-mpnet-base-v2"


def descriptions(split: str, limit: int) -> list[str]:
    """A fixed random sample of AG News descriptions. A smaller sample is the start of a larger one."""
    folder = data_folder()
    head = next(folder.glob(f"ag_news/{split}_head.csv"), None) if folder else None
    with (head or fetch(f"ag_news/{split}.csv")).open(encoding="utf-8", newline="") as file:
        texts = [description for _, _, description in csv.reader(file)]
    random.Random(0).shuffle(texts)
    return texts[:limit]


def rate_reached(rewrites: list[Rewrite]) -> float:
    return sum(len(r.edits) for r in rewrites) / sum(count_words(r.original) for r in rewrites)


def meaning(swap: Substituter, arguments: argparse.Namespace, options: dict) -> None:
    from sentence_transformers import SentenceTransformer

    texts = descriptions(arguments.split, arguments.limit or 1000)
    rows = list(swap.rewrite_at_rates(texts, arguments.rates, **options))
    distinct = list({*texts, *(rewrite.text for row in rows for rewrite in row)})
    vectors = SentenceTransformer(SENTENCE_MODEL, device="cpu").encode(distinct, normalize_embeddings=True)
    vector = dict(zip(distinct, vectors, strict=True))
    print(f"{len(texts):,} AG News {arguments.split} descriptions, cosine under {SENTENCE_MODEL}")
    for rate, *rewrites in zip(arguments.rates, *rows, strict=True):
        cosines = [float(vector[rewrite.original] @ vector[rewrite.text]) for rewrite in rewrites]
        print(
            f"  asked {rate:.2f}  reached {rate_reached(rewrites):.3f}  cosine {statistics.mean(cosines):.4f}"
        )


def proper_nouns(split: str) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """Each UD EWT sentence that has capitalised proper nouns, with their spans."""
    for block in fetch(f"ud_ewt/en_ewt-ud-{split}.conllu").read_text("utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        spans, end = [], 0
        for number, form, _, pos, *_ in (line.split("\t") for line in lines if not line.startswith("#")):
            if number.isdigit():
                start = text.index(form, end)
                end = start + len(form)
                if pos == "PROPN" and form[0].isupper():
                    spans.append((start, end))
        if spans:
            yield text, spans


def names(swap: Substituter, arguments: argparse.Namespace, options: dict) -> None:
    split = "test" if arguments.split == "test" else "dev"
    sentences = list(proper_nouns(split))[: arguments.limit]
    rewrites = swap.rewrite_many((text for text, _ in sentences), rate=1, **options)
    changed = [
        text[start:end]
        for (text, spans), rewrite in zip(sentences, rewrites, strict=True)
        for start, end in spans
        if any(edit.start < end and start < edit.end for edit in rewrite.edits)
    ]
    total = sum(len(spans) for _, spans in sentences)
    print(f"UD EWT {split} at rate 1: {len(changed)} of {total:,} capitalised proper nouns changed", end=" ")
    print(f"({len(changed) / total:.2%}): {' '.join(changed)}")


def length(swap: Substituter, arguments: argparse.Namespace, options: dict) -> None:
    texts, words = [], 0
    for text in descriptions(arguments.split, arguments.limit or 7600):
        if words < 100_000:
            texts.append(text)
            words += count_words(text)
    list(swap.rewrite_many(texts[:100], **options))
    for label, batch in ((f"{len(texts):,} texts", texts), ("one text", ["\n\n".join(texts)])):
        started = time.perf_counter()
        rewrites = list(swap.rewrite_many(batch, **options))
        cost_ms = 1000 * (time.perf_counter() - started) / words
        print(f"{words:,} words as {label}: {cost_ms:.3f} ms a word, rate {rate_reached(rewrites):.3f}")


def memory(swap: Substituter, arguments: argparse.Namespace, options: dict) -> None:
    """On training rows, of which there are enough. It comes first, while this process is small."""
    with tempfile.TemporaryDirectory() as folder:
        for count in (1000, arguments.limit or 10_000):
            path = Path(folder, f"{count}.csv")
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([text] for text in ["text", *descriptions("train", count)])
            cost = run_command("rewrite", path, "--column", "text", "--method", swap.settings.method)
            print(f"{count:,} rows: {cost.seconds:.0f} s, peak {cost.peak_mb:.0f} MB")


def main() -> None:
    figures = {figure.__name__: figure for figure in (memory, meaning, names, length)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", choices=figures, action="append", help="a figure to measure; by default, all"
    )
    parser.add_argument("--split", choices=("train", "test"), default="test", help="train uses UD EWT dev")
    parser.add_argument("--limit", type=int, help="the most texts to use for each figure")
    parser.add_argument("--method")
    parser.add_argument("--rates", type=float, nargs="+", default=RATES)
    parser.add_argument("--min-score", type=float)
    parser.add_argument("--temperature", type=float)
    arguments = parser.parse_args()
    options = {
        name: value
        for name in ("min_score", "temperature")
        if (value := getattr(arguments, name)) is not None
    }
    swap = Substituter.load(arguments.method)
    print(swap, options)
    for name in arguments.only or figures:
        figures[name](swap, arguments, options)


if __name__ == "__main__":
    main()
