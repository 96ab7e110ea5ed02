"""What `wordswap rewrite` shows: highlighted changes, a progress bar and a closing summary."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from wordswap.files.job import Job
from wordswap.files.summary import Summary


def highlighter() -> Callable[[str], str] | None:
    """What marks a new word, if standard output is a terminal that can show it."""
    if not sys.stdout.isatty():
        return None
    from rich.console import Console
    from rich.style import Style

    console = Console()
    if console.color_system is None or console.legacy_windows:
        return None
    return Style(bold=True, underline=True, color=None if console.no_color else "green").render


@contextmanager
def reporting(job: Job, quiet: bool) -> Iterator[Summary]:
    """A summary for the block to fill in, shown as it grows and printed at the end."""
    summary, started = Summary(), time.perf_counter()
    shows_bar = not quiet and sys.stderr.isatty() and (job.output or not sys.stdout.isatty())
    with _progress_bar(summary) if shows_bar else nullcontext():
        yield summary
    if not quiet:
        print(_describe(summary, job, time.perf_counter() - started), file=sys.stderr)


def _progress_bar(summary: Summary) -> Any:
    from rich import progress
    from rich.console import Console

    class Bar(progress.Progress):
        def get_renderables(self) -> Any:
            for task in self.task_ids:
                self.update(task, total=summary.total_rows, completed=summary.rows)
            return super().get_renderables()

    bar = Bar(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "rows",
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        refresh_per_second=4,
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=None)
    return bar


def _describe(summary: Summary, job: Job, seconds: float) -> str:
    resumed = f" ({summary.resumed_rows:,} resumed)" if summary.resumed_rows else ""
    text = (
        f"{_count(summary.rows, 'row')} in{resumed}, {summary.rows_written:,} out. "
        f"Rate asked {job.options.rate:g}, reached {summary.rate:.3f} ({_count(summary.edits, 'edit')}). "
        f"{seconds:,.1f} s, {summary.fresh_words / seconds:,.0f} words/s."
    )
    if short := summary.rows_short_of_variants:
        text += f" {_count(short, 'row')} had fewer than {_count(job.layout.n or 1, 'distinct variant')}."
    return text


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
