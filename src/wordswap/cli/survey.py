"""`wordswap survey create` and `wordswap survey results`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordswap.errors import InputError

if TYPE_CHECKING:
    from wordswap.web.survey.results import Results

DEFAULT_FILE = Path("survey.db")

SurveyFile = Annotated[Path, typer.Argument(metavar="FILE", help="The survey's file.")]

survey_app = typer.Typer(
    help="Ask people which substitutes they prefer, as the paper did.", rich_markup_mode=None
)


@survey_app.command()
def create(
    file: SurveyFile = DEFAULT_FILE,
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method", metavar="NAME", help="A source beside the gold. Repeatable. Default: best and concat."
        ),
    ] = None,
    questions: Annotated[
        int, typer.Option(min=1, max=100, metavar="N", help="Questions for each of the four tasks.")
    ] = 15,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed draws the same questions.")] = 0,
    synthetic: Annotated[
        bool, typer.Option("--synthetic", help="A trial run: mark its answers as not people's judgements.")
    ] = False,
) -> None:
    """Draw a questionnaire from CoInCo."""
    if file.exists():
        raise InputError(f"{file} exists and may hold answers. Name another file, or move that one away.")
    if not file.parent.is_dir():
        raise InputError(f"There is no folder {file.parent}.")
    from wordswap.evaluation.benchmarks import load_benchmark
    from wordswap.substituter import Substituter
    from wordswap.web.survey.drawing import draw_questionnaire
    from wordswap.web.survey.store import Survey

    substituters = {method: Substituter.load(method) for method in methods or ("best", "concat")}
    # The test split, because `best` and `fast` were trained on the other.
    items = load_benchmark("coinco", "test").items
    questionnaire = draw_questionnaire(
        items, substituters, Substituter.load("best"), questions, seed, synthetic
    )
    survey = Survey.create(file, questionnaire)
    command = "wordswap serve" if file == DEFAULT_FILE else f"wordswap serve --survey {file}"
    typer.echo(
        f"Wrote {len(questionnaire.questions)} questions to {file}. Serve them with: {command}", err=True
    )
    typer.echo(f"The path of the respondents' link is {survey.link_path}", err=True)


@survey_app.command()
def results(
    file: SurveyFile = DEFAULT_FILE,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also export every answer.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an earlier export.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the table as JSON.")] = False,
) -> None:
    """Print the share of the votes that each source got, with 95% intervals."""
    from wordswap.web.survey.results import tally, write_csv
    from wordswap.web.survey.store import Survey

    survey = Survey.open(file)
    answers = survey.answers()
    if csv:
        if csv.exists() and csv.samefile(file):
            raise InputError(f"{csv} is the survey itself. Export to another file.")
        if csv.exists() and not overwrite:
            raise InputError(f"{csv} exists. Name another file, or pass --overwrite.")
        # Excel needs the byte-order mark to read UTF-8.
        with csv.open("w", encoding="utf-8-sig", newline="") as export:
            write_csv(survey.questionnaire, answers, export)
    tallied = tally(survey.questionnaire, answers)
    typer.echo(json.dumps(asdict(tallied), indent=2) if as_json else _table(tallied))


def _table(tallied: "Results") -> str:
    if not tallied.respondents:
        return "Nobody has answered yet."
    rows = [["", *tallied.answers], ["answers", *map(str, tallied.answers.values())]]
    for source, shares in tallied.shares.items():
        rows.append([source, *(f"{share.votes}  {share.percent:5.1f}%" for share in shares.values())])
        rows.append(["", *(f"[{share.low:.1f}, {share.high:.1f}]" for share in shares.values())])
    return "\n".join(
        [
            *(["SYNTHETIC: a trial run, not people's judgements."] if tallied.synthetic else []),
            f"Respondents: {tallied.respondents}, of whom {tallied.finished} finished.\n",
            *(f"{label:8}" + "".join(f"{cell:>15}" for cell in cells) for label, *cells in rows),
            "\nVotes, their share, and its 95% interval. An option counts for every source that gave it.",
        ]
    )
