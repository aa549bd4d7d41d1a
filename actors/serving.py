"""Ray Serve deployments. Each model has its own, so slow rewrites do not hold up scores."""

import asyncio
from functools import partial
from typing import Any

from ray import serve
from ray.exceptions import RayError
from ray.serve.exceptions import RayServeException
from ray.serve.handle import DeploymentHandle

from components.serving.protocol import ApiError, InferenceRequest, InferenceResult
from components.serving.queueing import REWRITING, SCORING, ModelQueue
from components.serving.replica import (
    has_rewriter,
    rewrite_batch,
    score_batch,
    served_detector,
    served_rewriter,
)
from components.serving.settings import ServeSettings
from components.serving.worker import ModelWorker

Results = list[InferenceResult[Any] | None]
REQUESTS_PER_CALL, CALLS_PER_REPLICA = 12, 2
SECONDS_TO_GATHER = 0.015
REWRITER_NICENESS = 10
COMMON = {
    # A new replica starts before the old one stops, which first finishes its requests.
    "max_surge_percent": 100,
    "graceful_shutdown_timeout_s": 2 * REWRITING.seconds_per_part,
    "max_constructor_retry_count": 3,
    "health_check_period_s": 2,
    # A line for each request costs time, and a path is the client's own text.
    "logging_config": {"enable_access_log": False},
}


class ModelService:
    worker: ModelWorker[Any]

    async def ask(self, queries: list[InferenceRequest]) -> Results:
        return await asyncio.gather(*map(self.worker, queries))


class DetectorService(ModelService):
    def __init__(self, settings: ServeSettings) -> None:
        self.worker = ModelWorker(lambda: partial(score_batch, served_detector(settings)))


class RewriterService(ModelService):
    def __init__(self, settings: ServeSettings) -> None:
        self.worker = ModelWorker(
            lambda: partial(rewrite_batch, served_rewriter(settings, served_detector(settings))),
            REWRITER_NICENESS,
        )


@serve.ingress()
class Api:
    def __init__(
        self, settings: ServeSettings, detector: DeploymentHandle, rewriter: DeploymentHandle | None
    ) -> None:
        self.settings = settings
        self.detector = ModelQueue(BatchingHandle(detector), SCORING)
        self.rewriter = rewriter and ModelQueue(BatchingHandle(rewriter), REWRITING)

    async def close(self) -> None:
        """Serve would stop the models while a request still has parts for them."""
        await asyncio.gather(*(queue.close() for queue in (self.detector, self.rewriter) if queue))

    def __serve_build_asgi_app__(self) -> Any:
        from components.serving.app import http_app

        return http_app(self.settings, self.detector, self.rewriter)


class BatchingHandle:
    """Sends short requests together, since a call between replicas costs about half a score."""

    def __init__(self, service: DeploymentHandle) -> None:
        self.service = service.options(method_name="ask")

    async def __call__(self, query: InferenceRequest) -> InferenceResult[Any] | None:
        try:
            return await self._together(query) if query.is_short else (await self._ask([query]))[0]
        except (RayError, RayServeException):
            raise ApiError(503, "The model is not available. Try again.") from None

    @serve.batch(
        max_batch_size=REQUESTS_PER_CALL,
        batch_wait_timeout_s=SECONDS_TO_GATHER,
        max_concurrent_batches=SCORING.requests,
    )
    async def _together(self, queries: list[InferenceRequest]) -> Results:
        return await self._ask(queries)

    async def _ask(self, queries: list[InferenceRequest]) -> Results:
        try:
            return await self.service.remote(queries)
        except RayError:
            # Its replica died. Asking again waits for another.
            return await self.service.remote(queries)


def application(settings: ServeSettings) -> Any:
    nodes: dict[str, Any] = {"label_selector": settings.node_labels}

    def holding_model(service: type, name: str) -> Any:
        scaling = {"min_replicas": 1, "max_replicas": settings.max_replicas, "upscale_delay_s": 5}
        return serve.deployment(
            service,
            name=name,
            # Every long request is a call, and a short one must not wait for their places.
            max_ongoing_requests=2 * SCORING.requests,
            autoscaling_config=scaling | {"target_ongoing_requests": CALLS_PER_REPLICA},
            ray_actor_options=nodes | {"num_cpus": settings.threads, "num_gpus": settings.gpus},
            **COMMON,
        ).bind(settings)

    api = serve.deployment(
        Api,
        max_ongoing_requests=512,
        max_queued_requests=512,
        ray_actor_options=nodes | {"num_cpus": 0},
        **COMMON,
    )
    rewriter = holding_model(RewriterService, "Rewriter") if has_rewriter(settings.model) else None
    return api.bind(settings, holding_model(DetectorService, "Detector"), rewriter)
