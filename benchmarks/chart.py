"""Draw the side-by-side figures."""

from pathlib import Path

from reporting import Table, shown
from systems import PEERS

# Section, its column, and the panel's title.
_PANELS = [
    ("rewriting", "Replaced words/s", "Rewriting news: words replaced a second"),
    ("word", "Calls/s", "One word's top ten: calls a second"),
    ("targets", "Targets/s", "Many targets: targets a second"),
]
_OURS, _PEER = "#2563a8", "#a3a9b1"


def _label(row: dict) -> str:
    name = row["System"] if row["System"] in PEERS else f"wordswap {row['System']}"
    return f"{name}, min_score=0" if row.get("min_score") == 0 else name


def draw(tables: dict[str, Table], caption: str, path: Path) -> None:
    from matplotlib.figure import Figure

    panels = [(tables[name], column, title) for name, column, title in _PANELS if name in tables]
    if not panels:
        return
    heights = [len(table) for table, _, _ in panels]
    figure = Figure((8, 0.3 * sum(heights) + 0.5 * len(panels) + 0.4), layout="constrained")
    all_axes = figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (table, column, title) in zip(all_axes, panels, strict=True):
        rows = sorted(table, key=lambda row: row[column])
        values = [row[column] for row in rows]
        colours = [_PEER if row["System"] in PEERS else _OURS for row in rows]
        axes.bar_label(
            axes.barh(list(map(_label, rows)), values, color=colours), map(shown, values), padding=4
        )
        axes.set_title(title, loc="left", fontsize=11, fontweight="bold")
        axes.set(xticks=[], xlim=(0, 1.1 * max(values)), frame_on=False)
        axes.tick_params(left=False)
    figure.supxlabel(f"roberta-base on {caption}", fontsize=8, color="#555555")
    figure.savefig(path, dpi=130)
