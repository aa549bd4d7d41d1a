"""Adding an int8 copy to a BERT or RoBERTa classifier's folder, if it scores as the original.

The graph reads one window of tokens at a time. With no batch there is no padding and no mask, and
a score cannot depend on its neighbours. A traced export would also work out every token of the
last layer, of which the head reads one.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from components.core.scores import probabilities
from components.detection.classifier import INDEPENDENT, Classifier, load_classifier
from components.detection.onnx_classifier import IDS, ONNX_FILE, OnnxClassifier
from components.runs.summaries import Calibration, Int8Export
from components.storage.filesystem import read_json

ARCHITECTURES = ("bert", "roberta", "xlm-roberta")
# Beyond this, sums overflow on processors that lack VNNI.
LARGEST_WEIGHT = 64
# A few channels are twenty times the rest, and would take up all of int8's range. As in
# SmoothQuant, they are scaled down, and their weights up.
USUAL_CHANNELS, SMOOTHING = 0.9, 0.7
CONTRIB = "com.microsoft"

TEXTS_TO_FIT, TEXTS_TO_CHECK = 48, 128
LARGEST_MEAN_DIFFERENCE = 0.02


def int8_graph(classifier: Classifier, peaks: Mapping[nn.Module, Tensor]) -> onnx.ModelProto:
    """`peaks` has each linear layer's largest input, by channel, on some real text."""
    model, graph = classifier.model, _Graph(peaks)
    layers, heads = model.base_model.encoder.layer, model.config.num_attention_heads
    states = graph.embeddings(model.base_model.embeddings)
    for layer in layers:
        states = graph.layer(layer, states, heads, first_token_only=layer is layers[-1])
    pooler, last = (
        (model.bert.pooler.dense, model.classifier)
        if model.config.model_type == "bert"
        else (model.classifier.dense, model.classifier.out_proj)
    )
    # `calibrate_int8` edits the last three nodes.
    logits = graph.exact(last, graph.op("Tanh", graph.exact(pooler, states)))
    outputs = np.array([*classifier.toxic, *classifier.kinds.values()])
    return graph.finished(graph.op("Gather", logits, outputs, axis=2))


class _Graph:
    """Values are known by their names, and shaped (1, token, channel)."""

    def __init__(self, peaks: Mapping[nn.Module, Tensor]) -> None:
        self.peaks = peaks
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def embeddings(self, embeddings: Any) -> str:
        table = embeddings.word_embeddings.weight
        rounded, steps = _rounded(table, 127)
        words = self.op("Cast", self.op("Gather", rounded, IDS), to=TensorProto.FLOAT)
        words = self.op("Mul", words, self.op("Gather", steps[:, None], IDS))
        # RoBERTa numbers its positions from after the padding token.
        first = getattr(embeddings, "padding_idx", -1) + 1
        places = embeddings.position_embeddings.weight[first:]
        places = places + embeddings.token_type_embeddings.weight[0]
        places = self.op("Slice", places, np.array([0]), self.op("Shape", IDS, start=1))
        return self.normalised_sum(embeddings.LayerNorm, words, places)

    def layer(self, layer: Any, states: str, heads: int, first_token_only: bool) -> str:
        own = layer.attention.self
        if first_token_only:
            key, value = self.linear(states, own.key), self.linear(states, own.value)
            states = self.op("Slice", states, np.array([0]), np.array([1]), np.array([1]))
            query = self.linear(states, own.query)
        else:
            together = self.linear(states, own.query, own.key, own.value)
            query, key, value = self.node("Split", [together], 3, axis=2, num_outputs=3)
        read = self.op("MultiHeadAttention", query, key, value, num_heads=heads, domain=CONTRIB)
        states = self.residual(layer.attention.output, read, states)
        inner = self.op("Gelu", self.linear(states, layer.intermediate.dense), domain=CONTRIB)
        return self.residual(layer.output, inner, states)

    def residual(self, block: Any, inputs: str, states: str) -> str:
        return self.normalised_sum(block.LayerNorm, self.linear(inputs, block.dense), states)

    def normalised_sum(self, norm: nn.LayerNorm, first: str, second: str) -> str:
        # The fused SkipLayerNormalization takes five times as long on a CPU.
        total = self.op("Add", first, second)
        return self.op("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def linear(self, inputs: str, *layers: nn.Linear) -> str:
        peaks = self.peaks[layers[0]]
        shrinking = (peaks / peaks.quantile(USUAL_CHANNELS)).clamp(min=1) ** SMOOTHING
        weight = torch.cat([layer.weight for layer in layers]) * shrinking
        rounded, steps = _rounded(weight, LARGEST_WEIGHT)
        bias = torch.cat([layer.bias for layer in layers])
        smooth = self.op("Mul", inputs, 1 / shrinking)
        return self.op("DynamicQuantizeMatMul", smooth, rounded.T, steps, "", bias, domain=CONTRIB)

    def exact(self, layer: nn.Linear, inputs: str) -> str:
        return self.op("Add", self.op("MatMul", inputs, layer.weight.T), layer.bias)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        return self.node(kind, list(inputs), 1, **attributes)[0]

    def node(self, kind: str, inputs: list[Any], outputs: int, **attributes: Any) -> list[str]:
        names = [f"{kind}_{len(self.nodes)}_{number}" for number in range(outputs)]
        given = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(kind, given, names, **attributes))
        return names

    def finished(self, output: str) -> onnx.ModelProto:
        graph = helper.make_graph(
            self.nodes,
            "classifier",
            [helper.make_tensor_value_info(IDS, TensorProto.INT64, [1, "tokens"])],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, 1, "attributes"])],
            self.constants,
        )
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _constant(self, value: Any) -> str:
        array = value.detach().numpy() if isinstance(value, Tensor) else value
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return self.constants[-1].name


def _rounded(rows: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    """Whole numbers, and the size of a step in each row."""
    steps = rows.abs().amax(1).clamp(min=1e-8) / largest
    return (rows / steps[:, None]).round_().to(torch.int8), steps


@torch.inference_mode()
def export_int8(folder: Path, texts: Sequence[str]) -> Int8Export:
    """Whether the copy is `kept`, and how far its furthest attribute is from the original's."""
    if not _is_exportable(folder):
        return {"kept": False}
    classifier = load_classifier(str(folder))
    graph = int8_graph(classifier, _peaks(classifier, texts[:TEXTS_TO_FIT]))
    about = {"attributes": json.dumps(classifier.attributes), "window": str(classifier.window)}
    onnx.helper.set_model_props(graph, about)
    onnx.save(graph, folder / ONNX_FILE)

    checked = texts[-TEXTS_TO_CHECK:]
    fast, exact = (
        probabilities(r.predict_logits(checked)) for r in (OnnxClassifier(folder), classifier)
    )
    difference = float(abs(fast - exact).mean(0).max())
    kept = difference <= LARGEST_MEAN_DIFFERENCE
    if not kept:
        (folder / ONNX_FILE).unlink()
    return {"kept": kept, "mean_difference": difference}


def calibrate_int8(folder: Path, calibration: Calibration) -> None:
    """Does to the copy what `calibrate_head` does to the original. Its last layer is exact."""
    model = onnx.load(folder / ONNX_FILE)
    constants = {tensor.name: tensor for tensor in model.graph.initializer}
    weight, bias, outputs = (constants[node.input[1]] for node in model.graph.node[-3:])
    attributes = json.loads(next(p.value for p in model.metadata_props if p.key == "attributes"))
    weights, biases = (numpy_helper.to_array(tensor).copy() for tensor in (weight, bias))
    for attribute, output in zip(attributes, numpy_helper.to_array(outputs), strict=True):
        scale, offset = calibration.get(attribute, (1, 0))
        weights[:, output] *= scale
        biases[output] = scale * biases[output] + offset
    for tensor, values in ((weight, weights), (bias, biases)):
        tensor.CopyFrom(numpy_helper.from_array(values, tensor.name))
    onnx.save(model, folder / ONNX_FILE)


def _is_exportable(folder: Path) -> bool:
    """Known without loading the model, which may not fit this machine."""
    config = read_json(folder / "config.json")
    return (
        config["model_type"] in ARCHITECTURES
        and config["hidden_act"] == "gelu"
        and config.get("problem_type") == INDEPENDENT
        and (folder / "tokenizer.json").exists()
    )


def _peaks(classifier: Classifier, texts: Sequence[str]) -> dict[nn.Module, Tensor]:
    peaks: dict[nn.Module, Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        peak = inputs[0].abs().flatten(0, -2).amax(0)
        peaks[layer] = peak.maximum(peaks.get(layer, peak))

    with ExitStack() as hooks:
        for layer in classifier.model.modules():
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(note))
        for text in texts:
            classifier.predict_logits([text])
    return peaks
