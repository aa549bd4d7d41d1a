"""One step of UD-KD (the paper's Algorithm 1), with terms for labels and retention added.

Dropout stays off: it would add noise to the attention maps that CKA compares, and to the two
predictions that AID compares.
"""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from components.detection import losses
from components.detection.classifier import Classifier, load_classifier
from components.detection.settings import DetectorSettings
from components.detection.supervised import label_loss, texts_of, trainable_classifier
from components.training.batches import Row
from components.training.objective import Batch, Objective


class UDKD(Objective):
    """Reads the streams `labelled` and, if they are there, `generated` and `unlabelled`.

    `identity_sentences` has a list for each template, with a sentence for each group.
    """

    def __init__(
        self,
        settings: DetectorSettings,
        student: str,
        teacher: str,
        identity_sentences: list[list[str]],
    ) -> None:
        super().__init__()
        self.settings = settings
        self.student = trainable_classifier(student, settings)
        self.teacher = load_classifier(teacher).requires_grad_(False)
        self.aligned = _same_shape(self.student, self.teacher)
        if self.aligned:
            # Only the plain attention kernel returns its maps.
            self.student.model.set_attn_implementation("eager")
            self.teacher.model.set_attn_implementation("eager")
        self.subspace: Tensor
        self.register_buffer("subspace", self._find_bias_subspace(identity_sentences))

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        weights = self.settings.loss
        terms = self._source_terms(batch["labelled"])
        if generated := batch.get("generated"):
            # The teacher is left out here: these rows are meant to teach what it lacks.
            log_odds = self.student(self._encode(self.student, generated))
            terms["generated"] = weights.labels * label_loss(log_odds, generated)
        if "unlabelled" in batch:
            terms |= self._target_terms(batch["unlabelled"])
        return terms

    def export(self, folder: Path) -> None:
        self.student.save(folder)

    def _source_terms(self, rows: list[Row]) -> dict[str, Tensor]:
        weights = self.settings.loss
        inputs = self._encode(self.student, rows)
        internals = {"output_hidden_states": True, "output_attentions": self.aligned}
        student = self.student.model(**inputs, **internals)
        with torch.no_grad():
            teacher_inputs = inputs if self.aligned else self._encode(self.teacher, rows)
            teacher = self.teacher.model(**teacher_inputs, **internals)
        log_odds = self.student.log_odds(student.logits)
        taught = self.teacher.log_odds(teacher.logits)
        terms = {
            "labels": label_loss(log_odds, rows),
            "logits": losses.logit_distillation(log_odds, taught, weights.temperature),
            "ubac": losses.bias_projection(_final_state(student), self.subspace),
        }
        if self.aligned:
            terms |= self._structure_terms(student, teacher, inputs["attention_mask"])
        return {name: getattr(weights, name) * term for name, term in terms.items()}

    def _structure_terms(self, student: Any, teacher: Any, mask: Tensor) -> dict[str, Tensor]:
        depth = len(student.attentions)
        count = min(self.settings.loss.aligned_layers, depth)
        layers = [depth * part // count for part in range(1, count + 1)]
        states = [
            losses.mmd(student.hidden_states[n], teacher.hidden_states[n], mask) for n in layers
        ]
        maps = [
            losses.cka_distance(student.attentions[n - 1], teacher.attentions[n - 1], mask)
            for n in layers
        ]
        return {"mmd": torch.stack(states).mean(), "cka": torch.stack(maps).mean()}

    def _target_terms(self, rows: list[Row]) -> dict[str, Tensor]:
        weights, terms = self.settings.loss, {}
        # A teacher with another vocabulary may not read these languages at all.
        retains = weights.retention and self.aligned
        if not (weights.aid or retains):
            return {}
        inputs = self._encode(self.student, rows)
        mask = inputs["attention_mask"]
        embeddings = self.student.model.get_input_embeddings()(inputs["input_ids"]).requires_grad_()
        clean = self.student({"inputs_embeds": embeddings, "attention_mask": mask})
        if retains:
            with torch.no_grad():
                taught = self.teacher(inputs)
            terms["retention"] = weights.retention * losses.bernoulli_kl(taught, clean)
        if weights.aid:
            step = losses.adversarial_step(clean, embeddings, mask, weights.aid_epsilon)
            moved = self.student({"inputs_embeds": embeddings + step, "attention_mask": mask})
            terms["aid"] = weights.aid * losses.bernoulli_kl(clean.detach(), moved)
        return terms

    @torch.no_grad()
    def _find_bias_subspace(self, identity_sentences: list[list[str]]) -> Tensor:
        # The untrained student, which is the teacher unless it has an encoder of its own.
        encoded = (self.student.encode(s, self.settings.max_tokens) for s in identity_sentences)
        outputs = (self.student.model(**inputs, output_hidden_states=True) for inputs in encoded)
        states = [_final_state(output) for output in outputs]
        return losses.bias_subspace(states, self.settings.loss.bias_dimensions)

    def _encode(self, classifier: Classifier, rows: list[Row]) -> dict[str, Tensor]:
        return classifier.encode(texts_of(rows), self.settings.max_tokens)


def _final_state(output: Any) -> Tensor:
    """What an encoder's classification head reads: the first token of the last layer."""
    return output.hidden_states[-1][:, 0]


def _same_shape(student: Classifier, teacher: Classifier) -> bool:
    """MMD and CKA compare token by token and layer by layer. Other teachers give logits only."""
    sizes = ("model_type", "hidden_size", "num_hidden_layers")
    return student.tokenizer.get_vocab() == teacher.tokenizer.get_vocab() and all(
        getattr(student.model.config, size) == getattr(teacher.model.config, size) for size in sizes
    )
