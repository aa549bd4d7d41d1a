"""OpenAI's /v1/moderations."""

from collections.abc import Mapping
from typing import Annotated, Any
from uuid import uuid4

from fastapi import APIRouter
from pydantic import BaseModel, Field, model_validator
from starlette.responses import Response

from components.core.scores import Verdict, score_in
from components.serving.protocol import MAX_TEXTS, ApiError, InferenceRequest, Text, respond
from components.serving.queueing import ModelQueue

PATH = "/v1/moderations"
SCORED = {"harassment": "toxicity", "harassment/threatening": "threat", "hate": "identity_attack"}
CATEGORIES = (
    *SCORED,
    *("hate/threatening", "illicit", "illicit/violent", "self-harm", "self-harm/instructions"),
    *("self-harm/intent", "sexual", "sexual/minors", "violence", "violence/graphic"),
)
ERROR_TYPES = {429: "rate_limit_error", 500: "server_error", 503: "server_error"}


class ModerationRequest(BaseModel):
    """`input` may also be one string, or a list of text parts, which are read as one text."""

    input: Annotated[list[Text], Field(min_length=1, max_length=MAX_TEXTS)]
    model: str | None = Field(None, description="Ignored.")

    @model_validator(mode="before")
    @classmethod
    def _as_texts(cls, body: Any) -> Any:
        given = body.get("input") if isinstance(body, dict) else None
        if isinstance(given, list) and given and all(isinstance(part, dict) for part in given):
            if not all(isinstance(part.get("text"), str) for part in given):
                raise ValueError("only parts with `text` can be moderated here, not images")
            given = "\n".join(part["text"] for part in given)
        return body | {"input": [given]} if isinstance(given, str) else body


def moderation_routes(detector: ModelQueue) -> APIRouter:
    routes = APIRouter(tags=["OpenAI"])

    @routes.post(PATH)
    async def moderate(body: ModerationRequest) -> Response:
        """A category that is not scored has an empty list in `category_applied_input_types`."""
        answer = await detector.ask(InferenceRequest(body.input))
        results = [_result(*both) for both in zip(answer.results, answer.thresholds, strict=True)]
        about = {"id": f"modr-{uuid4().hex}", "model": answer.model}
        return respond(about | {"results": results}, answer)

    return routes


def openai_error(error: ApiError) -> dict[str, Any]:
    code = "invalid_api_key" if error.status == 401 else error.reason and error.reason.lower()
    kind = ERROR_TYPES.get(error.status, "invalid_request_error")
    param = error.details.get("param")
    return {"error": {"message": error.message, "type": kind, "param": param, "code": code}}


def _result(verdict: Verdict, thresholds: Mapping[str, float]) -> dict[str, Any]:
    scores = {c: s for c, name in SCORED.items() if (s := score_in(verdict, name)) is not None}
    found = {c: c in scores and scores[c] >= thresholds[SCORED[c]] for c in CATEGORIES}
    return {
        "flagged": any(found.values()),
        # The protocol has no way to leave out a score, and allows null for these two alone.
        "categories": found | {"illicit": None, "illicit/violent": None},
        "category_scores": dict.fromkeys(CATEGORIES, 0.0) | scores,
        "category_applied_input_types": {c: ["text"] if c in scores else [] for c in CATEGORIES},
    }
