"""A run as release 0.1.0 stored it: two classes, no student, no editor, and no calibration."""

import json
import shutil

import pytest
from transformers import AutoModelForSequenceClassification, AutoTokenizer, pipeline

from components.detection.stored import load_detector
from components.report.results import write_results
from components.rewriting.loading import load_rewriter
from components.runs.config import Config
from components.runs.folder import RunFolder

RESULT = {"source": "s", "lang": "es", "rows": 9, "toxic_rows": 3, "macro_f1": 0.755}
RESULT |= {
    "macro_f1_interval": [0.7, 0.8],
    "accuracy": 0.8,
    "precision": 0.5,
    "recall": 1,
    "auc": 1,
}
SUMMARIES = {
    "data/sources": {"sources": []},
    "detector": {"model": "m", "steps": 1, "threshold": 0.2, "development": [RESULT]},
    "rewriter": {"model": "g", "steps": 1, "languages": ["en"]},
    "evaluation/rewriter": {
        "judge": None,
        "similarity_model": "s",
        "test": [
            {"source": "s", "lang": "en", "rows": 1, "statuses": {}, "examples": []}
            | {
                "systems": {
                    "copy": {"neutrality": None, "similarity": 1, "chrf": 0.734, "product": None}
                }
            }
        ],
    },
    "evaluation/detector": {"test": [RESULT | {"lang": "tr", "zero_shot": True}]},
}


def test_it_scores_and_reports_as_it_did(tiny, wordlists, tmp_path):
    shutil.copytree(tiny.seq2seq, tmp_path / "rewriter")
    files = {"manifest.json": {"product": "unbarb", "format": 1}}
    files["detector/detector.json"] = {"threshold": 0.2, "languages": ["en", "tr"]}
    files["rewriter/rewriter.json"] = {
        "generator": {"prompt": "Rewrite politely: ", "max_tokens": 64, "beams": 4},
        "languages": ["en"],
        "wordlists": {"en": wordlists["en"].model_dump()},
    }
    for stage, summary in SUMMARIES.items():
        files[f"{stage}/stage.json"] = {"build": "b", "needs": {}, "seconds": 1, "summary": summary}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content))
    AutoModelForSequenceClassification.from_pretrained(
        tiny.encoder,
        id2label={0: "neutral", 1: "toxic"},
        problem_type="single_label_classification",
    ).save_pretrained(tmp_path / "detector")
    AutoTokenizer.from_pretrained(tiny.encoder).save_pretrained(tmp_path / "detector")

    (scores,) = pipeline("text-classification", str(tmp_path / "detector"), top_k=None)(["idiot"])
    toxic = next(score["score"] for score in scores if score["label"] == "toxic")
    assert load_detector(str(tmp_path)).score(["idiot"], ["tr"]) == [
        {
            "toxicity": pytest.approx(toxic, abs=1e-4),
            "flagged": toxic >= 0.2,
            "language_code": "tr",
            "language_checked": True,
        }
    ]
    write_results(RunFolder(tmp_path), Config())
    assert "macro-F1 <b>75.5</b>" in (tmp_path / "report.html").read_text()
    assert "0.734" in (tmp_path / "report.html").read_text()
    (result,) = load_rewriter(str(tmp_path)).rewrite(["The damn bus is late"], ["en"], True)
    assert result["rewrite"] == "The bus is late"
