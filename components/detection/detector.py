"""A classifier in use: scores, a threshold, and the languages that it can judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from components.detection.classifier import Classifier, load_classifier
from components.files.writing import read_json, write_json
from components.pretrained import best_device
from components.runs.folder import RunFolder
from components.runs.references import absolute_model

DECISION_FILE = "detector.json"
DIGITS = 4


@dataclass(frozen=True)
class Detector:
    classifier: Classifier
    threshold: float = 0.5
    languages: Sequence[str] = ()

    def score(self, texts: Sequence[str]) -> list[dict[str, Any]]:
        scores = iter(self.classifier.score([text for text in texts if text.strip()]))
        rounded = [round(next(scores), DIGITS) if text.strip() else None for text in texts]
        return [{"toxicity": s, "flagged": s is not None and s >= self.threshold} for s in rounded]


def load_detector(model: str) -> Detector:
    """`model` is a run, its `detector` folder, or any classifier."""
    if "://" not in model and (run := RunFolder(model)).exists():
        model = str(run.require("detector"))
    model = absolute_model(model)
    decision = Path(model) / DECISION_FILE
    classifier = load_classifier(model).to(best_device())
    return (
        Detector(classifier, **read_json(decision)) if decision.exists() else Detector(classifier)
    )


def save_decision(folder: Path, threshold: float, languages: list[str]) -> None:
    write_json(folder / DECISION_FILE, {"threshold": threshold, "languages": languages})
