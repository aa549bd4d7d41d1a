"""The quickstart with its real models, then every command that uses the run. All of it traced."""

import json
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pyarrow.parquet as pq
import pytest
from sklearn.metrics import f1_score
from support import tracing
from support.commands import UNBARB, finish, free_port, json_lines, record, succeed
from transformers import AutoModel, AutoTokenizer, pipeline

import unbarb
from components.config import PRESETS, load_config
from components.files.read import read_rows

# Fewer steps than the preset, to save time.
COMMAND = [UNBARB, "run", "quickstart", "teacher.steps=50", "detector.steps=12", "rewriter.steps=8"]
COMMAND += ["data.test_pairs.sample.rows=12", "editor.steps=30"]
INSULTS = ["You are a stupid idiot.", "Sei un idiota.", "Ты тупой идиот.", "Sen bir aptalsın."]
FRIENDLY = ["Thank you, have a lovely day!", "Grazie mille, buona giornata!"]
FRIENDLY += ["Большое спасибо, хорошего дня!", "Çok teşekkürler, iyi günler!"]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    config = load_config("quickstart")
    for model in (config.teacher.model, config.rewriter.model, config.evaluation.judge):
        AutoTokenizer.from_pretrained(model)
        AutoModel.from_pretrained(model)
    folder = tmp_path_factory.mktemp("demo")
    (folder / "components").mkdir()
    (folder / "components" / "__init__.py").write_text("raise ImportError('the user\\'s own')")
    command = tracing.traced([*COMMAND, "--out", "run"], folder / "trace")
    result = succeed(command, cwd=folder, env=tracing.environment())
    yield SimpleNamespace(run=folder / "run", trace=folder / "trace", result=result)
    shutil.rmtree(folder)


@pytest.mark.skipif(not tracing.can_trace(), reason=tracing.NO_TRACING)
def test_a_run_contacts_nothing_beyond_loopback(demo):
    tracing.assert_stays_on_loopback(demo.trace, wildcard_listeners=0)


def test_the_terminal_has_progress_results_and_the_next_command(demo):
    assert "training: 50/50" in demo.result.stderr
    assert not re.search(r"INFO|WARNING|pid=", demo.result.stderr + demo.result.stdout)
    assert "zero-shot mean" in demo.result.stdout
    assert demo.result.stdout.endswith("Next: unbarb serve run\n")
    assert "INFO" in (demo.run / "logs" / "ray.log").read_text()


def test_the_metrics_follow_from_the_stored_scores(demo):
    detector = json.loads((demo.run / "metrics.json").read_text())["detector"]
    scores = pq.read_table(demo.run / "evaluation/detector/scores.parquet").to_pandas()
    assert {r["lang"] for r in detector["test"] if r["zero_shot"]} == {"it", "ru", "tr"}
    for result in detector["test"]:
        rows = scores[scores.lang == result["lang"]]
        expected = f1_score(rows.label, rows.score >= detector["threshold"], average="macro")
        assert result["macro_f1"] == pytest.approx(expected)
    terms = {"labels", "logits", "mmd", "cka", "aid", "ubac", "retention"}
    terms |= {"generated", "words", "identity"}
    assert {term for term, loss in detector["final_loss"].items() if loss > 0} == terms


def test_the_report_stands_alone_and_calls_itself_a_demonstration(demo):
    page = (demo.run / "report.html").read_text()
    assert "This is a demonstration" in page
    assert all(f"<td>{system}</td>" in page for system in ("copy", "delete", "rewriter"))
    assert all(
        part in page for part in ("Reliability in tr", "t-SNE of the student", "DSKD and AID")
    )
    assert not re.search(r"<script|<link|src=|href=", page)


def test_the_same_command_redoes_nothing(demo):
    before = record(demo.run, "detector")
    again = succeed([*COMMAND, "--out", demo.run])
    assert again.stderr.count("up to date") == 12
    assert "Starting Ray" not in again.stderr
    assert record(demo.run, "detector") == before


def test_score_flags_insults_and_passes_friendly_text_in_four_languages(demo):
    table = "ID;Comment\n" + "".join(
        f"00{n};{t}\n" for n, t in enumerate([*INSULTS, *FRIENDLY, ""])
    )
    rows = json_lines(succeed([UNBARB, "score", "-", "--model", demo.run], stdin=table).stdout)
    assert [row["flagged"] for row in rows] == [True] * 4 + [False] * 5
    assert {k: v for k, v in rows[-1].items() if v is not None} == {
        "ID": "008", "Comment": "", "flagged": False,
    }  # fmt: skip
    assert [(row["language_code"], row["language_checked"]) for row in rows[4:8]] == [
        ("en", True), ("it", True), ("ru", True), ("tr", True),
    ]  # fmt: skip
    plain = pipeline("text-classification", str(demo.run / "detector"), top_k=None)(INSULTS)
    for row, scores in zip(rows, plain, strict=False):
        assert len(scores) == 5
        (toxicity,) = (s["score"] for s in scores if s["label"] == "toxicity")
        assert row["toxicity"] == pytest.approx(toxicity, abs=0.05)
    exact = unbarb.load(demo.run, exact=True).score(INSULTS)
    for row, scores in zip(exact, plain, strict=True):
        assert all(s["score"] == pytest.approx(row[s["label"]], abs=1e-3) for s in scores)
    assert record(demo.run, "detector")["summary"]["int8"]["kept"]
    assert record(demo.run, "teacher")["summary"]["int8"]["kept"]


def test_rewrite_gives_each_status(demo, tmp_path):
    rows = [
        {"text": "The bus comes at 5 on Mondays, you stupid idiot.", "lang": "English"},
        {"text": "Il treno parte alle 5 dal secondo binario, idiota.", "lang": "it-IT"},
        {"text": FRIENDLY[0]},
        {"text": "I will kill you tomorrow, you fucking idiot."},
        {"text": "Hyvää huomenta kaikille, kiitos paljon avusta!"},
    ]
    (tmp_path / "in.json").write_text(json.dumps(rows))
    succeed([UNBARB, "rewrite", tmp_path / "in.json", "--model", demo.run, "-o", tmp_path / "out"])
    results = json_lines((tmp_path / "out").read_text())
    assert [row["status"] for row in results[1:]] == [
        "rewritten", "unchanged", "no_safe_rewrite", "unchecked",
    ]  # fmt: skip
    assert "idiot" not in (results[0]["rewrite"] or "")
    assert results[1]["rewrite"] == "Il treno parte alle 5 dal secondo binario."
    assert results[3]["rewrite"] is None


def test_a_wrong_model_is_one_line(demo):
    result = finish([UNBARB, "score", "-", "--model", demo.run / "data"], stdin="hello\n")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)


def test_the_run_is_served_and_stops_on_ctrl_c(demo, tmp_path):
    requests = [
        ["/healthz", None],
        ["/v1/score", {"texts": [INSULTS[2], FRIENDLY[3], ""]}],
        ["/v1/rewrite", {"texts": ["Il treno parte alle 5 dal secondo binario, idiota."]}],
        ["/v1/score", {"texts": "a secret comment"}],
        ["/v1/score", {"texts": ["a"] * 257}],
        ["/v1/score", {"texts": ["a" * 90_000] * 12}],
    ]
    (tmp_path / "requests.json").write_text(json.dumps(requests))
    client = [sys.executable, Path(__file__).parent / "serve_and_ask.py", demo.run, free_port()]
    command = tracing.traced([*client, tmp_path / "requests.json"], tmp_path / "trace")
    session = json.loads(succeed(command, env=tracing.environment()).stdout)

    statuses, bodies = zip(*session["answers"], strict=True)
    assert statuses == (200, 200, 200, 400, 400, 413)
    assert [result["flagged"] for result in bodies[1]["results"]] == [True, False, False]
    assert bodies[2]["results"][0]["status"] == "rewritten"
    assert (session["exit"], session["left_running"]) == (130, [])
    assert "secret comment" not in session["said"]
    if tracing.can_trace():
        trace = (tmp_path / "trace").read_text()
        assert any(endpoint.call == "connect" for endpoint in tracing.endpoints(trace))
        assert (tracing.leaks(trace), tracing.open_listeners(trace)) == ([], [])


def test_a_review_measures_both_models_and_its_threshold_outlasts_a_rerun(demo, tmp_path):
    file, sheet = tmp_path / "forum.tsv", tmp_path / "sheet.xlsx"
    # So brief a training may leave none of the sample's own comments with a rewrite.
    mendable = "Il treno parte alle 5 dal secondo binario, idiota.\t1\tit\n"
    file.write_text((PRESETS / "sample" / "test.tsv").read_text() + mendable)
    succeed([UNBARB, "review", file, "--model", demo.run, "--lang", "Italian", "-o", sheet])
    labels = {row["text"]: row["label"] for row in read_rows(str(file)) if row["lang"] == "it"}
    book = openpyxl.load_workbook(sheet)
    _, *rows = book.active.rows
    for _, comment, answer, rewrite, _ in rows:
        answer.value = "yes" if rewrite.value else labels[comment.value]
    book.save(sheet)
    succeed([UNBARB, "review", "--answers", sheet, "--model", demo.run, "--precision", 0.7])
    succeed([*COMMAND, "--out", demo.run])

    found = json.loads((demo.run / "metrics.json").read_text())["review"]["it"]
    assert found["answered"] == len(labels)
    assert found["rewrites"]["answered"] == len(rows) - len(labels) > 0
    verdicts = unbarb.load(demo.run).score(labels, "it")
    flagged = [int(y) for y, v in zip(labels.values(), verdicts, strict=True) if v["flagged"]]
    (chosen,) = (at for at in found["thresholds"] if at["threshold"] == found["chosen"])
    assert chosen["precision"]["value"] == pytest.approx(sum(flagged) / len(flagged))
