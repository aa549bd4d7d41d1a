"""A saved classifier's last layer: refitting the kinds of toxicity, and calibrating it.

It is edited on disk, since the model may not fit this machine.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from torch import Tensor, nn

from components.core.rows import Row
from components.detection.classifier import Classifier
from components.distillation.finetuning import HEAD_WEIGHT, pooled_positions
from components.models.pretrained import by_length
from components.runs.summaries import Calibration
from components.storage.filesystem import read_json

ROWS_PER_COMBINATION, FEWER_ROWS = 600, 250
INVERSE_PENALTIES = [0.01, 0.1, 1.0]
Array = NDArray[np.float64]

Output = dict[str, Tensor]
"""Views of one attribute's `weight` and, if the head has one, its `bias`."""


def kind_sample(
    rows: Sequence[Row], kinds: Sequence[str], seed: int, most: int = ROWS_PER_COMBINATION
) -> list[Row]:
    """Rare combinations of labels are kept whole. A row's `weight` is how many it stands for."""
    combinations: dict[tuple[object, ...], list[Row]] = {}
    for row in rows:
        if any(row.get(kind) is not None for kind in kinds):
            key = tuple(row.get(key) for key in ("label", *kinds))
            combinations.setdefault(key, []).append(dict.fromkeys(kinds) | row)
    chooser = random.Random(seed)
    return [
        row | {"weight": len(alike) / size}
        for alike in combinations.values()
        for size in [min(len(alike), most)]
        for row in chooser.sample(alike, size)
    ]


@torch.inference_mode()
def head_inputs(classifier: Classifier, texts: Sequence[str]) -> Tensor:
    """What the last layer reads of each text's first window."""
    last = [
        module
        for name, module in classifier.model.named_modules()
        if isinstance(module, nn.Linear) and HEAD_WEIGHT.search(f"{name}.")
    ][-1]
    states, seen = torch.empty(len(texts), last.in_features), []
    lengths = classifier.encode(texts, classifier.window)["attention_mask"].sum(1).tolist()
    with last.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        for group in by_length(lengths):
            inputs = classifier.encode([texts[index] for index in group], classifier.window)
            classifier(inputs)
            read = seen.pop()
            if read.ndim == 3:
                read = read[
                    range(len(group)), pooled_positions(classifier, inputs["attention_mask"])
                ]
            states[group] = read.float().cpu()
    return states


def refit_kinds(folder: Path, rows: Sequence[Row], kinds: Sequence[str]) -> None:
    """Fits the outputs for the kinds again, on rows from `kind_sample` with their `state`.

    After a short training they mostly repeat toxicity, so an insult scores as a threat. What tells
    the kinds apart lies in directions of little variance, which a converged regression finds.
    """
    with_bias = has_bias(folder)
    with editing_head(folder) as head:
        for kind in kinds:
            known = [row for row in rows if row[kind] is not None]
            columns = (np.array([row[key] for row in known]) for key in ("state", kind, "weight"))
            states, labels, weights = columns
            fitted = _regression(states, labels, weights, with_bias)
            for part, values in head[kind].items():
                values.copy_(torch.as_tensor(fitted[part]))


def _regression(states: Array, labels: Array, weights: Array, with_bias: bool) -> dict[str, Array]:
    centre, spread = states.mean(0) * with_bias, states.std(0) + 1e-6
    search = GridSearchCV(
        LogisticRegression(fit_intercept=with_bias, max_iter=1000),
        {"C": INVERSE_PENALTIES},
        scoring="neg_log_loss",
        cv=StratifiedKFold(3, shuffle=True, random_state=0),
    )
    search.fit((states - centre) / spread, labels, sample_weight=weights / weights.mean())
    weight = search.best_estimator_.coef_[0] / spread
    return {"weight": weight, "bias": search.best_estimator_.intercept_[0] - weight @ centre}


def has_bias(folder: Path) -> bool:
    """The head of a decoder has no bias."""
    return any(name.endswith("bias") for name in _last_layer(folder))


@contextmanager
def editing_head(folder: Path) -> Iterator[dict[str, Output]]:
    """Gives each attribute's output, to change in place."""
    places = _last_layer(folder)
    files = {file: load_file(file) for file in set(places.values())}
    yield {
        attribute: {name.split(".")[-1]: files[file][name][row] for name, file in places.items()}
        for attribute, row in _rows(folder).items()
    }
    for file, weights in files.items():
        save_file(weights, file.with_suffix(".new"), {"format": "pt"})
        file.with_suffix(".new").replace(file)


def _rows(folder: Path) -> dict[str, int]:
    return read_json(folder / "config.json")["label2id"]


def _last_layer(folder: Path) -> dict[str, Path]:
    outputs = len(_rows(folder))
    found: dict[str, Path] = {}
    for file in folder.glob("*.safetensors"):
        with safe_open(file, "pt") as weights:
            head = filter(HEAD_WEIGHT.search, weights.keys())
            found |= {n: file for n in head if weights.get_slice(n).get_shape()[0] == outputs}
    return found


def calibrate_head(folder: Path, calibration: Calibration) -> None:
    """In the weights themselves, the calibration reaches every program that loads them."""
    with editing_head(folder) as head:
        for attribute, (scale, offset) in calibration.items():
            for part, values in head[attribute].items():
                values.mul_(scale).add_(offset if part == "bias" else 0)
