"""The bodies of HTTP requests, and their limits."""

from typing import Annotated, TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from components.files.cells import as_text

MAX_BODY_BYTES = 1_000_000
MAX_TEXTS = 256


class ScoreRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    texts: Annotated[list[str], Field(max_length=MAX_TEXTS)]

    @field_validator("texts")
    @classmethod
    def _within_limits(cls, texts: list[str]) -> list[str]:
        return [as_text(text) for text in texts]


class RewriteRequest(ScoreRequest):
    lang: str | None = None
    best_effort: bool = False


Body = TypeVar("Body", bound=ScoreRequest)


async def read_body(request: Request, shape: type[Body]) -> Body:
    """Counts bytes as they arrive: Ray Serve has no limit, and Content-Length can be absent."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, f"The body is over the limit of {MAX_BODY_BYTES:,} bytes.")
    try:
        return shape.model_validate_json(body)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "body"
        raise HTTPException(400, f"{place}: {problem['msg']}") from None
