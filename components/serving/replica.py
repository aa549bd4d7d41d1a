"""What runs beside a model: answering several requests at once, and trying it before it serves."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from components.core.errors import UserError, first_line
from components.detection.detector import Detector, load_detector
from components.detection.explain import with_explanations
from components.rewriting.edits import Rewritten
from components.runs.remote import run_of
from components.serving.protocol import InferenceRequest, InferenceResult
from components.serving.settings import ServeSettings

if TYPE_CHECKING:
    from components.rewriting.rewriter import Rewriter

# No safe edit mends it, so a best effort tries every model.
SAMPLE = ["This long day has been full of shit."]


def score_batch(detector: Detector, queries: Sequence[InferenceRequest]) -> list[InferenceResult]:
    texts = [text for query in queries for text in query.texts]
    langs = [
        detector.language(text, query.lang, query.likely)
        for query in queries
        for text in query.texts
    ]
    verdicts, found = iter(detector.score(texts, langs)), iter(langs)

    def answer(query: InferenceRequest) -> InferenceResult:
        results = list(islice(verdicts, len(query.texts)))
        thresholds = [detector.thresholds_for(result["language_code"]) for result in results]
        results = with_explanations(detector, query.texts, results) if query.explain else results
        are_sure = [lang.is_sure for lang in islice(found, len(query.texts))]
        return InferenceResult(detector.name, results, thresholds, detector.languages, are_sure)

    return [answer(query) for query in queries]


def rewrite_batch(
    rewriter: "Rewriter", queries: Sequence[InferenceRequest]
) -> list[InferenceResult[Rewritten]]:
    def rewritten(best_effort: bool) -> list[Rewritten]:
        own = [query for query in queries if query.best_effort == best_effort]
        texts = [text for query in own for text in query.texts]
        return rewriter.rewrite(
            texts, [query.lang for query in own for _ in query.texts], best_effort
        )

    results = {kind: iter(rewritten(kind)) for kind in {query.best_effort for query in queries}}
    return [
        InferenceResult(
            rewriter.detector.name, list(islice(results[query.best_effort], len(query.texts)))
        )
        for query in queries
    ]


def has_rewriter(model: str) -> bool:
    return bool((run := run_of(model)) and run.record("rewriter"))


def served_detector(settings: ServeSettings) -> Detector:
    detector = load_detector(settings.model, settings.exact, settings.threads)
    if settings.release not in (None, detector.name):
        raise UserError(
            f"{settings.model} was served as {settings.release}, and has been trained or reviewed "
            "since. To serve it as it is now, publish it."
        )
    return detector


def served_rewriter(settings: ServeSettings, detector: Detector) -> "Rewriter":
    from components.rewriting.rewriter import load_rewriter

    # Half the cores stay free for scores. With `exact`, PyTorch's threads are the detector's too.
    threads = None if settings.exact else max(1, settings.threads // 2)
    return load_rewriter(settings.model, threads, detector=detector)


def tried_models(settings: ServeSettings) -> tuple[Detector, "Rewriter | None"]:
    try:
        detector = served_detector(settings)
        detector.score(SAMPLE)
        rewriter = served_rewriter(settings, detector) if has_rewriter(settings.model) else None
        if rewriter:
            rewriter.rewrite(SAMPLE, ["en"], True)
    except UserError:
        raise
    except Exception as error:
        raise UserError(
            f"{settings.model} is damaged: {type(error).__name__}: {first_line(error)}"
        ) from None
    return detector, rewriter


def smoke_test(settings: ServeSettings) -> ServeSettings:
    """Adds the `release`. Inside Ray Serve, a broken model would fail slowly and obscurely."""
    return settings.model_copy(update={"release": tried_models(settings)[0].name})
