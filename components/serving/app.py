"""All the routes as one ASGI application."""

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
from components.serving.own_routes import own_routes
from components.serving.perspective import perspective_routes
from components.serving.protocol import ApiError, InferenceRequest, invalid, respond
from components.serving.queueing import ModelQueue
from components.serving.settings import ServeSettings

PAGE = Path(__file__).parent / "page"
PAGE_POLICY = {"Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'"}


def http_app(
    settings: ServeSettings, detector: ModelQueue, rewriter: ModelQueue[Rewritten] | None
) -> FastAPI:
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
        answer = await detector.turn(InferenceRequest([]))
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
    app.add_middleware(MetricsMiddleware, registry, frozenset(app.openapi()["paths"]), queues)
    return app


async def _refuse(_: Request, error: RequestValidationError | HTTPException) -> Response:
    if isinstance(error, HTTPException):
        raise ApiError(error.status_code, error.detail)
    raise invalid(error.errors())
