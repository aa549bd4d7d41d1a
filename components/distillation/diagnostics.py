"""A look inside the student and its teacher at the end of training, while both are loaded."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, cycle, islice, pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from sklearn.manifold import TSNE
from sklearn.metrics import silhouette_score
from torch import Tensor

from components.core.rows import Row, group_by
from components.distillation.finetuning import ForwardPass, pooled_positions, texts_of
from components.distillation.settings import DetectorSettings
from components.distillation.udkd import SOURCE, TARGET, UDKD, UDKDInputs
from components.runs.folder import DIAGNOSTICS
from components.storage.filesystem import write_json
from components.training.objective import Batch

MODULES = {"logits": "DSKD", "mmd": "DSKD", "cka": "DSKD", "aid": "AID", "ubac": "UBAC"}
MODULES |= {"labels": "labels"}
ROWS_AT_ONCE = 16
HELD_OUT_ROWS = 64
GRADIENT_BATCHES = 2
MOST_LANGUAGES, POINTS_PER_LANGUAGE = 8, 50
SHORT = 160


@dataclass(frozen=True)
class Probes:
    held_out: list[Row]
    """For the CKA similarity."""
    batches: list[Batch]
    """For the gradients."""
    comments: list[Row]
    """For the t-SNE figure."""
    examples: list[Row]
    """For the attention maps."""


def choose_probes(
    streams: Mapping[str, tuple[list[Row], int]], development: list[Row], figures: bool
) -> Probes:
    """`streams` has the rows and the batch size of each."""
    (source, _), (target, _) = streams[SOURCE], streams[TARGET]
    languages = {row["lang"] for row in source}
    held_out = [row for row in development if row["lang"] in languages] or development
    if not figures:
        return Probes(held_out[:HELD_OUT_ROWS], [], [], [])
    short = [row for row in source + target if "lang" in row and len(row["text"]) <= SHORT]
    largest = sorted(group_by(short, "lang").values(), key=len, reverse=True)[:MOST_LANGUAGES]
    shown = [rows for rows in largest if len(rows) > 1]
    sized = {name: streams[name] for name in (SOURCE, TARGET) if all(streams[name])}
    return Probes(
        held_out[:HELD_OUT_ROWS],
        [
            {
                name: [*islice(cycle(rows), n * size, (n + 1) * size)]
                for name, (rows, size) in sized.items()
            }
            for n in range(GRADIENT_BATCHES)
        ],
        [row for rows in shown for row in rows[:POINTS_PER_LANGUAGE]],
        [max(rows, key=lambda row: row.get("label") or 0) for rows in shown],
    )


class UDKDWithDiagnostics(UDKD):
    def __init__(self, settings: DetectorSettings, inputs: UDKDInputs, probes: Probes) -> None:
        super().__init__(settings, inputs)
        self.probes = probes

    def export(self, folder: Path) -> None:
        probes = self.probes
        found: dict[str, Any] = {"aligned": self.aligned, "cosines": self._cosines()}
        with torch.no_grad():
            measured = self.aligned and probes.held_out
            found["cka_similarity"] = self._cka_similarity() if measured else None
            found["tsne"] = self._tsne() if len({r["lang"] for r in probes.comments}) > 1 else {}
            found["attention"] = [self._attention(row) for row in probes.examples]
        write_json(folder / DIAGNOSTICS, found)
        super().export(folder)

    def _cosines(self) -> list[Row]:
        cosines: dict[tuple[str, str], list[float]] = {}
        for batch in self.probes.batches:
            gradients = self._gradients(batch)
            for (a, first), (b, second) in combinations(gradients.items(), 2):
                cosine = torch.cosine_similarity(first, second, dim=0, eps=1e-20)
                cosines.setdefault((a, b), []).append(cosine.item())
        return [{"modules": pair, "cosine": fmean(values)} for pair, values in cosines.items()]

    def _gradients(self, batch: Batch) -> dict[str, Tensor]:
        modules: dict[str, Any] = {}
        for term, loss in self(batch).items():
            # With every layer frozen, only the terms that pass through the head have a gradient.
            if (module := MODULES.get(term)) and loss.requires_grad:
                modules[module] = modules.get(module, 0) + loss
        weights = [weight for weight in self.parameters() if weight.requires_grad]

        def gradient(loss: Tensor) -> Tensor:
            parts = torch.autograd.grad(loss, weights, retain_graph=True, materialize_grads=True)
            return torch.cat([part.flatten().cpu() for part in parts])

        return {module: gradient(loss) for module, loss in modules.items()}

    def _cka_similarity(self) -> float:
        total = 0.0
        for rows in _in_batches(self.probes.held_out):
            passes, mask = self._both(rows, maps=True), self._encode(rows)["attention_mask"]
            distance = self.attention_distance(passes["student"], passes["teacher"], mask)
            total += len(rows) * (1 - distance.item())
        return total / len(self.probes.held_out)

    def _tsne(self) -> dict[str, Row]:
        """`separation` is the silhouette of the languages: near 0 where they are well mixed."""
        batches = _in_batches(self.probes.comments)
        langs = [row["lang"] for rows in batches for row in rows]
        finals = [{m: r.final for m, r in self._both(rows, False).items()} for rows in batches]
        figures = {}
        for model in finals[0]:
            states = torch.cat([final[model] for final in finals]).float().cpu().numpy()
            tsne = TSNE(perplexity=min(30, len(langs) / 4), metric="cosine", random_state=0)
            points = tsne.fit_transform(states)
            points = (points - points.min(0)) / (points.max(0) - points.min(0) + 1e-9)
            figures[model] = {
                "points": list(zip(langs, *points.astype(float).round(3).T.tolist(), strict=True)),
                "separation": float(silhouette_score(states, langs, metric="cosine")),
            }
        return figures

    def _attention(self, row: Row) -> Row:
        """From the token that the head reads, in the last layer, averaged over the heads."""
        inputs, tokenizer = self._encode([row]), self.student.classifier.tokenizer
        position = pooled_positions(self.student.classifier, inputs["attention_mask"])[0]
        spans = tokenizer(row["text"], return_offsets_mapping=True, split_special_tokens=True)
        ends = [end for _, end in spans.offset_mapping[: inputs["input_ids"].shape[1]]]
        # Control tokens, and the later bytes of a character, cover no new text.
        shown = [n for n, end in enumerate(ends) if end > max(ends[:n], default=0)]
        cuts = [0, *(ends[n] for n in shown)]
        passes = self._both([row], maps=True)
        return {
            "lang": row["lang"],
            "tokens": [row["text"][start:end] for start, end in pairwise(cuts)],
            "weights": {
                model: outputs.maps[-1][0, :, position].float().mean(0)[shown].tolist()
                for model, outputs in passes.items()
                if self.aligned or model == "student"
            },
        }

    def _both(self, rows: list[Row], maps: bool) -> dict[str, ForwardPass]:
        inputs = self.student.encode(texts_of(rows))
        return {"teacher": self.teach(rows, maps), "student": self.student(inputs, maps)}


def _in_batches(rows: list[Row]) -> list[list[Row]]:
    ordered = sorted(rows, key=lambda row: len(row["text"]))
    return [ordered[start : start + ROWS_AT_ONCE] for start in range(0, len(rows), ROWS_AT_ONCE)]
