"""Scoring and rewriting from Python, with no Ray. Heavy imports wait until they are needed."""

import os
from collections.abc import Iterable
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from components.core.scores import Verdict
    from components.rewriting.edits import Rewritten
    from components.rewriting.rewriter import Rewriter


class Model:
    """Its results have the fields of `unbarb score` and `unbarb rewrite`."""

    def __init__(self, model: str | os.PathLike[str], exact: bool = False) -> None:
        from components.detection.detector import load_detector

        self._location = os.fspath(model)
        self._detector = load_detector(self._location, exact)
        # A tokenizer cannot be used by two threads at once.
        self._turn = Lock()
        self.name = self._detector.name

    def score(
        self, texts: Iterable[str], lang: str | None = None, explain: bool = False
    ) -> list["Verdict"]:
        """With `explain`, each result names the `words` that got it flagged."""
        from components.detection.explain import with_explanations

        texts = _checked(texts)
        with self._turn:
            results = self._detector.score(texts, _stated(lang, texts))
            return with_explanations(self._detector, texts, results) if explain else results

    def rewrite(
        self, texts: Iterable[str], lang: str | None = None, best_effort: bool = False
    ) -> list["Rewritten"]:
        texts = _checked(texts)
        with self._turn:
            return self._rewriter.rewrite(texts, _stated(lang, texts), best_effort)

    @cached_property
    def _rewriter(self) -> "Rewriter":
        from components.rewriting.rewriter import load_rewriter

        return load_rewriter(self._location, detector=self._detector)


def load(model: str | os.PathLike[str], exact: bool = False) -> Model:
    """A run, or a classifier from the hub or a folder. `exact` scores in full precision."""
    return Model(model, exact)


def serve_application(args: dict[str, Any]) -> Any:
    """For the `import_path` of a Serve config. A broken model fails here, and changes nothing."""
    from actors.serving import application
    from components.serving.replica import smoke_test
    from components.serving.settings import ServeSettings

    return application(smoke_test(ServeSettings(**args)))


def _stated(lang: str | None, texts: list[str]) -> list[str | None]:
    from components.text.languages import stated_language

    return [stated_language(lang)] * len(texts)


def _checked(texts: Iterable[str]) -> list[str]:
    from components.files.comments import as_text

    if isinstance(texts, str):
        raise TypeError("Give a list of texts, as in [text].")
    return [as_text(text) for text in texts]
