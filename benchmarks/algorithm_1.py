"""The UD-KD paper's Algorithm 1 as written: two models, 128 tokens a text, every attention map."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from components.detection.classifier import load_classifier
from components.distillation import losses
from components.distillation.finetuning import TrainableClassifier, pooled_positions
from components.distillation.settings import DetectorSettings
from components.training.objective import Batch, Objective

LENGTH = 128


class Algorithm1(Objective):
    """It shares the loss functions and the choice of trained weights with `UDKD`, and no more."""

    def __init__(self, model: str, settings: DetectorSettings, subspace: Tensor) -> None:
        super().__init__()
        self.weights, self.subspace, self.half = (
            settings.loss,
            subspace,
            settings.precision == "bf16",
        )
        self.student = TrainableClassifier(model, ["toxicity"], settings).classifier
        self.teacher = load_classifier(model, torch.bfloat16 if self.half else torch.float32)
        for classifier in (self.student, self.teacher.requires_grad_(False)):
            classifier.model.set_attn_implementation("eager")

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        terms = self._source_terms(batch["labelled"]) | {"aid": self._vat(batch["unlabelled"])}
        return {name: getattr(self.weights, name) * term for name, term in terms.items()}

    def share(self, term: str, part: Batch, whole: Batch) -> float:
        return super().share("unlabelled" if term == "aid" else "labelled", part, whole)

    def export(self, folder):
        raise NotImplementedError

    def _source_terms(self, rows):
        inputs = self._padded(rows)
        mask = inputs["attention_mask"]
        with torch.no_grad():
            teacher = self._pass(self.teacher, inputs)
        student = self._pass(self.student, inputs)
        own, taught = student.logits[:, 0].float(), teacher.logits[:, 0].float()
        labels = torch.tensor([float(row["label"]) for row in rows], device=own.device)
        depth, count = len(student.attentions), self.weights.aligned_layers
        layers = [depth * part // count for part in range(1, count + 1)]
        states = [(student.hidden_states[n], teacher.hidden_states[n]) for n in layers]
        maps = [(student.attentions[n - 1], teacher.attentions[n - 1]) for n in layers]
        final = student.hidden_states[-1][range(len(rows)), pooled_positions(self.student, mask)]
        return {
            "labels": binary_cross_entropy_with_logits(own, labels),
            "logits": losses.logit_distillation(own, taught, self.weights.temperature),
            "mmd": sum(losses.mmd(*pair, mask) for pair in states) / count,
            "cka": sum(losses.cka_distance(*pair, mask) for pair in maps) / count,
            "ubac": losses.bias_projection(final, self.subspace),
        }

    def _vat(self, rows):
        """Equations 5 and 6, with one power iteration."""
        inputs, table = self._padded(rows), self.student.model.get_input_embeddings()
        tokens = inputs["attention_mask"][..., None]

        def predict(change):
            with table.register_forward_hook(lambda _, __, out: out + change.to(out.dtype)):
                return self._pass(self.student, inputs).logits[:, 0].float()

        def unit(change):
            return change / change.norm(dim=(1, 2), keepdim=True).clamp_min(1e-30)

        with torch.no_grad():
            embeddings = table(inputs["input_ids"]).float() * tokens
            clean = predict(torch.zeros_like(embeddings))
        size = embeddings.norm(dim=(1, 2), keepdim=True)
        xi = 2e-2 if self.half else 1e-3
        probe = (xi * size * unit(torch.randn_like(embeddings) * tokens)).requires_grad_()
        probed = predict(probe)
        (gradient,) = torch.autograd.grad(
            losses.bernoulli_kl(clean.double(), probed.double()), probe
        )
        # The iteration leaves the sign to chance. This picks ours, so that the losses can be equal.
        sign = -(clean * (probed.detach() - clean)).sign()[:, None, None]
        step = self.weights.aid_epsilon * size * sign * unit(gradient * tokens)
        return losses.bernoulli_kl(clean, predict(step))

    def _padded(self, rows):
        texts = [row["text"] for row in rows]
        options = {"padding": "max_length", "truncation": True, "max_length": LENGTH}
        encoded = self.student.tokenizer(texts, return_tensors="pt", **options)
        return {
            k: encoded[k].to(self.student.model.device) for k in ("input_ids", "attention_mask")
        }

    def _pass(self, classifier, inputs):
        with torch.autocast(classifier.model.device.type, torch.bfloat16, enabled=self.half):
            return classifier.model(**inputs, output_hidden_states=True, output_attentions=True)
