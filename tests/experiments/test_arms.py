"""Comparing detectors, on real Ray with toy models and a scripted LLM."""

import json

import pyarrow.parquet as pq
import pytest
from sklearn.metrics import f1_score
from support.commands import UNBARB, record, succeed
from support.servers import completion, failure, serving
from support.tiny_models import quickstart_overrides


def test_compare_shares_the_teacher_and_resumes_arm_by_arm(tiny, tmp_path):
    def translate(seen):
        return completion(f"{seen.fields['comment']} evet") if seen.body else failure(404)

    run = tmp_path / "run"
    succeed([UNBARB, "train", "teacher", "quickstart", *quickstart_overrides(tiny), "--out", run])
    teacher = record(run, "teacher")
    with serving(translate) as llm:
        command = [UNBARB, "compare", "quickstart", *quickstart_overrides(tiny)]
        command += ["--out", run, f"llm={{base_url: '{llm.url}', model: m}}"]
        command += ["compare.arms.translated.detector.translate_into=[tr]"]
        command += [f"compare.arms.prompting.classifier={tiny.classifier}"]
        succeed([*command, "compare.only=[prompting, translated]"])
    assert (record(run, "teacher"), len(llm.calls)) == (teacher, 420)
    assert record(run, "arms/translated/0")["summary"]["rows"]["labelled"] == 840

    again = succeed([*command, "compare.only=[translated]"])
    assert "Starting Ray" not in again.stderr
    (arm,) = json.loads((run / "metrics.json").read_text())["comparison"]["arms"]
    scores = pq.read_table(run / "arms/translated/0/scores.parquet").to_pandas()
    expected = [f1_score(s.label, s.flagged, average="macro") for _, s in scores.groupby("lang")]
    assert arm["mean"]["value"] == pytest.approx(sum(expected) / 4)
    assert 0.5 < arm["cka_similarity"] < 1
    assert "<td>translated</td>" in (run / "report.html").read_text()
