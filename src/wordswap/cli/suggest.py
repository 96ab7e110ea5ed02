"""The `suggest`, `rank` and `download` commands."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from wordswap.cli import options
from wordswap.errors import InputError
from wordswap.results import Substitute

_TEXT_HELP = "A text with the target in [brackets], unless --word or --span names it."

Word = Annotated[
    str | None, typer.Option("--word", metavar="WORD", help="The target, if it occurs once in the text.")
]
SpanOption = Annotated[
    str | None, typer.Option("--span", metavar="START:END", help="The target's characters, counted from 0.")
]
Pos = Annotated[
    str | None,
    typer.Option("--pos", metavar="POS", help="The target's part of speech: NOUN, VERB, ADJ or ADV."),
]
Simpler = Annotated[bool, typer.Option("--simpler", help="Prefer plainer words.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print a JSON list, with each substitute's edit.")]


def suggest(
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help=_TEXT_HELP, show_default=False)] = None,
    k: Annotated[int, typer.Option("-k", metavar="N", help="How many substitutes to print.")] = 10,
    word: Word = None,
    span: SpanOption = None,
    pos: Pos = None,
    simpler: Simpler = False,
    exclude: Annotated[
        list[str] | None,
        typer.Option(
            "--exclude",
            metavar="RELATION",
            help="Leave out the target's synonyms, hypernyms, hyponyms, meronyms or holonyms. Repeatable.",
        ),
    ] = None,
    allow_offensive: Annotated[
        bool, typer.Option("--allow-offensive", help="Do not leave out vulgar words and slurs.")
    ] = False,
    as_json: AsJson = False,
    input_path: Annotated[
        Path | None,
        typer.Option(
            "--input",
            metavar="FILE",
            help='JSON Lines of {"text": ...}, each with an optional "word", "span" or "pos"; - is standard '
            'input. Each line is printed back with its "substitutes".',
        ),
    ] = None,
    encoding: Annotated[str, typer.Option("--encoding", metavar="NAME", help="That of --input.")] = "utf-8",
    method: options.Method = None,
    model: options.Model = None,
    device: options.Device = None,
    precision: options.Precision = None,
    threads: options.Threads = None,
    layout: options.Layout = None,
) -> None:
    """Suggest substitutes for a word in its context.

    \b
    Examples:
      wordswap suggest "She has [selected] two."
      wordswap suggest "She has selected two." --word selected -k 3 --json
      wordswap suggest "Attendance is [compulsory]." --simpler
      wordswap suggest --input targets.jsonl > substitutes.jsonl
    """
    from wordswap.cli import printing, targets
    from wordswap.substituter import Substituter

    relations = [name.strip() for names in exclude or () for name in names.split(",")]

    def answers(items: Iterator[targets.Item]) -> Iterator[list[Substitute]]:
        first = list(islice(items, 1))  # A bad target is refused before the model loads.
        swap = Substituter.load(method, model, device, precision, threads, layout)
        return swap.suggest_many(
            chain(first, items), k, simpler=simpler, exclude=relations, allow_offensive=allow_offensive
        )

    if input_path is None:
        if text is None:
            raise InputError(
                'Give a text, as in: wordswap suggest "She has [selected] two.", or use --input.'
            )
        [substitutes] = answers(iter([targets.locate(text, word, span, pos)]))
        printing.print_substitutes(substitutes, as_json)
    elif (text, word, span) != (None, None, None):
        raise InputError(
            "With --input, the file gives each text and target: leave out TEXT, --word and --span."
        )
    else:
        from wordswap.cli.target_lines import TargetLines

        lines = TargetLines(input_path, encoding, pos)
        for substitutes in answers(iter(lines)):
            printing.print_record(lines.pending.popleft(), substitutes)
        if lines.error:
            raise lines.error


def rank(
    text: Annotated[str, typer.Argument(metavar="TEXT", help=_TEXT_HELP)],
    candidates: Annotated[
        list[str], typer.Argument(metavar="CANDIDATE...", help="Words or quoted phrases, in any form.")
    ],
    word: Word = None,
    span: SpanOption = None,
    pos: Pos = None,
    simpler: Simpler = False,
    as_json: AsJson = False,
    method: options.Method = None,
    model: options.Model = None,
    device: options.Device = None,
    precision: options.Precision = None,
    threads: options.Threads = None,
    layout: options.Layout = None,
) -> None:
    """Order your own candidates by how well they replace a word.

    \b
    Examples:
      wordswap rank "a [frugal] landlord" stingy parsimonious
      wordswap rank "She has selected two." --word selected choose "pick out" --json
    """
    from wordswap.cli import printing, targets
    from wordswap.substituter import Substituter

    text, target, pos = targets.locate(text, word, span, pos)
    swap = Substituter.load(method, model, device, precision, threads, layout)
    printing.print_substitutes(swap.rank(text, target, candidates, pos=pos, simpler=simpler), as_json)


def download(
    method: options.Method = None, model: options.Model = None, precision: options.Precision = None
) -> None:
    """Fetch and prepare a model now, for use offline.

    \b
    Examples:
      wordswap download
      wordswap download --model bert-base-cased --precision float32
    """
    from wordswap.encoder.cache import cache_folder
    from wordswap.substituter import Substituter

    settings = Substituter.load(method, model, precision=precision).settings
    typer.echo(
        f"{settings.model} ({settings.precision}) is ready for use offline. The cache is {cache_folder()}"
    )
