"""Which weights of a classifier learn and in what precision, and saving the result whole."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from components.detection.classifier import Classifier, Inputs
from components.detection.loading import new_classifier
from components.detection.settings import ClassifierTraining
from components.detection.word_shifts import WordShifts
from components.pretrained import load_model, load_tokenizer
from components.training.large_models import recompute_layers, with_lora
from components.training.precision import computing_in, dtype_of
from components.training.settings import Precision

LAYER_NUMBER = re.compile(r"\.(?:layers?|h)\.(\d+)\.")
# DeBERTa normalises its position table in `encoder.LayerNorm`.
INPUT_WEIGHT = re.compile(r"embed|\.w[tp]e\.|encoder\.LayerNorm")
# Not `classifier.model.`, which is how a `Trainee` holds the whole model.
HEAD_WEIGHT = re.compile(r"(?:^|\.)(?:classifier|score)\.(?!model\.)")


class Reading(NamedTuple):
    log_odds: Tensor
    final: Tensor
    """The state that the head reads."""
    states: Sequence[Tensor]
    maps: Sequence[Tensor]


class Trainee(nn.Module):
    """A classifier in training. The embeddings of `words` learn, apart from the rest."""

    def __init__(
        self,
        base: str,
        attributes: Sequence[str],
        settings: ClassifierTraining,
        words: Iterable[str] = (),
        spared: Iterable[str] = (),
    ) -> None:
        super().__init__()
        self.settings = settings
        dtype = dtype_of(settings.precision) if settings.lora_rank else torch.float32
        self.classifier = new_classifier(base, attributes, settings.max_tokens, dtype)
        model = self.classifier.model
        self.table = model.get_input_embeddings()
        if rank := settings.lora_rank:
            frozen = [name for name, _ in model.named_modules() if self._is_in_frozen_layer(name)]
            self.classifier.model = with_lora(model, rank, frozen, "SEQ_CLS")
        self._choose_weights()
        if settings.activation_checkpointing:
            recompute_layers(model)
        self.word_shifts = WordShifts(self.table, self.classifier.tokenizer, words, spared)

    def encode(self, texts: Sequence[str]) -> Inputs:
        return self.classifier.encode(texts, self.settings.max_tokens)

    def forward(self, inputs: Inputs, maps: bool = False) -> Reading:
        with self.word_shifts.applied(self.table):
            return look(self.classifier, inputs, self.settings.precision, maps)

    def untuned(self, inputs: Inputs, maps: bool) -> Reading:
        """With LoRA: what the model read before this training."""
        with self.classifier.model.disable_adapter():
            return look(self.classifier, inputs, self.settings.precision, maps)

    def export(self, folder: Path) -> None:
        """Ends the training. Merged, the model needs neither peft nor this package."""
        self.word_shifts.merge_into(self.table)
        if self.settings.lora_rank:
            merged = self.classifier.model.merge_and_unload()
            self.classifier.model = merged.to(dtype_of(self.settings.precision))
        self.classifier.save(folder)

    def _choose_weights(self) -> None:
        for name, weight in self.classifier.model.named_parameters():
            is_input = INPUT_WEIGHT.search(name) and not LAYER_NUMBER.search(name)
            if self._is_in_frozen_layer(name) or (is_input and self.settings.freeze_embeddings):
                weight.requires_grad_(False)
            if weight.requires_grad:
                # In bf16, a small update would be rounded away.
                weight.data = weight.data.float()

    def _is_in_frozen_layer(self, name: str) -> bool:
        layer = LAYER_NUMBER.search(name)
        return layer is not None and int(layer[1]) < self.settings.frozen_layers


def require_trainable(base: str) -> None:
    """Downloads it too. In its own precision the weights are only mapped, not read."""
    load_tokenizer(base)
    load_model(AutoModelForSequenceClassification, base, dtype="auto")


def look(classifier: Classifier, inputs: Inputs, precision: Precision, maps: bool) -> Reading:
    """One pass, with what went on inside."""
    model, mask = classifier.model, inputs["attention_mask"]
    wanted = "eager" if maps else model.config._attn_implementation
    if wanted != model.config._attn_implementation:
        # Only the plain attention kernel returns its maps.
        model.set_attn_implementation(wanted)
    with computing_in(precision, mask.device):
        output = model(**inputs, output_hidden_states=True, output_attentions=maps)
    final = output.hidden_states[-1][torch.arange(len(mask)), read_positions(classifier, mask)]
    return Reading(
        classifier.log_odds(output.logits), final, output.hidden_states, output.attentions or ()
    )


def read_positions(classifier: Classifier, mask: Tensor) -> Tensor:
    """An encoder's head reads the first token, and a decoder's, which is `score`, the last."""
    last = mask.sum(1) - 1
    return last if hasattr(classifier.model, "score") else torch.zeros_like(last)
