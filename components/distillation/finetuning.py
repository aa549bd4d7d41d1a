"""A classifier in training: which of its weights learn, and plain fine-tuning on labels."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from components.core.rows import Row
from components.core.scores import KINDS, TOXICITY
from components.core.settings import Precision
from components.detection.classifier import Classifier, Inputs, new_classifier
from components.distillation import losses
from components.distillation.settings import ClassifierTraining
from components.models.pretrained import autocast, dtype_of, load_model, load_tokenizer
from components.training.large_models import recompute_layers, with_lora
from components.training.objective import Batch, Objective

LAYER_NUMBER = re.compile(r"\.(?:layers?|h)\.(\d+)\.")
# DeBERTa normalises its position table in `encoder.LayerNorm`.
INPUT_WEIGHT = re.compile(r"embed|\.w[tp]e\.|encoder\.LayerNorm")
# Not `classifier.model.`, which is how a `TrainableClassifier` holds the whole model.
HEAD_WEIGHT = re.compile(r"(?:^|\.)(?:classifier|score)\.(?!model\.)")

MIN_EXAMPLES_OF_A_KIND = 5
WORD_LOG_ODDS = "word_log_odds"


class ForwardPass(NamedTuple):
    log_odds: Tensor
    final: Tensor
    """The state that the head reads."""
    states: Sequence[Tensor]
    maps: Sequence[Tensor]


class TrainableClassifier(nn.Module):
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
        self.classifier = new_classifier(
            base, attributes, settings.max_tokens, dtype, settings.layers
        )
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

    def forward(self, inputs: Inputs, maps: bool = False) -> ForwardPass:
        with self.word_shifts.applied(self.table):
            return forward_pass(self.classifier, inputs, self.settings.precision, maps)

    def untuned(self, inputs: Inputs, maps: bool) -> ForwardPass:
        """With LoRA: what the model read before this training."""
        with self.classifier.model.disable_adapter():
            return forward_pass(self.classifier, inputs, self.settings.precision, maps)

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


def forward_pass(
    classifier: Classifier, inputs: Inputs, precision: Precision, maps: bool
) -> ForwardPass:
    """One pass, with what went on inside."""
    model, mask = classifier.model, inputs["attention_mask"]
    wanted = "eager" if maps else model.config._attn_implementation
    if wanted != model.config._attn_implementation:
        # Only the plain attention kernel returns its maps.
        model.set_attn_implementation(wanted)
    with autocast(precision, mask.device):
        output = model(**inputs, output_hidden_states=True, output_attentions=maps)
    final = output.hidden_states[-1][torch.arange(len(mask)), pooled_positions(classifier, mask)]
    return ForwardPass(
        classifier.log_odds(output.logits), final, output.hidden_states, output.attentions or ()
    )


def pooled_positions(classifier: Classifier, mask: Tensor) -> Tensor:
    """An encoder's head reads the first token, and a decoder's, which is `score`, the last."""
    last = mask.sum(1) - 1
    return last if hasattr(classifier.model, "score") else torch.zeros_like(last)


class WordShifts(nn.Module):
    """A change to the embeddings of listed words, which learn while the table is frozen."""

    def __init__(
        self, table: Any, tokenizer: Any, words: Iterable[str], spared: Iterable[str]
    ) -> None:
        super().__init__()

        def tokens(texts: Iterable[str]) -> set[int]:
            return {
                t for text in texts for t in tokenizer.encode(f" {text}", add_special_tokens=False)
            }

        self.tokens = sorted(tokens(words) - tokens(spared) - set(tokenizer.all_special_ids))
        slots = torch.zeros(table.num_embeddings, dtype=torch.long)
        slots[self.tokens] = torch.arange(1, len(self.tokens) + 1)
        self.slots: Tensor
        self.register_buffer("slots", slots, persistent=False)
        zeros = torch.zeros(len(self.tokens) + 1, table.embedding_dim)
        self.shifts = nn.Embedding.from_pretrained(zeros, freeze=not self.tokens, padding_idx=0)
        # Some tables, such as Gemma's, scale what they give.
        self.scale = float(getattr(table, "embed_scale", 1))

    @contextmanager
    def applied(self, table: nn.Module) -> Iterator[None]:
        def shift(_: nn.Module, ids: tuple[Tensor], embeddings: Tensor) -> Tensor:
            return embeddings + self.scale * self.shifts(self.slots[ids[0]]).to(embeddings.dtype)

        with table.register_forward_hook(shift, prepend=True):
            yield

    def merge_into(self, table: Any) -> None:
        table.weight.data[self.tokens] += self.shifts.weight.data[1:].to(table.weight.dtype)


def learnable_attributes(rows: Sequence[Row]) -> list[str]:
    def is_learnable(kind: str) -> bool:
        labels = [row[kind] for row in rows]
        return min(labels.count(0), labels.count(1)) >= MIN_EXAMPLES_OF_A_KIND

    return [TOXICITY, *filter(is_learnable, KINDS)]


def texts_of(rows: Sequence[Row]) -> list[str]:
    return [row["text"] for row in rows]


def label_loss(log_odds: Tensor, rows: Sequence[Row], attributes: Sequence[str]) -> Tensor:
    labels = [[row.get(field) for field in ("label", *attributes[1:])] for row in rows]
    targets = [[torch.nan if label is None else float(label) for label in row] for row in labels]
    whole = torch.column_stack([whole_toxicity(log_odds, rows), log_odds[:, 1:]])
    return losses.label_divergence(whole, torch.tensor(targets, device=log_odds.device))


def whole_toxicity(log_odds: Tensor, rows: Sequence[Row]) -> Tensor:
    """With what the word scorer will add, so that the encoder learns only what that misses.

    A row with a `margin` has to score that much higher to count as learned.
    """
    shifts = [(row.get(WORD_LOG_ODDS) or 0) - (row.get("margin") or 0) for row in rows]
    return log_odds[:, 0] + log_odds.new_tensor(shifts)


class SupervisedObjective(Objective):
    """Makes the teacher, and adapts a detector to a user's labels. Reads any number of streams."""

    def __init__(self, base: str, attributes: list[str], settings: ClassifierTraining) -> None:
        super().__init__()
        self.trainee = TrainableClassifier(base, attributes, settings)
        self.attributes = attributes

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        return {stream: self._loss(rows) for stream, rows in batch.items()}

    def export(self, folder: Path) -> None:
        self.trainee.export(folder)

    def own_rate(self, weight: str) -> float | None:
        return self.trainee.settings.head_learning_rate if HEAD_WEIGHT.search(weight) else None

    def _loss(self, rows: list[Row]) -> Tensor:
        log_odds = self.trainee(self.trainee.encode(texts_of(rows))).log_odds
        return label_loss(log_odds, rows, self.attributes)
