"""Classifiers from the hub, a folder or Detoxify, and new ones to train."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification

from components.detection.classifier import Classifier
from components.detection.entailment import entailment_classifier
from components.detection.labels import kind_outputs, toxic_outputs
from components.detection.prompting import prompted_classifier
from components.errors import UserError, suggest
from components.pretrained import explain_load_failure, load_model, load_tokenizer
from components.runs.references import DETOXIFY, ENTAIL, PROMPT, split_label

INDEPENDENT = "multi_label_classification"


def load_classifier(reference: str, dtype: torch.dtype = torch.float32) -> Classifier:
    """A trained classifier, in any of the forms of `components.runs.references`."""
    name, label = split_label(reference)
    if name.startswith(DETOXIFY):
        return _load_detoxify(name, label)
    if name.startswith(PROMPT):
        return prompted_classifier(name.removeprefix(PROMPT), dtype)
    if name.startswith(ENTAIL):
        return entailment_classifier(name.removeprefix(ENTAIL), label, dtype)
    model, loaded = load_model(
        AutoModelForSequenceClassification, name, dtype=dtype, output_loading_info=True
    )
    if loaded["missing_keys"]:
        raise UserError(
            f"'{name}' is not a trained text classifier: it has no classification head."
        )
    labels = [model.config.id2label[index] for index in range(model.config.num_labels)]
    toxic, independent = (
        toxic_outputs(labels, label, name),
        model.config.problem_type == INDEPENDENT,
    )
    return Classifier(model, load_tokenizer(name), toxic, independent, kind_outputs(labels))


def new_classifier(
    base: str, attributes: Sequence[str], window: int, dtype: torch.dtype = torch.float32
) -> Classifier:
    """An encoder or a decoder with an output for each attribute. A head of that size is kept."""
    if base.startswith(ENTAIL):
        classifier = load_classifier(base, dtype)
        classifier.window = min(classifier.window, window)
        return classifier
    model = load_model(
        AutoModelForSequenceClassification,
        base,
        dtype=dtype,
        id2label=dict(enumerate(attributes)),
        label2id={name: index for index, name in enumerate(attributes)},
        problem_type=INDEPENDENT,
        ignore_mismatched_sizes=True,
    )
    model.config.use_cache = False
    tokenizer = load_tokenizer(base)
    tokenizer.model_max_length = window
    return Classifier(model, tokenizer, [0], True, kind_outputs(attributes))


def _load_detoxify(name: str, label: str | None) -> Classifier:
    from detoxify.detoxify import MODEL_URLS, Detoxify

    which = name.removeprefix(DETOXIFY)
    if which not in MODEL_URLS and not Path(which).is_file():
        raise UserError(
            f"'{which}' is no Detoxify model or checkpoint. {suggest(which, MODEL_URLS)}"
        )
    supplying = (
        f"Fetch {MODEL_URLS[which]}, and name it as {DETOXIFY}FILE. " if which in MODEL_URLS else ""
    )
    with explain_load_failure(which, supplying):
        loaded = Detoxify(which) if which in MODEL_URLS else Detoxify(checkpoint=which)
    toxic = toxic_outputs(loaded.class_names, label, name)
    return Classifier(loaded.model, loaded.tokenizer, toxic, True, kind_outputs(loaded.class_names))
