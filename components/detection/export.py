"""Adding a fast copy to a trained classifier's folder, if it scores as the original does."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from components.detection.classifier import Classifier
from components.detection.fast import FAST_FILE, FastClassifier
from components.detection.int8_graph import ARCHITECTURES, int8_graph
from components.detection.loading import INDEPENDENT, load_classifier
from components.detection.reader import probabilities
from components.files.writing import read_json

TEXTS_TO_FIT, TEXTS_TO_CHECK = 48, 128
LARGEST_MEAN_DIFFERENCE = 0.02


@torch.inference_mode()
def export_int8(folder: Path, texts: Sequence[str]) -> dict[str, Any]:
    """Whether the copy is `kept`, and how far its furthest attribute is from the original's."""
    if not _is_exportable(folder):
        return {"kept": False}
    classifier = load_classifier(str(folder))
    graph = int8_graph(classifier, _peaks(classifier, texts[:TEXTS_TO_FIT]))
    about = {"attributes": json.dumps(classifier.attributes), "window": str(classifier.window)}
    onnx.helper.set_model_props(graph, about)
    onnx.save(graph, folder / FAST_FILE)

    checked = texts[-TEXTS_TO_CHECK:]
    fast, exact = (probabilities(r.read(checked)) for r in (FastClassifier(folder), classifier))
    difference = float(abs(fast - exact).mean(0).max())
    kept = difference <= LARGEST_MEAN_DIFFERENCE
    if not kept:
        (folder / FAST_FILE).unlink()
    return {"kept": kept, "mean_difference": difference}


def _is_exportable(folder: Path) -> bool:
    """Known without loading the model, which may not fit this machine."""
    config = read_json(folder / "config.json")
    return (
        config["model_type"] in ARCHITECTURES
        and config["hidden_act"] == "gelu"
        and config.get("problem_type") == INDEPENDENT
        and (folder / "tokenizer.json").exists()
    )


def _peaks(classifier: Classifier, texts: Sequence[str]) -> dict[nn.Module, Tensor]:
    peaks: dict[nn.Module, Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        peak = inputs[0].abs().flatten(0, -2).amax(0)
        peaks[layer] = peak.maximum(peaks.get(layer, peak))

    with ExitStack() as hooks:
        for layer in classifier.model.modules():
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(note))
        for text in texts:
            classifier.read([text])
    return peaks
