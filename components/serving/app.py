"""All the routes as one ASGI application."""

import warnings
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

from components.rewriting.edits import Rewritten
from components.serving.middleware import AdmissionMiddleware, MetricsMiddleware
from components.serving.moderations import moderation_routes
from components.serving.own_routes import NO_REWRITER, own_routes
from components.serving.perspective import perspective_routes
from components.serving.protocol import ApiError, InferenceRequest, invalid, respond
from components.serving.queueing import ModelQueue
from components.serving.settings import ServeSettings

PAGE = Path(__file__).parent / "page"
PAGE_POLICY = {"Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'"}
REFUSALS = {
    400: "The body is wrong. The answer names the cause.",
    401: "The key is missing or wrong. Perspective's routes answer as Google did, with 400 or 403.",
    403: "The server has no keys, and the call is from another machine or another site's page.",
    408: "The body took too long to arrive.",
    413: "The body is too large.",
    429: "The server is too busy to answer in time. Try again.",
    500: "The model failed on this request.",
    503: "The model did not answer. Try again.",
}
REFUSING_A_GET = {"/healthz": [500, 503], "/metrics": [401]}


def http_app(
    settings: ServeSettings, detector: ModelQueue, rewriter: ModelQueue[Rewritten] | None
) -> FastAPI:
    # It passes on arguments that FastAPI has deprecated, and no operator can mend that.
    with warnings.catch_warnings(action="ignore"):
        app = FastAPIOffline(
            title="unbarb",
            version="1",
            redoc_url=None,
            # It would send the schema to a validator elsewhere.
            swagger_ui_parameters={"validatorUrl": None},
            exception_handlers={RequestValidationError: _refuse, HTTPException: _refuse},
        )
    registry = CollectorRegistry()
    # Only so that /docs offers a field for the key. The guard checks it.
    key_field = [Depends(HTTPBearer(auto_error=False))] if settings.key_digests else []
    routers = [perspective_routes(settings, detector), own_routes(detector, rewriter)]
    for router in (*routers, moderation_routes(detector)):
        app.include_router(router, dependencies=key_field)

    @app.get("/healthz", tags=["unbarb"])
    async def health() -> Response:
        """Answers once the detector does."""
        answer = await detector.answer(InferenceRequest([]))
        return respond({"status": "ok"}, answer)

    @app.get("/metrics", tags=["unbarb"])
    async def metrics() -> Response:
        """For Prometheus."""
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(PAGE / "index.html", headers=PAGE_POLICY)

    app.mount("/page", StaticFiles(directory=PAGE))
    app.add_middleware(AdmissionMiddleware, settings.key_digests)
    queues: dict[str, ModelQueue[Any]] = {"detector": detector}
    queues |= {"rewriter": rewriter} if rewriter else {}
    _document_refusals(paths := app.openapi()["paths"])
    app.add_middleware(MetricsMiddleware, registry, frozenset(paths), queues)
    return app


def _document_refusals(paths: dict[str, Any]) -> None:
    """FastAPI promises its own 422, and knows nothing of what the middleware and queues answer."""
    for path, operations in paths.items():
        for method, operation in operations.items():
            statuses = [*REFUSALS] if method == "post" else REFUSING_A_GET.get(path, [])
            responses = operation["responses"]
            responses.pop("422", None)
            responses |= {str(status): {"description": REFUSALS[status]} for status in statuses}
    paths["/v1/rewrite"]["post"]["responses"]["404"] = {"description": NO_REWRITER}


async def _refuse(_: Request, error: RequestValidationError | HTTPException) -> Response:
    if isinstance(error, HTTPException):
        raise ApiError(error.status_code, error.detail)
    raise invalid(error.errors())
