"""The application: the page, the API and the survey behind one guard."""

import mimetypes
from collections.abc import Mapping
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from wordswap import __version__
from wordswap.errors import InputError
from wordswap.substituter import Substituter
from wordswap.web.access import Access
from wordswap.web.api import api_router
from wordswap.web.batching import Batcher, QueueFullError
from wordswap.web.guard import Guard, refusal
from wordswap.web.schemas import UNION_TAGS
from wordswap.web.survey.routes import survey_router

STATIC = Path(__file__).with_name("static")


def create_app(
    substituters: Mapping[str, Substituter],
    survey_file: Path,
    access: Access,
    batcher: Batcher,
) -> FastAPI:
    """`substituters` are by method, the default first. `survey_file` need not exist yet."""
    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(title="wordswap", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Guard, access=access)
    app.include_router(api_router(substituters, batcher, has_token=access.token is not None))
    app.include_router(survey_router(survey_file, STATIC / "survey.html"))

    # Windows' registry may call scripts plain text, and browsers then refuse them as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "write.html")

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        """Answers once the model is loaded, without a token."""
        return {"status": "ok", "version": __version__}

    @app.exception_handler(InputError)
    async def refuse_input(request: Request, error: InputError) -> Response:
        return refusal(422, str(error))

    @app.exception_handler(QueueFullError)
    async def refuse_for_now(request: Request, error: QueueFullError) -> Response:
        return refusal(503, "Too many requests are waiting. Try again in a moment.", {"Retry-After": "1"})

    app.exception_handler(RequestValidationError)(_refuse_body)
    return app


async def _refuse_body(request: Request, error: RequestValidationError) -> Response:
    """Name the first fault in one line. FastAPI's own answer would echo the whole input."""
    fault = error.errors()[0]
    if fault["type"] == "json_invalid":
        return refusal(400, f"The body is not JSON: {fault['ctx']['error']}, at character {fault['loc'][1]}.")
    if isinstance(error.body, bytes):
        return refusal(415, "Send JSON, with the header 'Content-Type: application/json'.")
    steps = (step for step in fault["loc"][1:] if step not in UNION_TAGS)
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return refusal(422, f"{place.removeprefix('.') or 'body'}: {fault['msg']}.")
