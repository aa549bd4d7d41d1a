"""Ray Serve deployments. Each model has its own, so slow rewrites do not hold up scores."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from ray import serve
from ray.exceptions import RayError
from ray.serve.exceptions import RayServeException
from ray.serve.handle import DeploymentHandle

from components.serving.protocol import ApiError, InferenceRequest, InferenceResult
from components.serving.queueing import REWRITING, SCORING, ModelQueue
from components.serving.replica import has_rewriter, isolating_failures, rewrite_batch, score_batch
from components.serving.settings import ServeSettings

Results = list[InferenceResult[Any] | None]
REQUESTS_PER_CALL, CALLS_PER_BATCH = 12, 2
SECONDS_TO_GATHER = 0.015
REWRITER_NICENESS = 10
WARM_UP = [InferenceRequest(["Good morning."])]
COMMON = {
    # A new replica starts before the old one stops, which first finishes its requests.
    "max_surge_percent": 100,
    "graceful_shutdown_timeout_s": 2 * REWRITING.seconds_per_turn,
    "max_constructor_retry_count": 3,
    "health_check_period_s": 2,
    # A line for each request costs time, and a path is the client's own text.
    "logging_config": {"enable_access_log": False},
}


class ModelService:
    def __init__(
        self, load: Callable[[], Callable[..., list[InferenceResult[Any]]]], niceness: int = 0
    ) -> None:
        # On Linux the niceness is this thread's, and that of the threads that it starts.
        self.thread = ThreadPoolExecutor(1, initializer=os.nice, initargs=(niceness,))
        self.answer = self.thread.submit(load).result()
        self.thread.submit(self.answer, WARM_UP).result()

    # With no wait, a batch is whatever arrived during the last one.
    @serve.batch(max_batch_size=CALLS_PER_BATCH, batch_wait_timeout_s=0)
    async def ask(self, calls: list[list[InferenceRequest]]) -> list[Results]:
        queries = [query for call in calls for query in call]
        work = self.thread.submit(isolating_failures, self.answer, queries)
        answers = iter(await asyncio.wrap_future(work))
        return [[next(answers) for _ in call] for call in calls]


class DetectorService(ModelService):
    def __init__(self, settings: ServeSettings) -> None:
        from components.detection.detector import load_detector

        load = partial(load_detector, settings.model, settings.exact, settings.threads)
        super().__init__(lambda: partial(score_batch, load()))


class RewriterService(ModelService):
    def __init__(self, settings: ServeSettings) -> None:
        from components.rewriting.rewriter import load_rewriter

        load = partial(load_rewriter, settings.model, max(1, settings.threads // 2), settings.exact)
        super().__init__(lambda: partial(rewrite_batch, load()), REWRITER_NICENESS)


@serve.ingress()
class Api:
    def __init__(
        self, settings: ServeSettings, detector: DeploymentHandle, rewriter: DeploymentHandle | None
    ) -> None:
        self.settings = settings
        self.detector = ModelQueue(BatchingHandle(detector), SCORING)
        self.rewriter = rewriter and ModelQueue(BatchingHandle(rewriter), REWRITING)

    def __serve_build_asgi_app__(self) -> Any:
        from components.serving.app import http_app

        return http_app(self.settings, self.detector, self.rewriter)


class BatchingHandle:
    """Sends jobs together, since a call between replicas costs half as much CPU as a score."""

    def __init__(self, service: DeploymentHandle) -> None:
        self.service = service.options(method_name="ask")

    async def __call__(self, query: InferenceRequest) -> InferenceResult[Any] | None:
        try:
            return await self._together(query)
        except (RayError, RayServeException):
            raise ApiError(503, "The model is not available. Try again.") from None

    @serve.batch(
        max_batch_size=REQUESTS_PER_CALL,
        batch_wait_timeout_s=SECONDS_TO_GATHER,
        max_concurrent_batches=SCORING.requests,
    )
    async def _together(self, queries: list[InferenceRequest]) -> Results:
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
            max_ongoing_requests=2 * CALLS_PER_BATCH,
            autoscaling_config=scaling | {"target_ongoing_requests": CALLS_PER_BATCH},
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
