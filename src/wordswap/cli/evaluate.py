"""`wordswap evaluate`."""

import gc
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from wordswap.cli import options
from wordswap.errors import InputError

if TYPE_CHECKING:
    from wordswap.evaluation.systems import Function, Scorable


def evaluate(
    benchmark: Annotated[str, typer.Argument(metavar="BENCHMARK", help="ls07, coinco, swords or tsar.")],
    split: Annotated[
        str | None, Option(metavar="NAME", help="Such as trial, dev or test. Default: the protocol's.")
    ] = None,
    protocol: Annotated[
        str, Option(metavar="NAME", help="standard, as most papers report, or paper, as ConCat's does.")
    ] = "standard",
    methods: Annotated[
        list[str] | None,
        Option("--method", metavar="NAME", help="best (the default), fast, concat or dropout. Repeatable."),
    ] = None,
    predictions: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A file in Swords' result format. Repeatable.")
    ] = None,
    callables: Annotated[
        list[str] | None,
        Option("--callable", metavar="MODULE:NAME", help="A function from an item to words. Repeatable."),
    ] = None,
    ranking: Annotated[
        bool, Option("--ranking", help="Order the benchmark's candidates; report GAP.")
    ] = False,
    limit: Annotated[int | None, Option(metavar="N", help="Score a seeded sample of N items.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The sample's seed.")] = 0,
    gold_pos: Annotated[bool, Option(help="Tell systems the benchmark's part of speech.")] = True,
    simpler: Annotated[
        bool | None, Option(help="Ask our methods for simpler words. Default: on tsar only.")
    ] = None,
    save_predictions: Annotated[
        Path | None, Option(metavar="FILE", help="Write the predictions; with several systems, a file each.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Let --save-predictions replace files.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
    layouts: Annotated[
        list[str] | None,
        Option("--layout", metavar="NAME", help="What concat reads, as for suggest. Repeatable."),
    ] = None,
    model: options.Model = None,
    device: options.Device = None,
    precision: options.Precision = None,
    threads: options.Threads = None,
) -> None:
    """Score systems on a benchmark, as its official scorer does.

    Several systems stand side by side (files, then callables, then methods), each tested against the first.

    \b
    Examples:
      wordswap evaluate ls07 --method concat --method best --limit 300
      wordswap evaluate swords --predictions mine.json --json
    """
    from wordswap.evaluation import report
    from wordswap.evaluation.result import run
    from wordswap.evaluation.systems import as_system
    from wordswap.evaluation.task import Task

    gc.set_threshold(100_000)  # Reading makes a million small objects, and none of them is garbage.
    task = Task.load(
        benchmark.lower(),
        split=split,
        protocol=protocol,
        ranking=ranking,
        limit=limit,
        seed=seed,
        gold_pos=gold_pos,
        simpler=simpler,
    )
    scorables: list[Scorable] = [*(predictions or ()), *map(_imported, callables or ())]
    if methods or layouts or model or not scorables:
        from wordswap.settings import resolve_settings

        for method, layout in _method_layouts(methods or [], layouts or []):
            scorables.append(resolve_settings(method, model, device, precision, threads, layout))
    systems = [as_system(scorable, task) for scorable in scorables]
    outputs = _outputs(save_predictions, [system.name for system in systems], overwrite)
    results = []
    for system, output in zip(systems, outputs, strict=True):
        results.append(run(system, task))
        if output:
            results[-1].predictions.write(output)
    typer.echo(json.dumps(report.as_json(results), indent=2) if as_json else report.as_text(results))


def _method_layouts(methods: list[str], layouts: list[str]) -> list[tuple[str | None, str | None]]:
    """Each method once, and concat once for each layout."""
    if layouts and "concat" not in methods:
        methods = [*methods, "concat"]
    pairs: list[tuple[str | None, str | None]] = []
    for method in methods:
        pairs += [(method, layout) for layout in layouts if method == "concat"] or [(method, None)]
    return pairs or [(None, None)]


def _imported(reference: str) -> "Function":
    from pkgutil import resolve_name

    sys.path.insert(0, os.curdir)  # As `python -m` would.
    try:
        function: Function = resolve_name(reference)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"Cannot import {reference} ({error}). Give it as module:function.") from error
    if not callable(function):
        raise InputError(f"{reference} is not callable. Give it as module:function.")
    return function


def _outputs(path: Path | None, names: list[str], overwrite: bool) -> list[Path | None]:
    """Where each system's predictions go: `out.json` for one, `out.NAME.json` for several."""
    if path is None:
        return [None] * len(names)
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: name a file in a folder that exists and is writable.")
    stem, dot, suffixes = path.name.partition(".")
    paths = [path] if len(names) == 1 else [path.with_name(f"{stem}.{name}{dot}{suffixes}") for name in names]
    if len(set(paths)) < len(paths):
        raise InputError("Two systems have the same name, so their predictions would share a file.")
    for output in paths:
        if output.exists() and not overwrite:
            raise InputError(f"{output} exists. Add --overwrite to replace it.")
    return [*paths]
