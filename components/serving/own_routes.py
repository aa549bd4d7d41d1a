"""/v1/score and /v1/rewrite."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field
from starlette.responses import Response

from components.rewriting.edits import Rewritten, diff
from components.serving.protocol import (
    MAX_TEXTS,
    ApiError,
    InferenceRequest,
    StatedLanguage,
    Text,
    respond,
)
from components.serving.queueing import ModelQueue

NO_REWRITER = "This model has no rewriter. Serve a run that has one."


class Texts(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    texts: Annotated[list[Text], Field(max_length=MAX_TEXTS, examples=[["Sei un idiota."]])]
    lang: StatedLanguage = Field(None, description="Guessed if it is none.", examples=["it"])


class ScoreRequest(Texts):
    explain: bool = Field(False, description="Name the words that got a text flagged.")


class RewriteRequest(Texts):
    best_effort: bool = Field(False, description="Give a candidate even if it fails a check.")
    diff: bool = Field(False, description="Add the pieces that were kept, deleted and inserted.")


class Word(BaseModel):
    text: str
    start: int = Field(description="In code points.")
    end: int


class Score(BaseModel):
    """A kind of toxicity is absent if the model lacks it. All are null for an empty text."""

    toxicity: float | None
    flagged: bool
    severe_toxicity: float | None = None
    profanity: float | None = None
    threat: float | None = None
    insult: float | None = None
    identity_attack: float | None = None
    language_code: str | None
    language_checked: bool | None = Field(
        description="Whether the language is beyond doubt, and the model was measured in it."
    )
    words: list[Word] = []


class DiffPiece(BaseModel):
    change: Literal["kept", "deleted", "inserted"]
    text: str


class Rewrite(BaseModel):
    rewrite: str | None
    status: Literal["unchanged", "rewritten", "unchecked", "no_safe_rewrite"]
    reason: str | None = Field(description="Why it is declined or unchecked.", examples=["threat"])
    diff: list[DiffPiece] | None = None


class Scores(BaseModel):
    model: str
    results: list[Score]


class Rewrites(BaseModel):
    model: str
    results: list[Rewrite]


def own_routes(detector: ModelQueue, rewriter: ModelQueue[Rewritten] | None) -> APIRouter:
    routes = APIRouter(tags=["unbarb"])

    @routes.post("/v1/score", response_model=Scores)
    async def score(body: ScoreRequest) -> Response:
        """Score each text's toxicity, and its kinds."""
        answer = await detector.ask(InferenceRequest(body.texts, body.lang, explain=body.explain))
        return respond({"results": answer.results, "model": answer.model}, answer)

    @routes.post("/v1/rewrite", response_model=Rewrites)
    async def rewrite(body: RewriteRequest) -> Response:
        """Rewrite each rude text politely, where that is safe."""
        if rewriter is None:
            raise ApiError(404, NO_REWRITER)
        answer = await rewriter.ask(
            InferenceRequest(body.texts, body.lang, best_effort=body.best_effort)
        )
        if body.diff:
            for text, result in zip(body.texts, answer.results, strict=True):
                new = result["rewrite"]
                result["diff"] = None if new is None else await asyncio.to_thread(diff, text, new)
        return respond({"results": answer.results, "model": answer.model}, answer)

    return routes
