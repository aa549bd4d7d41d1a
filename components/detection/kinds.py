"""Fitting the outputs for the kinds of toxicity again, on the finished student's states.

After a short training they mostly repeat toxicity, so an insult scores as a threat. What tells the
kinds apart lies in directions of little variance, which a converged regression finds.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from torch import Tensor, nn

from components.batching import by_length
from components.detection.classifier import Classifier
from components.detection.saved_head import editing_head, has_offset
from components.detection.tuning import HEAD_WEIGHT, read_positions
from components.row import Row

ROWS_PER_COMBINATION = 600
INVERSE_PENALTIES = [0.01, 0.1, 1.0]
Array = NDArray[np.float64]


def kind_sample(rows: Sequence[Row], kinds: Sequence[str], seed: int) -> list[Row]:
    """Rare combinations of labels are kept whole. A row's `weight` is how many it stands for."""
    combinations: dict[tuple[object, ...], list[Row]] = {}
    for row in rows:
        if any(row[kind] is not None for kind in kinds):
            combinations.setdefault(tuple(row[key] for key in ("label", *kinds)), []).append(row)
    chooser = random.Random(seed)
    return [
        row | {"weight": len(alike) / size}
        for alike in combinations.values()
        for size in [min(len(alike), ROWS_PER_COMBINATION)]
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
                read = read[range(len(group)), read_positions(classifier, inputs["attention_mask"])]
            states[group] = read.float().cpu()
    return states


def refit_kinds(folder: Path, rows: Sequence[Row], kinds: Sequence[str]) -> None:
    """`rows` are from `kind_sample`, each with its `state` from `head_inputs`."""
    with_offset = has_offset(folder)
    with editing_head(folder) as head:
        for kind in kinds:
            known = [row for row in rows if row[kind] is not None]
            columns = (np.array([row[key] for row in known]) for key in ("state", kind, "weight"))
            states, labels, weights = columns
            fitted = _regression(states, labels, weights, with_offset)
            for part, values in head[kind].items():
                values.copy_(torch.as_tensor(fitted[part]))


def _regression(
    states: Array, labels: Array, weights: Array, with_offset: bool
) -> dict[str, Array]:
    centre, spread = states.mean(0) * with_offset, states.std(0) + 1e-6
    search = GridSearchCV(
        LogisticRegression(fit_intercept=with_offset, max_iter=1000),
        {"C": INVERSE_PENALTIES},
        scoring="neg_log_loss",
        cv=StratifiedKFold(3, shuffle=True, random_state=0),
    )
    search.fit((states - centre) / spread, labels, sample_weight=weights / weights.mean())
    weight = search.best_estimator_.coef_[0] / spread
    return {"weight": weight, "bias": search.best_estimator_.intercept_[0] - weight @ centre}
