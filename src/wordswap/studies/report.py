"""Every saved outcome on one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from wordswap.errors import InputError
from wordswap.studies.outcome import Outcome, Row
from wordswap.studies.paper import PREFIX
from wordswap.studies.plots import plot
from wordswap.studies.tables import LISTINGS, cells, describe_setup, heading, merged_tables

_STUDIES = {
    "downstream": """An LSTM's accuracy when its whole dataset is substituted (the paper's Table 4 and
        Figure 2). Bars are one standard deviation over the runs; the change has an interval over rows.""",
    "similarity": """Cosine × 100 between original and substituted text, under three sentence models (the
        paper's Tables 3 and 5).""",
    "perplexity": """GPT-2's perplexity with the substitutes in place (the paper's Table 7). Lower reads more
        fluently, whatever it means. The ratio is a geometric mean over items.""",
    "audit": """Faults in the benchmarks, and what they do to the scores (the paper's Tables 8 and 9). T3C is
        the share of the top three that is in the gold, and MMP the share of items where none is. We score
        lemmas; the paper scores words as generated, on LS07 trial, all of CoInCo and Swords dev.""",
    "augmentation": """Accuracy on untouched text after adding variants to a small training set, against
        adding nothing and against adding as many plain copies. Intervals are over the runs.""",
}
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1b1b1b; background: #fff; max-width: 66rem;
  margin: 0 auto; padding: 1rem 1rem 4rem }
h2 { margin-top: 3rem; border-bottom: 2px solid }
h3 { margin: 2rem 0 0 }
nav a { margin-right: 1rem; display: inline-block }
img { max-width: 100% }
pre { background: #f4f4f4; padding: .5rem; font-size: .8rem; white-space: pre-wrap; overflow-wrap: anywhere }
summary { cursor: pointer }
.scroll { overflow-x: auto; margin: 1rem 0 }
table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
caption { text-align: left; font-weight: 600 }
th, td { padding: .2rem .6rem; border-bottom: 1px solid #ddd; text-align: left; vertical-align: top }
th.figure, td.figure { text-align: right }
td.figure, td:first-child { white-space: nowrap }
.setup, .paper { color: #595959 }
.paper { font-style: italic }
"""


def write_report(folder: Path, page: Path, plots_folder: Path | None = None) -> None:
    """Gather the outcomes in `folder`. Each plot is also saved as an SVG file if `plots_folder` is given."""
    samples: dict[str, dict[str, list[Outcome]]] = {study: {} for study in _STUDIES}
    for study, outcomes in samples.items():
        for outcome in map(Outcome.load, sorted(folder.glob(f"{study}-*.json"))):
            outcomes.setdefault(outcome.sample_name, []).append(outcome)
    if not (studies := [study for study in samples if samples[study]]):
        raise InputError(f"{folder} holds no results. Run a study first, or name the folder with --results.")
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>wordswap studies</title>',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<link rel="icon" href="data:,"><style>{_STYLE}</style><h1>wordswap studies</h1><nav>',
        *(f'<a href="#{study}">{heading(study)}</a>' for study in studies),
        "</nav><p>Brackets hold 95% confidence intervals. Rows in italics and dashed lines are the ConCat "
        "paper's, from its own samples and set-up: compare their trends with ours, not their levels.</p>",
    ]
    for study in studies:
        parts.append(f'<h2 id="{study}">{heading(study)}</h2><p>{_STUDIES[study]}</p>')
        for group in sorted(samples[study].values(), key=_largest_first):
            parts += _section(group, plots_folder)
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text("\n".join(parts), encoding="utf-8", errors="replace")


def _largest_first(outcomes: Sequence[Outcome]) -> tuple[str, int]:
    setup = outcomes[0].setup
    return outcomes[0].dataset, -setup.get("rows", setup.get("items", 0))


def _section(outcomes: Sequence[Outcome], plots_folder: Path | None) -> Iterator[str]:
    first = outcomes[0]
    yield f'<h3>{escape(first.dataset)}</h3><p class="setup">{escape(describe_setup(first.setup))}</p>'
    for name, rows in merged_tables(outcomes).items():
        if svg := plot(first.study, name, rows):
            source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
            yield f'<img src="{source}" alt="A plot of the table below">'
            if plots_folder:
                plots_folder.mkdir(parents=True, exist_ok=True)
                (plots_folder / f"{first.sample_name}.svg").write_text(svg, encoding="utf-8")
        table = _table(name, rows)
        yield (
            f"<details><summary>{heading(name)} ({len(rows):,})</summary>{table}</details>"
            if name in LISTINGS
            else table
        )
    if commands := "\n".join(outcome.command for outcome in outcomes if outcome.command):
        yield f"<pre>{escape(commands)}</pre>"


def _table(name: str, rows: Sequence[Row]) -> str:
    table = cells(rows)
    classes = [' class="figure"' if is_figure else "" for is_figure in table.is_figure]

    def line(tag: str, texts: list[str], is_paper: bool = False) -> str:
        inner = "".join(
            f"<{tag}{kind}>{escape(text)}</{tag}>" for kind, text in zip(classes, texts, strict=True)
        )
        return f'<tr class="paper">{inner}</tr>' if is_paper else f"<tr>{inner}</tr>"

    body = "\n".join(line("td", texts, texts[0].startswith(PREFIX)) for texts in table.rows)
    caption = "" if name in LISTINGS else f"<caption>{escape(heading(name))}</caption>"
    return (
        f'<div class="scroll" tabindex="0"><table>{caption}{line("th", table.headings)}{body}</table></div>'
    )
