"""Ray Serve deployments. Each model has its own, so slow rewrites do not hold up scores."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from ray import serve
from ray.exceptions import RayError
from ray.serve.exceptions import RayServeException
from ray.serve.handle import DeploymentHandle

from components.serving.checking import has_rewriter
from components.serving.jobs import Answer, Job, failing_alone, rewrite_jobs, score_jobs
from components.serving.queueing import REWRITING, SCORING, ModelQueue
from components.serving.refusal import Refusal
from components.serving.settings import ServeSettings

JOBS_PER_BATCH = 16
REWRITER_NICENESS = 10
WARM_UP = [Job(["Good morning."])]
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
    def __init__(self, load: Callable[[], Callable[..., list[Answer]]], niceness: int = 0) -> None:
        # On Linux the niceness is this thread's, and that of the threads that it starts.
        self.thread = ThreadPoolExecutor(1, initializer=os.nice, initargs=(niceness,))
        self.answer = self.thread.submit(load).result()
        self.thread.submit(self.answer, WARM_UP).result()

    # With no wait, a batch is whatever arrived during the last one.
    @serve.batch(max_batch_size=JOBS_PER_BATCH, batch_wait_timeout_s=0)
    async def ask(self, jobs: list[Job]) -> list[Answer | None]:
        return await asyncio.wrap_future(self.thread.submit(failing_alone, self.answer, jobs))


class Detector(ModelService):
    def __init__(self, settings: ServeSettings) -> None:
        from components.detection.stored import load_detector

        load = partial(load_detector, settings.model, settings.exact, settings.threads)
        super().__init__(lambda: partial(score_jobs, load()))


class Rewriter(ModelService):
    def __init__(self, settings: ServeSettings) -> None:
        from components.rewriting.loading import load_rewriter

        load = partial(load_rewriter, settings.model, max(1, settings.threads // 2))
        super().__init__(lambda: partial(rewrite_jobs, load()), REWRITER_NICENESS)


@serve.ingress()
class Api:
    def __init__(
        self, settings: ServeSettings, detector: DeploymentHandle, rewriter: DeploymentHandle | None
    ) -> None:
        self.settings = settings
        self.detector = ModelQueue(_caller(detector), SCORING)
        self.rewriter = rewriter and ModelQueue(_caller(rewriter), REWRITING)

    def __serve_build_asgi_app__(self) -> Any:
        from components.serving.app import http_app

        return http_app(self.settings, self.detector, self.rewriter)


def _caller(service: DeploymentHandle) -> Callable[[Job], Awaitable[Answer | None]]:
    ask = service.options(method_name="ask")

    async def call(job: Job, tries: int = 2) -> Answer | None:
        try:
            return await ask.remote(job)
        except (RayError, RayServeException):
            # Its replica died. Asking again waits for another.
            if tries > 1:
                return await call(job, tries - 1)
            raise Refusal(503, "The model is not available. Try again.") from None

    return call


def application(settings: ServeSettings) -> Any:
    nodes: dict[str, Any] = {"label_selector": settings.node_labels}

    def holding_model(service: type, busy_from: int) -> Any:
        scaling = {"min_replicas": 1, "max_replicas": settings.max_replicas, "upscale_delay_s": 5}
        return serve.deployment(
            service,
            max_ongoing_requests=2 * JOBS_PER_BATCH,
            autoscaling_config=scaling | {"target_ongoing_requests": busy_from},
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
    rewriter = holding_model(Rewriter, 4) if has_rewriter(settings.model) else None
    return api.bind(settings, holding_model(Detector, JOBS_PER_BATCH), rewriter)
