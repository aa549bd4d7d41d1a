"""What runs beside a model: answering several requests at once, and trying it before it serves."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from components.core.errors import UserError, first_line
from components.detection.detector import load_detector
from components.rewriting.edits import Rewritten
from components.runs.remote import run_of
from components.serving.protocol import InferenceRequest, InferenceResult, Output, log_failure
from components.serving.settings import ServeSettings

if TYPE_CHECKING:
    from components.detection.detector import Detector
    from components.rewriting.rewriter import Rewriter

# No safe edit mends it, so a best effort tries every model.
SAMPLE = ["This long day has been full of shit."]


def score_batch(detector: "Detector", queries: Sequence[InferenceRequest]) -> list[InferenceResult]:
    from components.detection.explain import with_explanations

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


def isolating_failures(
    answer: Callable[[Sequence[InferenceRequest]], list[InferenceResult[Output]]],
    queries: Sequence[InferenceRequest],
) -> list[InferenceResult[Output] | None]:
    """None for a job on which the model fails. The others of its batch are still answered."""
    try:
        return [*answer(queries)]
    except Exception as error:
        if len(queries) == 1:
            log_failure(error)
            return [None]
    return [isolating_failures(answer, [query])[0] for query in queries]


def has_rewriter(model: str) -> bool:
    return bool((run := run_of(model)) and run.record("rewriter"))


def smoke_test(settings: ServeSettings) -> str:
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
