"""`languages`, the transfer experiments and `sources=auto`, on real Ray with toy models."""

import json
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest
from support.commands import UNBARB, finish, record, succeed

from components.storage.yaml import write_yaml


@pytest.fixture(scope="module")
def config(tiny, tmp_path_factory):
    file = tmp_path_factory.mktemp("config") / "transfer.yaml"
    student = {"model": tiny.encoder, "epochs": 1, "seeds": 2}
    values = {
        "data": {
            "labelled": {"en": "$sample/labelled.tsv", "more": "$sample/development.tsv"},
            "unlabelled": "$sample/comments.tsv",
            "test": "$sample/test.tsv",
        },
        "languages": {"text_encoder": tiny.encoder, "description_encoder": tiny.encoder},
        "teacher": {"model": tiny.encoder, "steps": 4},
        "detector": {"steps": 2},
        "transfer": {
            "rows": 24,
            "models": {
                "student": student,
                "cleaned": student | {"clean": True, "train_on": ["en", "de"]},
                "untuned": {"model": f"entail:{tiny.inference}", "tune": False},
            },
        },
    }
    write_yaml(file, values)
    return file


@pytest.fixture(scope="module")
def compared(config, tmp_path_factory):
    run = tmp_path_factory.mktemp("compared") / "run"
    command = [UNBARB, "compare", config, "languages.targets=[sw]", "--out", run]
    printed = succeed([*command, "ray.workers=2"]).stdout
    first = record(run, "transfer")["summary"]
    # As if it had been stopped with two cells to go.
    for file in [run / "transfer" / "stage.json", *sorted(run.glob("cells/*"))[:2]]:
        file.unlink()
    succeed(command)
    return SimpleNamespace(run=run, first=first, printed=printed)


def test_languages_are_clustered_and_ranked(compared):
    found = json.loads((compared.run / "languages.json").read_text())
    everyone = ["de", "en", "es", "it", "ru", "sw", "tr"]
    assert sorted(lang for cluster in found["clusters"] for lang in cluster) == everyone
    assert len(found["clusters"]) == 3
    for target, ranked in found["sources"].items():
        assert sorted([target, *ranked]) == everyone
    rated = found["similarity"]["agreement"]["tr"]
    assert [rated[lang] for lang in found["sources"]["tr"][:3]] == sorted(rated.values())[::-1]
    assert (found["ranked_by"]["tr"], found["ranked_by"]["sw"]) == ("agreement", "description")
    assert (compared.run / "report.html").read_text().count("data:image/png;base64,iVBOR") == 5


def test_only_missing_cells_run_again_and_the_findings_are_the_same(compared):
    again = record(compared.run, "transfer")["summary"]
    assert compared.first["trials_run"] == compared.first["trials"] > 20
    assert again["trials_run"] == 2
    assert again["models"] == compared.first["models"]


def test_the_choices_are_compared(compared):
    choices = compared.first["models"]["student"]["choices"]
    assert [*choices] == ["auto", "pooled", "english", "nearest_description", "hindsight"]
    assert choices["hindsight"]["mean"]["value"] >= choices["english"]["mean"]["value"]
    assert "hindsight" in compared.printed
    assert "Tukey" in (compared.run / "report.html").read_text()


def test_auto_trains_on_its_choice_and_keeps_the_targets_labels_out(config, tmp_path):
    choosing = ["sources=auto", "languages={targets: [de], most_sources: 1}"]
    succeed([UNBARB, "train", "teacher", config, *choosing, "--out", tmp_path])
    choice = record(tmp_path, "data/choice")["summary"]
    rated = choice["targets"]["de"]["similarity"]
    assert rated.keys() == {"en", "es"}
    assert [*choice["rows"]] == [max(rated, key=rated.get)]
    assert record(tmp_path, "teacher")["summary"]["rows"]["labels"] == sum(choice["rows"].values())
    assert "de" not in pq.read_table(tmp_path / "data/sources/labelled.parquet")["lang"].to_pylist()
    assert "For German, the 1 best of 2" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", "transfer.rows=500"], "'de' has 30 labelled rows"),
        (["compare", "transfer.models.student.train_on=[ko]"], "cannot train on 'ko'"),
        (["evaluate", "sources=auto", "data.unlabelled=null"], "has no target"),
    ],
)
def test_mistakes_are_named_before_any_work(config, tmp_path, arguments, message):
    result = finish([UNBARB, arguments[0], config, *arguments[1:], "--out", tmp_path / "run"])
    assert (result.returncode, (tmp_path / "run").exists()) == (1, False)
    assert message in result.stderr
