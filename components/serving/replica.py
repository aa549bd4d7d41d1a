"""What runs beside a model: answering several requests at once, and trying it before it serves."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from components.core.errors import UserError, first_line
from components.detection.detector import load_detector
from components.runs.remote import run_of
from components.serving.protocol import Answer, Job, log_failure
from components.serving.settings import ServeSettings

if TYPE_CHECKING:
    from components.detection.detector import Detector
    from components.rewriting.rewriter import Rewriter

# No safe edit mends it, so a best effort tries every model.
SAMPLE = ["This long day has been full of shit."]


def score_jobs(detector: "Detector", jobs: Sequence[Job]) -> list[Answer]:
    from components.detection.explain import with_words

    texts = [text for job in jobs for text in job.texts]
    langs = [detector.language(text, job.lang, job.likely) for job in jobs for text in job.texts]
    verdicts, found = iter(detector.score(texts, langs)), iter(langs)

    def answer(job: Job) -> Answer:
        results = list(islice(verdicts, len(job.texts)))
        cuts = [detector.cuts(result["language_code"]) for result in results]
        results = with_words(detector, job.texts, results) if job.explain else results
        are_sure = [lang.is_sure for lang in islice(found, len(job.texts))]
        return Answer(detector.name, results, cuts, detector.languages, are_sure)

    return [answer(job) for job in jobs]


def rewrite_jobs(rewriter: "Rewriter", jobs: Sequence[Job]) -> list[Answer]:
    def rewritten(best_effort: bool) -> list[dict[str, Any]]:
        own = [job for job in jobs if job.best_effort == best_effort]
        texts = [text for job in own for text in job.texts]
        return rewriter.rewrite(texts, [job.lang for job in own for _ in job.texts], best_effort)

    results = {kind: iter(rewritten(kind)) for kind in {job.best_effort for job in jobs}}
    return [
        Answer(rewriter.detector.name, list(islice(results[job.best_effort], len(job.texts))))
        for job in jobs
    ]


def failing_alone(
    answer: Callable[[Sequence[Job]], list[Answer]], jobs: Sequence[Job]
) -> list[Answer | None]:
    """None for a job on which the model fails. The others of its batch are still answered."""
    try:
        return [*answer(jobs)]
    except Exception as error:
        if len(jobs) == 1:
            log_failure(error)
            return [None]
    return [failing_alone(answer, [job])[0] for job in jobs]


def has_rewriter(model: str) -> bool:
    return bool((run := run_of(model)) and run.record("rewriter"))


def tried_model(settings: ServeSettings) -> str:
    """Gives its name. Inside Ray Serve, a broken model would fail slowly and obscurely."""
    try:
        detector = load_detector(settings.model, settings.exact, threads=1)
        detector.score(SAMPLE)
        if has_rewriter(settings.model):
            from components.rewriting.rewriter import load_rewriter

            load_rewriter(settings.model, 1, detector=detector).rewrite(SAMPLE, ["en"], True)
    except UserError:
        raise
    except Exception as error:
        raise UserError(
            f"{settings.model} is damaged: {type(error).__name__}: {first_line(error)}"
        ) from None
    return detector.name
