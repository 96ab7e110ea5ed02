"""`wordswap rewrite`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wordswap.cli import options
from wordswap.errors import InputError


def _option(names: str, metavar: str | None, text: str) -> Any:
    return typer.Option(*names.split(), metavar=metavar, help=text, show_default=False)


Texts = list[str] | None


def rewrite(
    path: Annotated[
        Path | None,
        typer.Argument(metavar="INPUT", help="A file or a folder. Default: standard input."),
    ] = None,
    output: Annotated[
        Path | None, _option("-o --output", "PATH", "Where to write. Default: standard output.")
    ] = None,
    column: Annotated[
        Texts,
        _option(
            "-c --column", "NAME", "A column to rewrite; by number from 1 if there is no header. Repeatable."
        ),
    ] = None,
    rate: Annotated[float, _option("--rate", "R", "The share of all words to replace. Default: 0.1.")] = 0.1,
    seed: Annotated[int, _option("--seed", "N", "The same seed gives the same output. Default: 0.")] = 0,
    n: Annotated[int | None, _option("-n --variants", "N", "Write up to N variants of each row.")] = None,
    keep_original: Annotated[
        bool, _option("--keep-original", None, "Also write each row as it was, as variant 0.")
    ] = False,
    keep: Annotated[Texts, _option("--keep", "PHRASE", "Never change this phrase. Repeatable.")] = None,
    keep_pattern: Annotated[
        Texts, _option("--keep-pattern", "REGEX", "Never change what this matches. Repeatable.")
    ] = None,
    spans: Annotated[
        Texts,
        _option("--spans", "FIELD[=COLUMN]", "Keep the spans in this JSON field, and update their offsets."),
    ] = None,
    protect: Annotated[
        Texts,
        _option("--protect", "CLASSES", "The classes to keep, such as names,numbers; or none. Default: all."),
    ] = None,
    min_score: Annotated[
        float | None, _option("--min-score", "S", "The score that an edit needs. Default: the method's.")
    ] = None,
    temperature: Annotated[
        float | None, _option("--temperature", "T", "How freely to choose substitutes; 0 takes the best.")
    ] = None,
    simpler: Annotated[bool, _option("--simpler", None, "Prefer simpler words.")] = False,
    allow_offensive: Annotated[bool, _option("--allow-offensive", None, "Allow vulgar words.")] = False,
    edits: Annotated[
        Path | None, _option("--edits", "FILE", "Log every change: .csv, .tsv, or else JSON Lines.")
    ] = None,
    overwrite: Annotated[bool, _option("--overwrite", None, "Replace an output that exists.")] = False,
    restart: Annotated[bool, _option("--restart", None, "Start again instead of resuming.")] = False,
    file_format: Annotated[
        str | None,
        _option("--format", "NAME", "text, document, csv, tsv, jsonl, conll or parquet. Default: by name."),
    ] = None,
    encoding: Annotated[str, _option("--encoding", "NAME", "Of input and output. Default: utf-8.")] = "utf-8",
    delimiter: Annotated[
        str | None, _option("--delimiter", "MARK", "Such as ';' or tab. Default: found from the file.")
    ] = None,
    header: Annotated[
        bool | None,
        _option("--header/--no-header", None, "Default: a header, unless the columns are numbers."),
    ] = None,
    variant_column: Annotated[
        str, _option("--variant-column", "NAME", "The column that numbers variants. Default: variant.")
    ] = "variant",
    ray: Annotated[
        str | None, _option("--ray", "ADDRESS", "Run on this Ray cluster, or on a new one with 'local'.")
    ] = None,
    quiet: Annotated[bool, _option("-q --quiet", None, "Show no progress and no summary.")] = False,
    method: options.Method = None,
    model: options.Model = None,
    device: options.Device = None,
    precision: options.Precision = None,
    threads: options.Threads = None,
    layout: options.Layout = None,
) -> None:
    """Replace a share of the words in a text or a dataset, and change nothing else.

    \b
    Examples:
      echo "The plan was a huge success." | wordswap rewrite --rate 0.3
      wordswap rewrite in.csv -o out.csv --column text -n 3 --keep-original
      wordswap rewrite ner.jsonl.gz -o out.jsonl.gz --spans entities
    """
    from wordswap.cli import rewrite_display
    from wordswap.files.job import Job, run
    from wordswap.files.layout import Layout
    from wordswap.rewriting.options import RewriteOptions
    from wordswap.settings import resolve_settings

    if path is None and sys.stdin.isatty():
        raise InputError('Name a file, or pipe a text in: echo "Some text." | wordswap rewrite')
    path, output = (None if given == Path("-") else given for given in (path, output))
    chosen: dict[str, Any] = {} if temperature is None else {"temperature": temperature}
    if protect:
        chosen["protect"] = [name for name in ",".join(protect).split(",") if name not in ("", "none")]
    job = Job(
        path,
        output,
        Layout(
            format=file_format and file_format.lower(),
            columns=tuple(column or ()),
            spans=tuple(spans or ()),
            header=header,
            delimiter="\t" if delimiter in ("tab", r"\t") else delimiter,
            encoding=encoding,
            n=n,
            keep_original=keep_original,
            variant_column=variant_column,
        ),
        RewriteOptions(
            rate=rate,
            seed=seed,
            keep=keep or (),
            keep_patterns=keep_pattern or (),
            min_score=min_score,
            simpler=simpler,
            allow_offensive=allow_offensive,
            **chosen,
        ),
        resolve_settings(method, model, device, precision, threads, layout),
        edits=edits,
        overwrite=overwrite,
        restart=restart,
        ray=ray,
        mark=None if output else rewrite_display.highlighter(),
    )
    with rewrite_display.reporting(job, quiet) as summary:
        run(job, summary)
