"""`wordswap serve`."""

from pathlib import Path
from typing import Annotated

import typer

from wordswap.cli import options
from wordswap.cli.survey import DEFAULT_FILE
from wordswap.errors import needs_extra


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name that the server is reached by. Repeatable."),
    ] = None,
    token: Annotated[
        str | None,
        typer.Option(
            envvar="WORDSWAP_TOKEN",
            metavar="SECRET",
            help="What the API asks for. Default: a random one with --host or --allow-host, else none.",
        ),
    ] = None,
    survey: Annotated[
        Path | None, typer.Option(metavar="FILE", help=f"The survey to serve. Default: {DEFAULT_FILE}.")
    ] = None,
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method",
            metavar="NAME",
            help="A method to serve; the first is the default. Repeatable. Default: best, fast and concat.",
        ),
    ] = None,
    model: options.Model = None,
    device: options.Device = None,
    precision: options.Precision = None,
    threads: options.Threads = None,
) -> None:
    """Serve the writing page, the HTTP API and the survey."""
    with needs_extra("web", "wordswap serve"):
        from wordswap.web.app import create_app
        from wordswap.web.server import http_server, listen, load_methods
    from wordswap.web.access import Access, url_for
    from wordswap.web.batching import Batcher
    from wordswap.web.survey.store import Survey

    access = Access.for_address(host, allow_host or (), token)
    survey_file = survey or DEFAULT_FILE
    served_survey = Survey.open(survey_file) if survey or survey_file.exists() else None
    with listen(host, port) as listener:
        substituters = load_methods(methods or (), model, device, precision, threads)
        server = http_server(create_app(substituters, survey_file, access, Batcher()))
        url = url_for(host, listener.getsockname()[1])
        is_new_token = access.token and not token
        links = {"Write": f"{url}/#token={access.token}" if is_new_token else f"{url}/"}
        links["API"] = f"{url}/openapi.json"
        if is_new_token:
            links["Token"] = f"{access.token}"
        if served_survey:
            links["Survey"] = url + served_survey.link_path
        typer.echo("\n".join(f"{name + ':':8}{link}" for name, link in links.items()), err=True)
        server.run([listener])
