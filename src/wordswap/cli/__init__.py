"""The `wordswap` command. A command imports heavy things inside its body, so that `--help` is quick."""

import os
import sys
from typing import Annotated, NoReturn

import typer

from wordswap import __version__
from wordswap.cli.evaluate import evaluate
from wordswap.cli.rewrite import rewrite
from wordswap.cli.serve import serve
from wordswap.cli.study import study
from wordswap.cli.suggest import download, rank, suggest
from wordswap.cli.survey import survey_app
from wordswap.errors import WordswapError

# Plain help: importing rich would double the time that it takes.
app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(suggest)
app.command()(rank)
app.command()(download)
app.command()(rewrite)
app.command()(evaluate)
app.add_typer(study, name="study")
app.command()(serve)
app.add_typer(survey_app, name="survey")


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Replace English words with others that fit their context.

    \b
    Examples:
      wordswap suggest "She has [selected] two."
      wordswap rank "a [frugal] landlord" stingy parsimonious
      wordswap rewrite in.csv -o out.csv --column text --rate 0.1
    """
    if version or context.invoked_subcommand is None:
        typer.echo(f"wordswap {__version__}" if version else context.get_help())
        raise typer.Exit


def main() -> NoReturn:
    """Run the command. A user's error is one line on standard error; Ctrl-C and a closed pipe are quiet."""
    try:
        status = app(prog_name="wordswap", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit fails again.
        status = 1
    except UnicodeEncodeError as error:
        _fail(f"{error.object[error.start]!a} cannot be written as {error.encoding}. Set PYTHONUTF8=1.")
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except WordswapError as error:
        _fail(str(error))
    sys.exit(status)


def _fail(message: str, status: int = 1) -> NoReturn:
    print("Error:", " ".join(message.splitlines()), file=sys.stderr)
    sys.exit(status)
