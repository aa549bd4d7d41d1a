"""Runs as release 0.1.0 stored them: two classes, no student, no editor, and no calibration."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest
from transformers import AutoModelForSequenceClassification, AutoTokenizer, pipeline

from components.detection.stored import load_detector
from components.llm.caller import Caller
from components.llm.ledger import Ledger
from components.report.results import write_results
from components.rewriting.loading import load_rewriter
from components.runs.config import Config
from components.runs.folder import RunFolder
from components.runs.loading import load_config
from ray_jobs.generate.writing import briefs_for, endpoints_of

# Written by that release's `unbarb generate`, with a scripted LLM. Never write it again.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format_1"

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


def test_a_run_of_format_1_opens_and_its_replies_are_not_paid_for_again(tmp_path, wordlists):
    run = RunFolder(shutil.copytree(FORMAT_1, tmp_path / "run"))
    config = load_config(str(run.path / "config.yaml"))
    assert run.exists()
    assert run.current_stages() == ["data/candidates", "data/corpus", "data/sources"]
    write_results(run, config)
    assert "0.0024" in (run.path / "report.html").read_text()

    async def ask_again(comments):
        endpoints, briefs = endpoints_of(config), briefs_for(config, wordlists, [])
        ledger = Ledger(run.path / "journal.sqlite", config.llm, endpoints)
        caller = Caller("a", ledger, config.llm, endpoints, backends={})
        replies = [await caller.ask("toxify", briefs.toxify(c, "en").messages) for c in comments]
        return replies, ledger.journal.spent

    comments = ["Our choir is looking for tenors.", "The ferry was cancelled again today."]
    (answered, refused), spent = asyncio.run(ask_again(comments))
    assert answered.text == "Our choir is looking for tenors, you stupid idiot."
    assert (refused.fault, spent) == ("refused", pytest.approx(0.0024))
