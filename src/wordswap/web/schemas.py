"""The bodies that the API takes. Fields have the names of `Substituter`'s parameters."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Discriminator, Field, StrictInt, Tag

MAX_ITEMS = 1000
MAX_TEXT_CHARACTERS = 100_000
UNION_TAGS = ("<one>", "<many>", "<word>", "<span>")

Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
Phrase = Annotated[str, Field(min_length=1, max_length=200)]
Offset = Annotated[StrictInt, Field(ge=0, le=MAX_TEXT_CHARACTERS)]
Share = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(max_length=40)]
Span = Annotated[tuple[Offset, Offset], Field(strict=False)]  # JSON has no tuples.


def _kind_of_target(target: Any) -> str:
    return "<word>" if isinstance(target, str) else "<span>"


class BaseRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    text: Text
    method: Name | None = Field(None, description="One of those that `GET /v1/methods` lists.")


class _TargetRequest(BaseRequest):
    target: Annotated[
        Annotated[Phrase, Tag("<word>")] | Annotated[Span, Tag("<span>")], Discriminator(_kind_of_target)
    ] = Field(description="A word that occurs once in the text, or `[start, end]` in code points.")
    pos: Literal["NOUN", "VERB", "ADJ", "ADV"] | None = None
    simpler: bool | None = None


class SuggestRequest(_TargetRequest):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "She has selected two.", "target": "selected", "k": 5}]}
    )

    k: int | None = Field(None, ge=1, le=100)
    exclude: list[Name] | None = Field(None, max_length=20)
    allow_offensive: bool | None = None


class RankRequest(_TargetRequest):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"text": "a frugal landlord", "target": "frugal", "candidates": ["stingy", "tall"]}]
        }
    )

    candidates: list[Phrase] = Field(min_length=1, max_length=200)


class RewriteRequest(BaseRequest):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "The crew repaired the big boat quickly.", "rate": 0.3}]}
    )

    rate: Share | None = None
    seed: int | None = Field(None, ge=0, lt=2**53)
    keep: list[Phrase] | None = Field(None, max_length=1000)
    keep_spans: list[Span] = Field([], max_length=20_000)
    protect: list[Name] | None = Field(None, max_length=20)
    min_score: Share | None = None
    temperature: float | None = Field(None, ge=0, le=100)
    simpler: bool | None = None
    allow_offensive: bool | None = None


class Refusal(BaseModel):
    detail: str = Field(description="What is wrong, in one line.")


def _shape_of_body(body: Any) -> str:
    return "<many>" if isinstance(body, list) else "<one>"


Request = TypeVar("Request", bound=BaseRequest)

# The tags make a mistake an error of the shape that was sent, not one of each.
OneOrMany = Annotated[
    Annotated[Request, Tag("<one>")] | Annotated[list[Request], Field(max_length=MAX_ITEMS), Tag("<many>")],
    Discriminator(_shape_of_body),
]
