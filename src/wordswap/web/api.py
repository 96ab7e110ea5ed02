"""The /v1 routes: each turns requests into tasks for the batcher."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, HTTPException
from fastapi.security import HTTPBearer

from wordswap.errors import InputError
from wordswap.results import Rewrite, Substitute
from wordswap.substituter import Substituter
from wordswap.web.batching import Batcher, Task, TaskError
from wordswap.web.schemas import (
    BaseRequest,
    OneOrMany,
    RankRequest,
    Refusal,
    Request,
    RewriteRequest,
    SuggestRequest,
)

# A method reads a window around a target, however long the text.
_WINDOW_WORDS = 50
_CHARACTERS_PER_WORD = 5
_ITEM_FIELDS = {"method", "text", "target", "pos", "candidates", "keep_spans"}

_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        400: "The body is not JSON.",
        401: "The token is missing or wrong.",
        403: "The Host or Origin is not allowed.",
        413: "The body is too large.",
        415: "The Content-Type is not application/json.",
        422: "A field cannot be used as given.",
        503: "The queue is full.",
    }.items()
}


def api_router(substituters: Mapping[str, Substituter], batcher: Batcher, has_token: bool) -> APIRouter:
    """`substituters` are by method, the default first."""
    # The guard checks the token. This puts it in the schema.
    security = [Depends(HTTPBearer(auto_error=False))] if has_token else []
    router = APIRouter(prefix="/v1", responses=_REFUSALS, dependencies=security)

    def chosen(request: BaseRequest) -> Substituter:
        method = next(iter(substituters)) if request.method is None else request.method
        if method not in substituters:
            raise InputError(f"This server has no method {method!r}. It has: {', '.join(substituters)}.")
        return substituters[method]

    async def answer(body: Request | list[Request], task: Callable[[Substituter, Request], Task]) -> Any:
        if not isinstance(body, list):
            return (await batcher.run([task(chosen(body), body)]))[0]
        try:
            return await batcher.run([task(chosen(request), request) for request in body])
        except TaskError as error:
            raise HTTPException(422, f"[{error.index}]: {error}") from error

    @router.get("/methods")
    async def methods() -> list[str]:
        """The methods that a request may name. The first is the default."""
        return list(substituters)

    @router.post("/suggest", response_model=list[Substitute] | list[list[Substitute]])
    async def suggest(body: Annotated[OneOrMany[SuggestRequest], Body()]) -> Any:
        """Substitutes for a target, best first. A list of requests gets a list of results."""
        return await answer(body, _suggest_task)

    @router.post("/rank", response_model=list[Substitute] | list[list[Substitute]])
    async def rank(body: Annotated[OneOrMany[RankRequest], Body()]) -> Any:
        """The given candidates, best first. A list of requests gets a list of results."""
        return await answer(body, _rank_task)

    @router.post("/rewrite", response_model=Rewrite | list[Rewrite])
    async def rewrite(body: Annotated[OneOrMany[RewriteRequest], Body()]) -> Any:
        """The text with a share of its words replaced. A list of requests gets a list of results."""
        return await answer(body, _rewrite_task)

    return router


def _options(request: BaseRequest) -> dict[str, Any]:
    """Only those given, so that the defaults are the library's own."""
    return request.model_dump(exclude=_ITEM_FIELDS, exclude_none=True)


def _suggest_task(swap: Substituter, request: SuggestRequest) -> Task:
    return Task(
        swap.suggest_many, _options(request), (request.text, request.target, request.pos), _WINDOW_WORDS
    )


def _rank_task(swap: Substituter, request: RankRequest) -> Task:
    item = (request.text, request.target, request.candidates, request.pos)
    words = sum(len(candidate.split()) for candidate in request.candidates)
    return Task(swap.rank_many, _options(request), item, _WINDOW_WORDS + 2 * words)


def _rewrite_task(swap: Substituter, request: RewriteRequest) -> Task:
    # Every word is read, and about half of them are probed and checked as well.
    cost = 1 + 4 * len(request.text) // _CHARACTERS_PER_WORD
    return Task(swap.rewrite_many, _options(request), (request.text, request.keep_spans), cost)
