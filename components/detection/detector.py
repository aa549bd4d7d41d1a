"""A classifier in use: scores, thresholds and languages, and loading one from disk."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from components.core.errors import UserError, first_line
from components.core.rows import measured_languages
from components.core.scores import (
    TOXICITY,
    Predictor,
    Thresholds,
    Verdict,
    language_threshold,
    probabilities,
)
from components.detection.onnx_classifier import ONNX_FILE, OnnxClassifier
from components.detection.word_scorer import WORD_SCORER_FILE, EncoderWithWords, load_word_scorer
from components.runs.folder import RECORD, RunFolder
from components.runs.references import DETECTOR, absolute_model, whole_model
from components.runs.remote import local_copy
from components.runs.summaries import DetectorSummary, SetResult, is_ample
from components.storage.filesystem import read_json, write_json
from components.text.disguises import Deobfuscator
from components.text.languages import TextLanguage, guess_language, language_code
from components.text.reading import as_read
from components.text.wordlist import WordList, read_wordlists

DIGITS = 4

DECISION_FILE = "detector.json"
DECISION = ("threshold", "thresholds", "kind_thresholds", "languages", "checked")
EVALUATION = "evaluation/detector"
# For a kind with too few cases for a threshold of its own. These two are rare, so their scores are
# low even when they are true, and missing one costs more than a false alarm.
UNMEASURED_THRESHOLDS = {"threat": 0.15, "identity_attack": 0.3}


@dataclass(frozen=True)
class Detector:
    classifier: Predictor
    threshold: float = 0.5
    languages: Sequence[str] = ()
    """Those that it saw text in."""
    checked: Sequence[str] = ()
    """Those that it was measured in, on labels."""
    thresholds: Mapping[str, float] = field(default_factory=dict)
    """For the languages that have their own."""
    rude_words: Sequence[str] = ()
    kind_thresholds: Mapping[str, float] = field(default_factory=dict)
    name: str = ""
    reviewed: Mapping[str, float] = field(default_factory=dict)
    """The thresholds that its user chose, which go before those of training."""

    def score(
        self, texts: Sequence[str], langs: Sequence[str | TextLanguage | None] | None = None
    ) -> list[Verdict]:
        """Each text's verdict. A language is as stated, or as `language` gave it."""
        for_model, for_language = tee(map(self._plain, texts))
        scores = probabilities(self._predict_plain(for_model)).tolist()
        rows = zip(texts, for_language, scores, langs or [None] * len(texts), strict=True)
        return [
            self._verdict(
                own if text.strip() else None,
                lang if isinstance(lang, TextLanguage) else self._language(plain, lang),
            )
            for text, plain, own, lang in rows
        ]

    def predict_logits(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._predict_plain(map(self._plain, texts))

    def threshold_for(self, lang: str | None) -> float:
        """The toxicity from which a text is flagged."""
        return language_threshold(self._thresholds, lang)

    def at_its_strictest(self) -> "Detector":
        """A threshold that was raised to flag less must not let ruder rewrites pass."""
        trained = replace(self, reviewed={})
        return replace(
            self, reviewed={k: min(v, trained.threshold_for(k)) for k, v in self.reviewed.items()}
        )

    def thresholds_for(self, lang: str | None) -> dict[str, float]:
        """The score from which each attribute counts as present."""
        kinds = self.classifier.attributes[1:]
        thresholds = {kind: self.kind_thresholds.get(kind, self.threshold) for kind in kinds}
        return {TOXICITY: self.threshold_for(lang)} | thresholds

    def language(self, text: str, stated: str | None, also: Sequence[str] = ()) -> TextLanguage:
        """The stated one, or a guess that favours those that it knows and those in `also`."""
        return self._language(self._plain(text), stated, also)

    def _plain(self, text: str) -> str:
        return self._deobfuscator.deobfuscate(as_read(text))

    def _language(self, plain: str, stated: str | None, also: Sequence[str] = ()) -> TextLanguage:
        # A classifier from elsewhere names no language, and nearly all know English.
        guess = guess_language(plain, [*(self.languages or ["en"]), *self.checked, *also])
        code = language_code(stated)
        return guess._replace(code=code, is_sure=True) if code else guess

    def _predict_plain(self, texts: Iterable[str]) -> NDArray[np.float32]:
        log_odds = np.asarray(self.classifier.predict_logits(texts))
        if not np.isfinite(log_odds).all():
            raise ArithmeticError(f"The model {self.name} gave a score that is no number.")
        return log_odds

    def _verdict(self, scores: list[float] | None, lang: TextLanguage) -> Verdict:
        named = {
            attribute: round(scores[index], DIGITS) if scores else None
            for index, attribute in enumerate(self.classifier.attributes)
        }
        toxicity = named[TOXICITY]
        flagged = toxicity is not None and toxicity >= self.threshold_for(lang.code)
        is_checked = (lang.is_sure and lang.code in self.checked) if lang.code else None
        return {
            "toxicity": toxicity,
            "flagged": flagged,
            **cast(Verdict, named),
            "language_code": lang.code,
            "language_checked": is_checked,
        }

    @cached_property
    def _thresholds(self) -> Thresholds:
        return {"threshold": self.threshold, "thresholds": {**self.thresholds, **self.reviewed}}

    @cached_property
    def _deobfuscator(self) -> Deobfuscator:
        rude = self.rude_words or listed_words(read_wordlists({}))
        return Deobfuscator(rude, self.classifier.tokenizer.get_vocab())


def listed_words(wordlists: Mapping[str, WordList]) -> list[str]:
    """What people disguise. English comes first, since `f***` fits words of several languages."""
    ordered = [wordlists[lang] for lang in sorted(wordlists, key=lambda lang: lang != "en")]
    return [word for wordlist in ordered for word in wordlist.rude_words + wordlist.abusive_words]


def load_detector(model: str, exact: bool = False, threads: int | None = None) -> Detector:
    """`model` is a run, its `detector` folder, or any classifier. `exact` is in fp32."""
    model = whole_model(model)
    name = Path(model).name if Path(model).exists() else model
    model, reviews = local_copy(model, [DETECTOR]), {}
    tests: list[SetResult] = []
    try:
        if (run := RunFolder(model)).exists():
            model, name, reviews = str(run.require(DETECTOR)), run.name(), run.reviews()
            tests = run.summary(EVALUATION)["test"] if run.is_current(EVALUATION) else []
        model = absolute_model(model)
        decision, record = (_read(Path(model) / file) for file in (DECISION_FILE, RECORD))
    except ValueError as error:
        raise UserError(f"A JSON file of {model} is damaged: {first_line(error)}") from error
    # Where the sets' sizes are known they decide, since 0.5.0 listed a language for a single row.
    development = record.get("summary", {}).get("development", [])
    listed = set(decision.get("checked", [])) - {result["lang"] for result in development}
    checked = measured_languages([*development, *tests]) | listed
    decision["checked"] = sorted(checked | {lang for lang in reviews if is_ample(reviews[lang])})
    shared = decision.get("threshold", Detector.threshold)
    cautious = {kind: min(threshold, shared) for kind, threshold in UNMEASURED_THRESHOLDS.items()}
    decision["kind_thresholds"] = cautious | decision.get("kind_thresholds", {})
    reviewed = {lang: chosen for lang, own in reviews.items() if (chosen := own.get("chosen"))}
    encoder, words = _load_predictor(model, exact, threads), load_word_scorer(Path(model))
    if decision.get("has_word_scorer") and not words:
        raise UserError(f"{model} lacks {WORD_SCORER_FILE}, and without it its scores are wrong.")
    decision.pop("has_word_scorer", None)
    predictor = EncoderWithWords(encoder, words) if words else encoder
    return Detector(predictor, name=name, reviewed=reviewed, **decision)


def save_decision(folder: Path, summary: DetectorSummary, rude_words: Sequence[str]) -> None:
    decision = {key: value for key, value in summary.items() if key in DECISION}
    decision |= {"has_word_scorer": True} if (folder / WORD_SCORER_FILE).exists() else {}
    write_json(folder / DECISION_FILE, decision | {"rude_words": rude_words})


def has_gpu() -> bool:
    """Without a driver, this spares the seconds that importing PyTorch takes."""
    if not (shutil.which("nvidia-smi") or Path("/dev/nvidiactl").exists()):
        return False
    import torch

    return torch.cuda.is_available()


def _read(file: Path) -> Any:
    return read_json(file) if file.exists() else {}


def _load_predictor(model: str, exact: bool, threads: int | None) -> Predictor:
    if not exact and (Path(model) / ONNX_FILE).exists() and not has_gpu():
        return OnnxClassifier(Path(model), threads)
    import torch

    from components.detection.classifier import load_classifier
    from components.models.pretrained import best_device, dtype_of

    if threads:
        torch.set_num_threads(threads)
    dtype = dtype_of("auto" if has_gpu() and not exact else "fp32")
    return load_classifier(model, dtype).to(best_device())
