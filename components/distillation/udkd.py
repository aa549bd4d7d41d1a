"""One step of UD-KD (the paper's Algorithm 1), with our terms and those of its baselines.

Dropout stays off: it would add noise to the attention maps that CKA compares, and to the two
predictions that AID compares.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from components.core.rows import Row
from components.detection.classifier import Classifier, Inputs, load_classifier
from components.distillation import losses
from components.distillation.finetuning import (
    HEAD_WEIGHT,
    ForwardPass,
    TrainableClassifier,
    forward_pass,
    label_loss,
    texts_of,
    whole_toxicity,
)
from components.distillation.settings import DetectorSettings
from components.models.pretrained import dtype_of
from components.training.objective import Batch, Objective

Terms = dict[str, Tensor]
SOURCE, TARGET, RATED = "labelled", "unlabelled", "rated"


@dataclass(frozen=True)
class UDKDInputs:
    student: str
    teacher: str
    attributes: list[str]
    identity_sentences: list[list[str]]
    """A list for each template, with a sentence for each group."""
    words: Sequence[str] = ()
    """Those whose embeddings learn."""
    spared: Sequence[str] = ()
    """Those whose embeddings do not, even where they share a token with one of `words`."""


class UDKD(Objective):
    """Reads the stream `labelled`, `unlabelled` if it is there, and any others for their labels.

    The `label` of an unlabelled row is its teachers' opinion. A term of weight 0 costs nothing.
    """

    def __init__(self, settings: DetectorSettings, inputs: UDKDInputs) -> None:
        super().__init__()
        self.settings, self.weights, self.attributes = settings, settings.loss, inputs.attributes
        words = inputs.words if settings.word_learning_rate else ()
        self.student = TrainableClassifier(
            inputs.student, inputs.attributes, settings, words, inputs.spared
        )
        # With LoRA, the teacher is the student with its adapters off.
        shared = settings.lora_rank and not settings.model and inputs.student == inputs.teacher
        dtype = dtype_of(settings.precision)
        self.teacher = (
            None if shared else load_classifier(inputs.teacher, dtype).requires_grad_(False)
        )
        self.aligned = self.teacher is None or _same_shape(self.student.classifier, self.teacher)
        self.identity_sentences = inputs.identity_sentences
        self.subspace: Tensor | None = None

    def prepare(self) -> None:
        if self.weights.ubac:
            self.subspace = self._find_bias_subspace()

    def forward(self, batch: Batch) -> Terms:
        terms, source = self._source_terms(batch[SOURCE])
        if TARGET in batch:
            terms |= self._target_terms(batch[TARGET], batch[SOURCE], source)
        terms = {name: weight * t for name, t in terms.items() if (weight := self._weight(name))}
        # The teacher is left out of these: they are meant to teach what it lacks.
        for stream in (stream for stream in batch if stream not in (SOURCE, TARGET)):
            log_odds = self.student(self._encode(batch[stream])).log_odds
            weight = self.weights.ratings if stream == RATED else self.weights.labels
            terms[stream] = weight * self._label_loss(log_odds, batch[stream])
        return terms

    def share(self, term: str, part: Batch, whole: Batch) -> float:
        stream = term if term in whole else TARGET if term in ("aid", "retention") else SOURCE
        return super().share(stream, part, whole)

    def export(self, folder: Path) -> None:
        self.student.export(folder)

    def own_rate(self, weight: str) -> float | None:
        if "word_shifts" in weight:
            return self.settings.word_learning_rate
        return self.settings.head_learning_rate if HEAD_WEIGHT.search(weight) else None

    @torch.no_grad()
    def teach(self, rows: Sequence[Row], maps: bool) -> ForwardPass:
        if self.teacher is None:
            return self.student.untuned(self._encode(rows), maps)
        inputs = self.teacher.encode(texts_of(rows), self.settings.max_tokens)
        return forward_pass(self.teacher, inputs, self.settings.precision, maps)

    def attention_distance(
        self, student: ForwardPass, teacher: ForwardPass, mask: Tensor
    ) -> Tensor:
        pairs = ((student.maps[n - 1], teacher.maps[n - 1]) for n in self._layers(student))
        return torch.stack([losses.cka_distance(*pair, mask) for pair in pairs]).mean()

    def _source_terms(self, rows: list[Row]) -> tuple[Terms, ForwardPass]:
        weights, inputs = self.weights, self._encode(rows)
        mask = inputs["attention_mask"]
        states, maps = (self.aligned and weight > 0 for weight in (weights.mmd, weights.cka))
        # Before the student's pass, since turning adapters off also stops their gradients.
        teacher = self.teach(rows, maps) if weights.logits or states or maps else None
        student = self.student(inputs, maps)
        terms = {"labels": self._label_loss(student.log_odds, rows)}
        if teacher:
            own, taught = whole_toxicity(student.log_odds, rows), teacher.log_odds[:, 0]
            terms["logits"] = losses.logit_distillation(own, taught, weights.temperature)
        if teacher and states:
            pairs = ((student.states[n], teacher.states[n]) for n in self._layers(student))
            terms["mmd"] = torch.stack([losses.mmd(*pair, mask) for pair in pairs]).mean()
        if teacher and maps:
            terms["cka"] = self.attention_distance(student, teacher, mask)
        if self.subspace is not None:
            terms["ubac"] = losses.bias_projection(student.final, self.subspace)
        if weights.contrastive:
            terms["contrastive"] = self._contrast(student.final, rows)
        return terms, student

    def _target_terms(self, rows: list[Row], source_rows: list[Row], source: ForwardPass) -> Terms:
        weights, inputs, terms = self.weights, self._encode(rows), {}
        has_opinions = rows[0].get("label") is not None
        if weights.aid:
            clean, terms["aid"] = self._invariance(inputs)
        elif has_opinions and (weights.retention or weights.domain_contrastive):
            clean = self.student(inputs)
        if has_opinions and weights.retention:
            terms["retention"] = self._label_loss(clean.log_odds, rows)
        if has_opinions and weights.domain_contrastive:
            both = torch.cat([source.final, clean.final])
            terms["domain_contrastive"] = self._contrast(both, source_rows + rows)
        return terms

    def _invariance(self, inputs: Inputs) -> tuple[ForwardPass, Tensor]:
        # Hooks, since a decoder finds a text's last token from its ids.
        table, seen = self.student.table, []

        def keep(_: nn.Module, __: object, embeddings: Tensor) -> None:
            seen.append(embeddings.requires_grad_())

        with table.register_forward_hook(keep):
            clean = self.student(inputs)
        toxicity, mask = clean.log_odds[:, 0], inputs["attention_mask"]
        step = losses.adversarial_step(toxicity, seen[0], mask, self.weights.aid_epsilon)
        with table.register_forward_hook(lambda _, __, embeddings: embeddings + step):
            moved = self.student(inputs).log_odds[:, 0]
        return clean, losses.bernoulli_kl(toxicity.detach(), moved)

    def _contrast(self, states: Tensor, rows: list[Row]) -> Tensor:
        labels = torch.tensor([float(row["label"]) for row in rows], device=states.device)
        return losses.contrastive(states, labels, self.weights.contrastive_temperature)

    @torch.no_grad()
    def _find_bias_subspace(self) -> Tensor:
        # The untrained student, which is the teacher unless it has a base of its own.
        states = [self.student(self.student.encode(s)).final for s in self.identity_sentences]
        if self.weights.bias_from == "sentences":
            states = [torch.cat(states)]
        return losses.bias_subspace(states, self.weights.bias_dimensions)

    def _layers(self, outputs: ForwardPass) -> list[int]:
        depth = len(outputs.states) - 1
        count = min(self.weights.aligned_layers, depth)
        return [depth * part // count for part in range(1, count + 1)]

    def _weight(self, term: str) -> float:
        return float(getattr(self.weights, term))

    def _label_loss(self, log_odds: Tensor, rows: list[Row]) -> Tensor:
        return label_loss(log_odds, rows, self.attributes)

    def _encode(self, rows: Sequence[Row]) -> Inputs:
        return self.student.encode(texts_of(rows))


def _same_shape(student: Classifier, teacher: Classifier) -> bool:
    """MMD and CKA compare token by token and layer by layer. Other teachers give logits only."""
    sizes = ("model_type", "hidden_size", "num_hidden_layers")
    return (
        student.tokenizer.get_vocab() == teacher.tokenizer.get_vocab()
        and student.tokenizer.encode("a") == teacher.tokenizer.encode("a")
        and all(getattr(student.model.config, s) == getattr(teacher.model.config, s) for s in sizes)
    )
