"""Results of one task side by side, as text or as JSON. Each system is tested against the first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from wordswap.evaluation.result import Result


def as_json(results: Sequence[Result]) -> dict[str, Any]:
    """The first system's figures stand at the top level, and any further systems' under `others`."""
    first, *others = results
    compared = [
        _figures(result) | {"differences": {name: asdict(gap) for name, gap in result.minus(first).items()}}
        for result in others
    ]
    return first.task.signature | _figures(first) | {"others": compared}


def _figures(result: Result) -> dict[str, Any]:
    members = ("system", "signature", "metrics", "intervals", "counted", "missing", "by_pos")
    return {member: getattr(result, member) for member in members}


def as_text(results: Sequence[Result]) -> str:
    """Percentages with their 95% intervals, then each system's parts of speech and signature."""
    first, *others = results
    columns = [["", *first.metrics]]
    for result in results:
        cells = (f"{value:.2f} {_interval(result.intervals[name])}" for name, value in result.metrics.items())
        columns.append([result.system, *cells])
    sections = [_table(columns) + "\nPercent, with 95% bootstrap intervals."]
    sections += [_differences(result, first) for result in others]
    sections += [_by_pos(result) for result in results if result.by_pos]
    sections.append("\n".join(map(_footnote, results)))
    return "\n\n".join(sections)


def _differences(result: Result, baseline: Result) -> str:
    gaps = result.minus(baseline)
    return f"{result.system} minus {baseline.system}, paired:\n" + _table(
        [
            ["", *gaps],
            ["points", *(f"{gap.points:+.2f} {_interval(gap.interval)}" for gap in gaps.values())],
            ["p", *(f"{gap.p_value:.3f}" for gap in gaps.values())],
        ]
    )


def _by_pos(result: Result) -> str:
    sizes = Counter(item.pos for item in result.task.benchmark.items)
    columns = [
        [pos, f"{sizes[pos]:,}", *(f"{value:.2f}" for value in figures.values())]
        for pos, figures in result.by_pos.items()
    ]
    return f"{result.system} by part of speech:\n" + _table([["", "items", *result.metrics], *columns])


def _footnote(result: Result) -> str:
    return f"{result.system}: {result.missing:,} missing (scored zero)\n{result.signature}"


def _interval(bounds: tuple[float, float]) -> str:
    return f"[{bounds[0]:5.2f}, {bounds[1]:5.2f}]"


def _table(columns: Sequence[Sequence[str]]) -> str:
    """Plain columns, which no terminal width can cut: labels to the left, figures to the right."""
    labels, *figures = columns
    padded = [[label.ljust(max(map(len, labels))) for label in labels]]
    padded += [[cell.rjust(max(map(len, column))) for cell in column] for column in figures]
    return "\n".join("   ".join(row) for row in zip(*padded, strict=True))
