"""The training step, on toy encoders and decoders and on SmolLM2."""

import sys
from pathlib import Path

import pytest
import torch
from transformers import pipeline

from components.detection.classifier import load_classifier, new_classifier
from components.distillation.finetuning import texts_of
from components.distillation.settings import DetectorSettings
from components.distillation.udkd import UDKD, UDKDInputs
from components.training.optimisation import Optimisation

sys.path.insert(0, str(Path(__file__).parents[2] / "benchmarks"))
from algorithm_1 import Algorithm1

ROWS = [
    {"text": "you idiot", "label": 1, "insult": 1},
    {"text": "thanks a lot , that is a good idea", "label": 0, "insult": None},
    {"text": "shut up , you stupid moron", "label": 1, "insult": 1},
    {"text": "good morning", "label": 0, "insult": 0},
]
BATCH = {"labelled": ROWS, "unlabelled": ROWS}
ATTRIBUTES = ["toxicity", "insult"]
PAPER = {"labels", "logits", "mmd", "cka", "aid", "ubac"}
bases = pytest.mark.parametrize("base", ["encoder", "decoder"])


def objective(base, folder, attributes=ATTRIBUTES, words=(), spared=(), **changes):
    torch.manual_seed(0)
    new_classifier(base, attributes, 128).save(folder)
    settings = DetectorSettings(**{"learning_rate": 3e-3, "warmup": 0} | changes)
    probes = [["women are here", "men are here", "Jews are here"]]
    udkd = UDKD(settings, UDKDInputs(str(folder), str(folder), attributes, probes, words, spared))
    udkd.prepare()
    return udkd


def train(udkd, steps, batch=BATCH):
    optimisation = Optimisation(udkd, udkd.settings)
    for _ in range(steps):
        optimisation.step(udkd, batch)
    return optimisation.history


@bases
@pytest.mark.parametrize("lora_rank", [0, 4])
@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_it_learns_and_saves_a_plain_model(tiny, tmp_path, base, lora_rank, precision):
    changes = {"lora_rank": lora_rank, "precision": precision, "words": ["idiot"]}
    udkd = objective(getattr(tiny, base), tmp_path / "teacher", **changes)
    taught = udkd.teach(ROWS, maps=True).log_odds
    history = train(udkd, 12)
    assert history[-1]["labels"] < 0.7 * history[0]["labels"]
    assert {term for term, loss in history[-1].items() if loss > 0} == {*PAPER, "retention"}
    torch.testing.assert_close(udkd.teach(ROWS, maps=True).log_odds, taught)

    trained = udkd.student(udkd.student.encode(texts_of(ROWS))).log_odds.sigmoid()
    udkd.export(tmp_path / "student")
    saved = pipeline("text-classification", str(tmp_path / "student"), top_k=None)(texts_of(ROWS))
    for scores, expected in zip(saved, trained.tolist(), strict=True):
        found = {score["label"]: score["score"] for score in scores}
        tolerance = 0.03 if precision == "bf16" else 1e-4
        assert [found[name] for name in ATTRIBUTES] == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize("native", [False, True])
def test_auto_precision_is_bf16_only_on_hardware_that_has_it(tiny, tmp_path, monkeypatch, native):
    monkeypatch.setattr("components.models.pretrained._has_native_bf16", lambda: native)
    auto, named = (
        train(objective(tiny.encoder, tmp_path, precision=precision), 2)
        for precision in ("auto", "bf16" if native else "fp32")
    )
    assert auto == named


def test_smollm2_with_lora_holds_one_copy_of_its_weights(tmp_path):
    changes = {"lora_rank": 4, "activation_checkpointing": True, "frozen_layers": 26}
    udkd = objective("HuggingFaceTB/SmolLM2-135M-Instruct", tmp_path, **changes, learning_rate=3e-4)
    assert 134e6 < sum(weight.numel() for weight in udkd.parameters()) < 136e6
    history = train(udkd, 3, {"labelled": ROWS[:2], "unlabelled": ROWS[2:]})
    assert history[-1]["labels"] < history[0]["labels"]
    assert history[0]["logits"] < 1e-6 < history[-1]["logits"]
    (tmp_path / "model.safetensors").unlink()


@bases
def test_the_losses_are_those_of_algorithm_1_as_written(tiny, tmp_path, base):
    loss = {"retention": 0, "aligned_layers": 2}
    udkd = objective(getattr(tiny, base), tmp_path, ["toxicity"], loss=loss)
    literal = Algorithm1(str(tmp_path), udkd.settings, udkd.subspace)
    train(udkd, 3)
    literal.student.load_state_dict(udkd.student.classifier.state_dict())
    ours, theirs = ({k: term.item() for k, term in o(BATCH).items()} for o in (udkd, literal))
    assert min(ours.values()) > 1e-5
    assert ours == pytest.approx(theirs, rel=0.01)


@bases
def test_recomputing_activations_changes_nothing(tiny, tmp_path, base):
    plain, recomputed = (
        train(objective(getattr(tiny, base), tmp_path, lora_rank=4, activation_checkpointing=on), 3)
        for on in (False, True)
    )
    assert recomputed[-1] == pytest.approx(plain[-1], rel=1e-3)


@pytest.mark.parametrize("term", [*sorted(PAPER), "retention", "contrastive", "domain_contrastive"])
def test_each_term_alone_follows_its_weight_and_reaches_the_student(tiny, tmp_path, term):
    off = dict.fromkeys([*PAPER, "retention"], 0)
    found = []
    for weight in (1, 3):
        udkd = objective(tiny.encoder, tmp_path, loss=off | {term: weight})
        lowest = udkd.student.classifier.model.bert.encoder.layer[0].output.dense.weight
        lowest.data += 0.1 * torch.randn_like(lowest)
        ((name, loss),) = udkd(BATCH).items()
        assert (name, torch.autograd.grad(loss, lowest)[0].abs().sum() > 0) == (term, True)
        found.append(loss.item())
    assert found[1] == pytest.approx(3 * found[0])


def test_a_teacher_of_another_shape_gives_its_logits_only(tiny):
    udkd = UDKD(
        DetectorSettings(), UDKDInputs(tiny.encoder, tiny.classifier, ATTRIBUTES, [["a", "I"]])
    )
    udkd.prepare()
    unlabelled = [{"text": row["text"]} for row in ROWS]
    assert udkd(BATCH | {"unlabelled": unlabelled}).keys() == PAPER - {"mmd", "cka"}
    assert not any(weight.requires_grad for weight in udkd.teacher.parameters())


def test_only_the_embeddings_of_listed_words_move(tiny, tmp_path):
    words = {"words": ["idiot", "good moron"], "spared": ["good morning"]}
    udkd = objective(tiny.encoder, tmp_path / "teacher", **words)
    train(udkd, 2)
    udkd.export(tmp_path / "student")
    before, after = (load_classifier(str(tmp_path / name)) for name in ("teacher", "student"))
    change = after.model.get_input_embeddings().weight - before.model.get_input_embeddings().weight
    moved = after.tokenizer.convert_ids_to_tokens(change.abs().sum(1).nonzero()[:, 0].tolist())
    assert moved == ["idiot", "moron"]


@pytest.mark.parametrize(("base", "head"), [("encoder", 2 * 32 + 2), ("decoder", 2 * 32)])
@pytest.mark.parametrize("lora_rank", [0, 4])
def test_only_the_head_and_the_words_have_rates_of_their_own(tiny, tmp_path, base, head, lora_rank):
    rates = {"learning_rate": 0.1, "head_learning_rate": 0.2, "word_learning_rate": 0.3}
    udkd = objective(getattr(tiny, base), tmp_path, words=["idiot"], lora_rank=lora_rank, **rates)
    groups = Optimisation(udkd, udkd.settings).optimiser.param_groups
    sizes = {group["lr"]: sum(weight.numel() for weight in group["params"]) for group in groups}
    assert sizes.pop(0.1) > 1000
    assert sizes == {0.2: head, 0.3: 2 * 32}
