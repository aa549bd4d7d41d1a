"""Perspective's routes."""

import asyncio
import json
from email.message import Message
from pathlib import Path

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from components.files.yaml import read_yaml
from components.serving.keys import keys_in, require_key
from components.serving.perspective.analysis import analyze
from components.serving.perspective.batch import call_in, joined, parts_of
from components.serving.perspective.errors import google_error
from components.serving.perspective.feedback import suggest
from components.serving.perspective.requests import AnalyzeRequest, SuggestRequest, parse
from components.serving.queueing import ModelQueue
from components.serving.refusal import Refusal
from components.serving.settings import ServeSettings

ANALYZE, SUGGEST = "/v1alpha1/comments:analyze", "/v1alpha1/comments:suggestscore"
BATCH, DISCOVERY = "/batch", "/$discovery/rest"
PERSPECTIVE_PATHS = ("/v1alpha1", BATCH, DISCOVERY)
PARTS_AT_ONCE = 8
EXAMPLE = {"comment": {"text": "Sei un idiota."}, "requestedAttributes": {"TOXICITY": {}}}


def perspective_routes(settings: ServeSettings, detector: ModelQueue) -> APIRouter:
    routes = APIRouter(tags=["Perspective"])
    document = read_yaml(str(Path(__file__).with_name("discovery.yaml")))

    async def answer(path: str, body: bytes) -> Response:
        if path == ANALYZE:
            return await analyze(parse(body, AnalyzeRequest), detector)
        return await suggest(parse(body, SuggestRequest), detector, settings.feedback)

    @routes.post(
        ANALYZE,
        openapi_extra={"requestBody": {"content": {"application/json": {"example": EXAMPLE}}}},
    )
    async def analyze_comment(request: Request) -> Response:
        """Score a comment, on a scale on which 0.8 is the model's threshold."""
        return await answer(ANALYZE, await request.body())

    @routes.post(SUGGEST)
    async def suggest_score(request: Request) -> Response:
        """Correct a score. It is kept only if the operator has named a file for that."""
        return await answer(SUGGEST, await request.body())

    @routes.get(DISCOVERY)
    async def discovery(request: Request) -> Response:
        """For Google's client libraries, which then call the address that they asked at."""
        return JSONResponse(document | dict.fromkeys(("rootUrl", "baseUrl"), str(request.base_url)))

    @routes.post(BATCH)
    async def batch(request: Request) -> Response:
        """Up to 1,000 of the calls above. Each succeeds or fails alone."""
        content_type, body = request.headers.get("content-type", ""), await request.body()
        parts = await asyncio.to_thread(parts_of, content_type, body)
        turns = asyncio.Semaphore(PARTS_AT_ONCE)

        async def answer_part(part: Message) -> Response:
            try:
                async with turns:
                    call = call_in(part)
                    require_key(keys_in(call.head) + keys_in(request), settings.key_digests)
                    if call.method != "POST" or call.path not in (ANALYZE, SUGGEST):
                        raise Refusal(404, "A batch can only analyze comments and suggest scores.")
                    return await answer(call.path, call.body)
            except Refusal as refusal:
                status, error = google_error(refusal)
                return Response(json.dumps(error), status, media_type="application/json")

        return joined(parts, await asyncio.gather(*map(answer_part, parts)))

    return routes
