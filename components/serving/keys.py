"""API keys. Only their digests leave the process that reads them."""

import os
from collections.abc import Collection
from hashlib import sha256

from starlette.requests import HTTPConnection

from components.serving.refusal import Refusal

KEYS_VARIABLE = "UNBARB_API_KEYS"


def digests_from_environment() -> list[str]:
    return [_digest(key) for key in os.getenv(KEYS_VARIABLE, "").replace(",", " ").split()]


def keys_in(request: HTTPConnection) -> list[str]:
    """Wherever Google's and OpenAI's clients put them."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    bearer = token.strip() if scheme.lower() == "bearer" else None
    given = request.query_params.get("key"), request.headers.get("x-goog-api-key"), bearer
    return [key for key in given if key]


def require_key(given: Collection[str], digests: Collection[str]) -> None:
    if digests and not given:
        raise Refusal(401, "This server needs an API key.", "API_KEY_MISSING")
    if digests and not any(_digest(key) in digests for key in given):
        raise Refusal(401, "API key not valid. Please pass a valid API key.", "API_KEY_INVALID")


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()
