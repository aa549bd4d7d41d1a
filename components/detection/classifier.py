"""Any text classifier, reduced to one number: the log-odds that a text is toxic."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from components.batching import by_length
from components.detection.labels import toxic_outputs
from components.errors import UserError, suggest
from components.pretrained import explain_load_failure, load_model, load_tokenizer
from components.runs.references import DETOXIFY, split_label

LONGEST_WINDOW = 512


class Classifier(nn.Module):
    def __init__(self, model: Any, tokenizer: Any, toxic: list[int], independent: bool) -> None:
        super().__init__()
        self.model = model
        self.tokenizer = tokenizer
        self.toxic = toxic
        self.independent = independent or model.config.num_labels == 1
        if tokenizer.pad_token is None:
            tokenizer.pad_token = tokenizer.eos_token
            model.config.pad_token_id = tokenizer.pad_token_id
        positions = getattr(model.config, "max_position_embeddings", LONGEST_WINDOW)
        self.window = min(tokenizer.model_max_length, positions, LONGEST_WINDOW)
        self.eval()

    def log_odds(self, logits: Tensor) -> Tensor:
        toxic = logits[:, self.toxic].float()
        if self.independent:
            return toxic.amax(-1)
        rest = [index for index in range(logits.shape[1]) if index not in self.toxic]
        return toxic.logsumexp(-1) - logits[:, rest].float().logsumexp(-1)

    def encode(self, texts: Sequence[str], max_tokens: int) -> dict[str, Tensor]:
        """The first tokens of each text, for training."""
        limit = min(max_tokens, self.window)
        return self._pad(self.tokenizer(list(texts), truncation=True, max_length=limit).input_ids)

    def forward(self, inputs: dict[str, Tensor]) -> Tensor:
        return self.log_odds(self.model(**inputs).logits)

    @torch.inference_mode()
    def score(self, texts: Sequence[str]) -> list[float]:
        """Toxicity from 0 to 1. Of a long text's overlapping windows, the worst counts."""
        if not texts:
            return []
        windows = self.tokenizer(
            list(texts),
            truncation=True,
            max_length=self.window,
            stride=self.window // 8,
            return_overflowing_tokens=True,
        )
        scores = [0.0] * len(texts)
        for group in by_length([len(ids) for ids in windows.input_ids]):
            batch = self._pad([windows.input_ids[index] for index in group])
            for index, score in zip(group, self(batch).sigmoid().tolist(), strict=True):
                text = windows.overflow_to_sample_mapping[index]
                scores[text] = max(score, scores[text])
        return scores

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def _pad(self, ids: list[list[int]]) -> dict[str, Tensor]:
        padded = self.tokenizer.pad({"input_ids": ids}, return_tensors="pt")
        return {
            name: padded[name].to(self.model.device) for name in ("input_ids", "attention_mask")
        }


def load_classifier(reference: str) -> Classifier:
    """A trained classifier: `NAME`, `FOLDER` or `detoxify:NAME`, each with an optional `#LABEL`."""
    name, label = split_label(reference)
    if name.startswith(DETOXIFY):
        return _load_detoxify(name, label)
    model, loaded = load_model(AutoModelForSequenceClassification, name, output_loading_info=True)
    if loaded["missing_keys"]:
        raise UserError(
            f"'{name}' is not a trained text classifier: it has no classification head."
        )
    labels = [model.config.id2label[index] for index in range(model.config.num_labels)]
    independent = model.config.problem_type == "multi_label_classification"
    return Classifier(model, load_tokenizer(name), toxic_outputs(labels, label, name), independent)


def new_classifier(encoder: str, window: int) -> Classifier:
    """An encoder with a two-way head, ready for tuning on texts of up to `window` tokens."""
    model = load_model(
        AutoModelForSequenceClassification,
        encoder,
        id2label={0: "neutral", 1: "toxic"},
        label2id={"neutral": 0, "toxic": 1},
        problem_type="single_label_classification",
        ignore_mismatched_sizes=True,
    )
    tokenizer = load_tokenizer(encoder)
    tokenizer.model_max_length = window
    return Classifier(model, tokenizer, toxic=[1], independent=False)


def _load_detoxify(name: str, label: str | None) -> Classifier:
    from detoxify.detoxify import MODEL_URLS, Detoxify

    which = name.removeprefix(DETOXIFY)
    if which not in MODEL_URLS and not Path(which).is_file():
        raise UserError(
            f"'{which}' is no Detoxify model or checkpoint. {suggest(which, MODEL_URLS)}"
        )
    with explain_load_failure(name):
        loaded = Detoxify(which) if which in MODEL_URLS else Detoxify(checkpoint=which)
    toxic = toxic_outputs(loaded.class_names, label, name)
    return Classifier(loaded.model, loaded.tokenizer, toxic, independent=True)
