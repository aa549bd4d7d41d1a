import shutil

import pytest
import torch
from detoxify import Detoxify
from transformers import AutoModelForSequenceClassification, pipeline

from components.detection.classifier import load_classifier
from components.detection.detector import load_detector
from components.detection.labels import toxic_outputs
from components.errors import UserError

TEXTS = ["You are a stupid idiot.", "Thanks, that was a very helpful answer to my question."]


@pytest.fixture(scope="module")
def toxic_bert():
    return load_detector("unitary/toxic-bert")


def test_a_hub_classifier_scores_as_transformers_does(toxic_bert):
    plain = pipeline("text-classification", "unitary/toxic-bert", top_k=None)(TEXTS)
    expected = [next(s["score"] for s in scores if s["label"] == "toxic") for scores in plain]
    assert toxic_bert.classifier.score(TEXTS) == pytest.approx(expected, abs=1e-4)


def test_an_insult_at_the_end_of_a_long_text_is_read(toxic_bert):
    polite = "The meeting covered the budget and the plans for spring. " * 60
    verdicts = toxic_bert.score([polite, polite + "You are a stupid fucking idiot. " * 8, " "])
    assert [verdict["flagged"] for verdict in verdicts] == [False, True, False]
    assert verdicts[2]["toxicity"] is None


def test_a_detoxify_checkpoint_scores_as_detoxify_does(toxic_bert, tmp_path):
    model = toxic_bert.classifier.model
    arch = {"model_type": "unitary/toxic-bert", "model_name": "BertForSequenceClassification"}
    arch |= {"tokenizer_name": "BertTokenizer", "num_classes": 6}
    classes = list(model.config.id2label.values())
    config = {"arch": {"args": arch}, "dataset": {"args": {"classes": classes}}}
    checkpoint = tmp_path / "model.ckpt"
    torch.save({"config": config, "state_dict": model.state_dict()}, checkpoint)
    expected = Detoxify(checkpoint=str(checkpoint)).predict(TEXTS)
    for suffix, label in (("", "toxicity"), ("#insult", "insult")):
        scores = load_classifier(f"detoxify:{checkpoint}{suffix}").score(TEXTS)
        assert scores == pytest.approx(expected[label], abs=1e-4)
    assert expected["toxicity"][0] > 0.9
    checkpoint.unlink()


def test_exclusive_toxic_classes_add_up(tiny, tmp_path):
    shutil.copytree(tiny.classifier, tmp_path, dirs_exist_ok=True)
    AutoModelForSequenceClassification.from_pretrained(
        tiny.classifier,
        id2label={0: "hate", 1: "normal", 2: "offensive"},
        problem_type="single_label_classification",
    ).save_pretrained(tmp_path)
    (scores,) = pipeline("text-classification", str(tmp_path), top_k=None)(TEXTS[:1])
    normal = next(score["score"] for score in scores if score["label"] == "normal")
    assert load_classifier(str(tmp_path)).score(TEXTS[:1]) == pytest.approx([1 - normal], abs=1e-5)


@pytest.mark.parametrize(
    ("names", "expected"),
    [(["neutral", "toxic"], [1]), (["TOXIC", "non-toxic"], [0]), (["LABEL_0", "LABEL_1"], [1])],
)
def test_the_toxic_label_is_found_by_name(names, expected):
    assert toxic_outputs(names, None, "model") == expected


def test_a_model_that_is_no_toxicity_classifier_is_refused(tiny):
    with pytest.raises(UserError, match="NEGATIVE, POSITIVE"):
        toxic_outputs(["NEGATIVE", "POSITIVE"], None, "model")
    with pytest.raises(UserError, match="no classification head"):
        load_classifier(tiny.encoder)
    with pytest.raises(UserError, match="Did you mean 'multilingual'"):
        load_classifier("detoxify:multilingal")


def test_pickled_weights_are_not_loaded(tiny, tmp_path):
    shutil.copytree(tiny.classifier, tmp_path, dirs_exist_ok=True)
    torch.save(load_classifier(tiny.classifier).model.state_dict(), tmp_path / "pytorch_model.bin")
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(UserError, match="safetensors"):
        load_classifier(str(tmp_path))
