"""A table of the studies as an SVG plot."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordswap.studies.outcome import Row
from wordswap.studies.paper import PREFIX
from wordswap.studies.tables import heading

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = {
    "best": "#0072b2",
    "fast": "#56b4e9",
    "concat": "#d55e00",
    "dropout": "#cc79a7",
    "original": "#009e73",
}
_OTHER_COLOUR = "#666666"
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "wordswap",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "#e8e8e8",
}


class _Plot(NamedTuple):
    figure: str
    """The column to plot."""
    by: str | None = None
    """The column that names each dot. Without one, the figure is drawn as lines over the rate."""
    neutral: float | None = None


_PLOTS = {
    ("downstream", "accuracy"): _Plot("accuracy"),
    ("similarity", "cosine_by_rate"): _Plot("mean_cosine"),
    ("similarity", "cosine"): _Plot("mean_cosine", "choice"),
    ("perplexity", "perplexity"): _Plot("ratio_to_original", "choice", 1),
    ("audit", "scores"): _Plot("p@1", "subset"),
    ("augmentation", "accuracy"): _Plot("gain_over_none", "training_rows", 0),
}


def plot(study: str, table: str, rows: Sequence[Row]) -> str | None:
    """None for a table that has no plot."""
    spec = _PLOTS.get((study, table))
    if spec is None or not (rows := [row for row in rows if row.get(spec.figure) is not None]):
        return None
    with rc_context(_STYLE):
        figure = Figure((7.5, 0.8 + 0.24 * len(rows) if spec.by else 3.8), layout="constrained")
        (_draw_dots if spec.by else _draw_lines)(figure.subplots(), spec, rows)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return svg.getvalue()


def _draw_lines(axes: Axes, spec: _Plot, rows: Sequence[Row]) -> None:
    for source in dict.fromkeys(row["source"] for row in rows):
        own = [row for row in rows if row["source"] == source]
        values, margins = zip(*(_point(row, spec.figure) for row in own), strict=True)
        colour, line = _colour(source), "--" if source.startswith(PREFIX) else "-"
        if source.endswith("original"):
            axes.axhline(values[0], color=colour, linestyle=line, label=source)
            axes.axhspan(values[0] - margins[0][0], values[0] + margins[0][1], color=colour, alpha=0.12, lw=0)
        else:
            rates = [row["rate_reached" if "rate_reached" in row else "rate_asked"] for row in own]
            errors = list(zip(*margins, strict=True))
            axes.errorbar(
                rates, values, errors, color=colour, ls=line, marker="o", ms=4, capsize=3, label=source
            )
    axes.set(xlabel="Words replaced, % (ours as reached, the paper's as asked)", ylabel=heading(spec.figure))
    axes.set_xticks([25, 50, 75, 100])
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _draw_dots(axes: Axes, spec: _Plot, rows: Sequence[Row]) -> None:
    assert spec.by
    groups = list(dict.fromkeys(row.get(spec.by) for row in rows))
    labels = []
    for place, row in enumerate(sorted(rows, key=lambda row: groups.index(row.get(spec.by or "")))):
        value, (below, above) = _point(row, spec.figure)
        axes.errorbar(
            value, place, xerr=[[below], [above]], color=_colour(row["source"]), marker="o", capsize=3
        )
        group = row.get(spec.by)
        prefix = f"{group:,} rows" if isinstance(group, int) else group
        labels.append(f"{prefix} · {row['source']}" if prefix else row["source"])
    if spec.neutral is not None:
        axes.axvline(spec.neutral, color=_COLOURS["original"])
    axes.set_yticks(range(len(labels)), labels)
    axes.set(xlabel=heading(spec.figure), ylim=(len(labels) - 0.5, -0.5))


def _point(row: Row, key: str) -> tuple[float, tuple[float, float]]:
    """The figure, and how far its bar reaches below and above: its interval, or else the row's spread."""
    figure = row[key]
    if isinstance(figure, dict):
        value = figure["value"]
        return value, (max(0, value - figure["low"]), max(0, figure["high"] - value))
    return figure, (row.get("spread", 0), row.get("spread", 0))


def _colour(source: str) -> str:
    return _COLOURS.get(source.removeprefix(PREFIX).partition(" ")[0], _OTHER_COLOUR)
