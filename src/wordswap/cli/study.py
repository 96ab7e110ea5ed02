"""`wordswap study`: the paper's experiments beyond benchmark scores, and a report of them."""

import shlex
import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordswap.cli.options import Device, Layout, Method, Model, Precision, Threads
from wordswap.errors import InputError, needs_extra

if TYPE_CHECKING:
    from wordswap.settings import Settings
    from wordswap.studies.corpora import Corpus
    from wordswap.studies.outcome import Outcome

study = typer.Typer(
    help="Run the paper's other experiments on any method.\n\n"
    "Each study prints its tables, saves them as JSON and resumes where it stopped.",
    rich_markup_mode=None,
)

_RESULTS = Path("wordswap-results")
_PAPER_ROWS = 10_000
_needs_studies = partial(needs_extra, "studies", "This study")

Results = Annotated[Path, typer.Option("--results", metavar="FOLDER", help="Where the results are kept.")]
Seed = Annotated[int, typer.Option("--seed", metavar="N", min=0, max=2**32, help="Of samples and trainings.")]
Rows = Annotated[int, typer.Option("--limit", metavar="N", min=1, help="How many rows to sample.")]
Items = Annotated[
    int | None,
    typer.Option("--limit", metavar="N", min=1, help="How many targets of each to sample. Default: all."),
]
Runs = Annotated[int, typer.Option("--runs", metavar="N", min=2, max=100, help="Trainings for each figure.")]
Data = Annotated[
    Path | None, typer.Option("--data", metavar="FILE", help="Your own CSV or TSV, in place of AG News.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="NAME", help="A text column of --data; repeat for more. Default: text."),
]
Label = Annotated[
    str | None, typer.Option("--label", metavar="NAME", help="The class column of --data. Default: label.")
]
Encoding = Annotated[str, typer.Option("--encoding", metavar="NAME", help="The encoding of --data.")]
Glove = Annotated[
    Path | None,
    typer.Option(
        "--glove", metavar="FILE", help="Word vectors as text. Default: GloVe 6B 50d (862 MB to fetch)."
    ),
]
TrainDevice = Annotated[
    str, typer.Option("--train-device", metavar="NAME", help="Where the classifier trains: cpu, cuda or mps.")
]
Protect = Annotated[
    list[str] | None,
    typer.Option(
        "--protect", metavar="CLASSES", help="Words to keep in rows, such as function_words. Default: none."
    ),
]
Datasets = Annotated[
    list[str] | None,
    typer.Option(
        "--dataset", metavar="NAME", help="Only this one, such as coinco or ls07:trial; repeat for more."
    ),
]
Bfloat16 = Annotated[
    bool,
    typer.Option(
        "--bfloat16", help="Judge in bfloat16: faster on processors that have it, slower on others."
    ),
]


@study.command()
def downstream(
    context: typer.Context,
    limit: Rows = _PAPER_ROWS,
    runs: Runs = 5,
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Test each run on another tenth; --runs 10 tests every row.")
    ] = False,
    protect: Protect = None,
    data: Data = None,
    columns: Columns = None,
    label: Label = None,
    encoding: Encoding = "utf-8",
    glove: Glove = None,
    train_device: TrainDevice = "cpu",
    seed: Seed = 0,
    results: Results = _RESULTS,
    method: Method = None,
    model: Model = None,
    device: Device = None,
    precision: Precision = None,
    threads: Threads = None,
    layout: Layout = None,
) -> None:
    """Train a classifier on text with 25 to 100% of its words replaced."""
    corpus = _corpus(data, columns, label, encoding).sample(limit, seed)
    with _needs_studies():
        from wordswap.studies.classifier import Trainer
        from wordswap.studies.downstream import downstream
        from wordswap.studies.glove import load_glove
    settings, trainer = _settings(context), Trainer(load_glove(glove), train_device)
    _finish([downstream(settings, corpus, trainer, runs, rotate, seed, _classes(protect))], results)


@study.command()
def augmentation(
    context: typer.Context,
    limit: Rows = _PAPER_ROWS,
    sizes: Annotated[
        list[int] | None,
        typer.Option(
            "--size", metavar="N", min=2, help="Training rows; repeat for more. Default: 100, 500, 2000."
        ),
    ] = None,
    n: Annotated[int, typer.Option("-n", metavar="N", min=1, max=100, help="Variants of each row.")] = 4,
    rate: Annotated[
        float, typer.Option(metavar="SHARE", min=0, max=1, help="Of the words to replace.")
    ] = 0.1,
    runs: Runs = 10,
    data: Data = None,
    columns: Columns = None,
    label: Label = None,
    encoding: Encoding = "utf-8",
    glove: Glove = None,
    train_device: TrainDevice = "cpu",
    seed: Seed = 0,
    results: Results = _RESULTS,
    method: Method = None,
    model: Model = None,
    device: Device = None,
    precision: Precision = None,
    threads: Threads = None,
    layout: Layout = None,
) -> None:
    """See whether variants of a small training set raise accuracy."""
    corpus = _corpus(data, columns, label, encoding).sample(limit, seed)
    with _needs_studies():
        from wordswap.studies.augmentation import augmentation
        from wordswap.studies.classifier import Trainer
        from wordswap.studies.glove import load_glove
    settings, trainer = _settings(context), Trainer(load_glove(glove), train_device)
    _finish([augmentation(settings, corpus, trainer, sizes, n, rate, runs, seed)], results)


@study.command()
def similarity(
    context: typer.Context,
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="How many to sample. Default: all targets, and 10,000 rows."),
    ] = None,
    datasets: Datasets = None,
    protect: Protect = None,
    bfloat16: Bfloat16 = False,
    seed: Seed = 0,
    results: Results = _RESULTS,
    method: Method = None,
    model: Model = None,
    device: Device = None,
    precision: Precision = None,
    threads: Threads = None,
    layout: Layout = None,
) -> None:
    """Measure the cosine to the original, on coinco and ag_news."""
    with _needs_studies():
        from wordswap.studies.corpora import AG_NEWS, load_ag_news
        from wordswap.studies.judges import Judges
        from wordswap.studies.similarity import similarity_at_rates, similarity_to_gold
        from wordswap.studies.targets import open_benchmark
    settings, judges = _settings(context), Judges(bfloat16)
    _finish(
        (
            similarity_at_rates(
                settings, load_ag_news().sample(limit or _PAPER_ROWS, seed), judges, seed, _classes(protect)
            )
            if name == AG_NEWS
            else similarity_to_gold(
                settings, open_benchmark(name, settings).sample(limit, seed), judges, seed
            )
            for name in datasets or ("coinco", AG_NEWS)
        ),
        results,
    )


@study.command()
def perplexity(
    context: typer.Context,
    limit: Items = None,
    datasets: Datasets = None,
    bfloat16: Bfloat16 = False,
    seed: Seed = 0,
    results: Results = _RESULTS,
    method: Method = None,
    model: Model = None,
    device: Device = None,
    precision: Precision = None,
    threads: Threads = None,
    layout: Layout = None,
) -> None:
    """Measure GPT-2's perplexity on ls07:trial, coinco and swords:dev."""
    with _needs_studies():
        from wordswap.studies.judges import Judges
        from wordswap.studies.perplexity import PAPER_SPLITS, perplexity
        from wordswap.studies.targets import open_benchmark
    settings = _settings(context)
    samples = [open_benchmark(name, settings).sample(limit, seed) for name in datasets or PAPER_SPLITS]
    _finish((perplexity(settings, sample, Judges(bfloat16), seed) for sample in samples), results)


@study.command()
def audit(
    context: typer.Context,
    limit: Items = None,
    datasets: Datasets = None,
    seed: Seed = 0,
    results: Results = _RESULTS,
    method: Method = None,
    model: Model = None,
    device: Device = None,
    precision: Precision = None,
    threads: Threads = None,
    layout: Layout = None,
) -> None:
    """Find faulty items in ls07, coinco and swords, and score without them."""
    with _needs_studies():
        from wordswap.studies.audit import audit
        from wordswap.studies.targets import BENCHMARKS, open_benchmark
    settings = _settings(context)
    benchmarks = [open_benchmark(name, settings) for name in datasets or BENCHMARKS]
    _finish((audit(settings, benchmark, limit, seed) for benchmark in benchmarks), results)


@study.command()
def report(
    results: Results = _RESULTS,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: report.html among the results."),
    ] = None,
    plots: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Also save each plot as SVG.")] = None,
) -> None:
    """Put every saved result on one HTML page, beside the paper's figures."""
    page = output or results / "report.html"
    if page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a web page, so its name must end in .html, unlike {page}.")
    with needs_extra("studies", "The report"):
        from wordswap.studies.report import write_report
    write_report(results, page, plots)
    typer.echo(page)


def _settings(context: typer.Context) -> "Settings":
    """Also makes the results' folder, so that a long run does not end with nowhere to save."""
    from wordswap.settings import resolve_settings

    names = ("method", "model", "device", "precision", "threads", "layout")
    settings = resolve_settings(**{name: context.params[name] for name in names})
    Path(context.params["results"]).mkdir(parents=True, exist_ok=True)
    return settings


def _classes(protect: list[str] | None) -> list[str]:
    return [name for name in ",".join(protect or ()).split(",") if name not in ("", "none")]


def _corpus(data: Path | None, columns: list[str] | None, label: str | None, encoding: str) -> "Corpus":
    from wordswap.studies.corpora import load_ag_news, read_corpus

    if data:
        return read_corpus(data, columns or ["text"], label or "label", encoding)
    if columns or label:
        raise InputError("--column and --label describe your own file. Name it with --data.")
    return load_ag_news()


def _finish(outcomes: Iterable["Outcome"], folder: Path) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from wordswap.studies.tables import LISTINGS, cells, describe_setup, merged_tables

    console = Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 200)
    for outcome in outcomes:
        path = replace(outcome, command=shlex.join(["wordswap", *sys.argv[1:]])).save(folder)
        console.print(f"{outcome.study} on {outcome.dataset}: {describe_setup(outcome.setup)}")
        for name, rows in merged_tables([outcome]).items():
            if name not in LISTINGS:
                headings, is_figure, texts = cells(rows)
                columns = [
                    Column(text, justify="right" if right else "left", overflow="fold")
                    for text, right in zip(headings, is_figure, strict=True)
                ]
                table = Table(*columns, box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
                for row in texts:
                    table.add_row(*row)
                console.print(table)
        typer.echo(f"Saved {path}", err=True)
