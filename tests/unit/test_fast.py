"""The int8 copy against PyTorch, and the Python API."""

import shutil
import sys

import numpy as np
import pytest
import torch
import transformers
from support.commands import succeed
from support.tiny_models import ENCODER

import unbarb
from components.config import PRESETS
from components.core.errors import UserError
from components.detection import onnx_export
from components.detection.classifier import INDEPENDENT, load_classifier
from components.detection.onnx_classifier import ONNX_FILE, OnnxClassifier
from components.distillation.heads import calibrate_head
from components.files.read import read_rows

TEXTS = [row["text"] for row in read_rows(str(PRESETS / "sample" / "test.tsv"))]


@pytest.fixture(params=["bert", "xlm-roberta"])
def folder(request, tiny, tmp_path):
    torch.manual_seed(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny.encoder, model_max_length=32)
    config = transformers.AutoConfig.for_model(
        request.param,
        **ENCODER,
        vocab_size=len(tokenizer),
        pad_token_id=0,
        id2label=dict(enumerate(["insult", "toxic", "threat"])),
        label2id={"insult": 0, "toxicity": 1, "threat": 2},
        problem_type=INDEPENDENT,
    )
    model = transformers.AutoModelForSequenceClassification.from_config(config)
    for name, values in model.named_parameters():
        if "bias" in name or "LayerNorm" in name:
            values.data += 0.2 * torch.randn_like(values)
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    assert onnx_export.export_int8(tmp_path, TEXTS)["kept"]
    return tmp_path


def test_it_reads_as_pytorch_does_to_the_end_of_a_long_text(folder):
    texts = [*TEXTS, "", "[END] [PAD]", "bus " * 500, "bus " * 500 + " ".join(TEXTS[:9])]
    fast, exact = OnnxClassifier(folder), load_classifier(str(folder))
    ours, theirs = fast.predict_logits(texts), exact.predict_logits(texts).numpy()
    assert fast.attributes == exact.attributes
    assert np.abs(ours - theirs).mean() < 0.1 * theirs.std(0).mean()
    assert np.abs(ours - theirs).max() < 0.15 < np.abs(ours[-1] - ours[-2]).max()


def test_a_score_is_the_same_in_any_batch(folder):
    fast = OnnxClassifier(folder, threads=2)
    assert fast.score(TEXTS) == [fast.score([text])[0] for text in TEXTS]


def test_calibration_moves_the_copy_as_it_moves_the_original(folder):
    def logits():
        readers = OnnxClassifier(folder), load_classifier(str(folder))
        return [np.asarray(reader.predict_logits(TEXTS)) for reader in readers]

    assert OnnxClassifier(folder).attributes == ["toxicity", "threat", "insult"]
    before, calibration = logits(), {"toxicity": (2.0, -1.0), "insult": (0.5, 3.0)}
    calibrate_head(folder, calibration)
    onnx_export.calibrate_int8(folder, calibration)
    for old, new in zip(before, logits(), strict=True):
        assert new == pytest.approx(old * [2, 1, 0.5] + [-1, 0, 3], abs=1e-4)


def test_a_copy_that_strays_is_not_kept(folder, monkeypatch):
    monkeypatch.setattr("components.detection.onnx_export.LARGEST_WEIGHT", 1)
    assert not onnx_export.export_int8(folder, TEXTS)["kept"]
    assert not (folder / ONNX_FILE).exists()


def test_a_decoder_is_left_to_pytorch(tiny, tmp_path):
    shutil.copytree(tiny.decoder, tmp_path, dirs_exist_ok=True)
    assert onnx_export.export_int8(tmp_path, TEXTS) == {"kept": False}


def test_a_damaged_copy_is_named(folder):
    (folder / ONNX_FILE).write_bytes((folder / ONNX_FILE).read_bytes()[:999])
    with pytest.raises(UserError, match="is damaged"):
        unbarb.load(folder)
    assert unbarb.load(folder, exact=True).score(["bus"])[0]["toxicity"] > 0


def test_the_python_api_needs_neither_ray_nor_pytorch_and_leaves_no_trace(folder, tmp_path_factory):
    program = f"""import sys, unbarb
(result,) = unbarb.load({str(folder)!r}).score(["you idiot"], lang="en", explain=True)
print(0 < result["toxicity"] < 1, "words" in result, {{"ray", "torch"}} & set(sys.modules))"""
    home = tmp_path_factory.mktemp("home")
    result = succeed([sys.executable, "-c", program], env={"HOME": str(home)})
    assert result.stdout == "True True set()\n" or torch.cuda.is_available()
    # ONNX Runtime's telemetry would have stored an identifier.
    assert not any(home.iterdir())


def test_one_string_is_not_taken_for_a_list_of_letters(folder):
    with pytest.raises(TypeError, match="list"):
        unbarb.load(folder).score("you idiot")
