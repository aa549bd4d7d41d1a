import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support.commands import UNBARB, finish

from components.config import load_config
from components.core.errors import UserError
from components.storage.yaml import write_yaml

MISTAKES = {
    "detector.stpes=3": "unknown key 'detector.stpes'. Did you mean 'steps'",
    "data.test.sample.colums.text=a": "Did you mean 'columns'",
    "llm.roles.toxify.modle=a": "Did you mean 'model'",
    "llm.roles.toxfy.model=a": "Did you mean 'toxify'",
    "corpus.filters.by_language.tr.min_similarty=0": "Did you mean 'min_similarity'",
    "teacher.steps=many": "teacher.steps: .*integer.*'many'",
    "rewriter.languages=[elvish]": "not a language",
    "data.test=$root/a.csv": "needs data.root",
    "teacher.model=./absent": "There is no file",
    "llm.base_url=https://user:secret@example.org": "put keys in the environment",
    "corpus.forums.a={profile: discours, site: 'https://example.org'}": "Did you mean 'discourse'",
    "steps": "write key=value",
}


@pytest.mark.parametrize("override", MISTAKES)
def test_a_mistake_is_named_with_the_nearest_valid_name(override):
    with pytest.raises(UserError, match=MISTAKES[override]):
        load_config("quickstart", [override])


def test_a_file_extends_a_preset_and_overrides_win(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = ["extends: quickstart", "data: {unlabelled: 'my #1.csv', test: {sample: {lang: no}}}"]
    Path("my.yaml").write_text("\n".join([*lines, "teacher: {learning_rate: 1e-4, steps: 5}"]))
    config = load_config("my.yaml", ["teacher.steps=7", "data.development=null"])
    assert (config.teacher.steps, config.teacher.learning_rate) == (7, 0.0001)
    assert [s.path for s in config.data.unlabelled.values()] == [str(tmp_path / "my #1.csv")]
    assert (config.data.test["sample"].lang, config.data.development) == ("no", {})


@pytest.mark.parametrize(
    "preset", ["quickstart", "cpu", "svats", "similarity_full", "svats_rewriters", "rewriters"]
)
def test_a_saved_config_loads_as_the_same_config(preset, tmp_path):
    config = load_config(preset, ["data.root=/data"] if preset == "rewriters" else [])
    write_yaml(tmp_path / "config.yaml", config.model_dump())
    assert load_config(str(tmp_path / "config.yaml")) == config


def test_without_a_root_the_cpu_preset_reads_pinned_hub_data():
    assert load_config("cpu", ["data.root=/d"]).data.test["tr_jigsaw"].path.startswith("/d/detect/")
    data = load_config("cpu").data
    sources = [s for _, role in data if isinstance(role, dict) for s in role.values()]
    assert len(sources) > 10
    assert all(len(s.dataset.revision) == 40 and "NC" not in s.licence for s in sources)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["quikstart"], "Did you mean 'quickstart'?"),
        (["quickstart", "data.test=$sample/tset.tsv"], "Did you mean 'test.tsv'?"),
        (["quickstart", "data.test.sample.columns.label=lable"], "Did you mean 'label'?"),
    ],
)
def test_a_mistake_is_one_line_and_starts_no_work(arguments, message, tmp_path):
    result = finish([UNBARB, "run", *arguments, "--out", tmp_path / "run"])
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].endswith(message)
    assert "Traceback" not in result.stderr
    assert not (tmp_path / "run").exists()


def test_a_cluster_that_does_not_answer_is_named_as_the_cause(tiny, tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        settings = [f"ray.address={address}", f"teacher.model={tiny.encoder}"]
        result = finish([UNBARB, "train", "teacher", "quickstart", *settings, "--out", tmp_path])
    assert result.stderr.splitlines()[-1].startswith(f"unbarb: No Ray cluster answers at {address}")


def test_a_folder_that_is_not_a_run_is_left_alone(tmp_path):
    (tmp_path / "manifest.json").write_text('{"format": 1}')
    result = finish([UNBARB, "run", "quickstart", "--out", tmp_path])
    assert "is not an unbarb run" in result.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ['{"format": 1}']


def test_help_loads_nothing_heavy():
    code = "import sys, unbarb.cli; print({'torch', 'ray', 'pydantic'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_arms_are_checked_with_the_rest_of_the_config():
    config = load_config("udkd_seallm", ["data.root=/data", "compare.arms.kd=null"])
    arm = config.compare.detector_of("no_cka", config.detector)
    assert (arm.loss.cka, arm.loss.mmd, arm.lora_rank, "kd" in config.compare.arms) == (
        0,
        1,
        16,
        False,
    )
    with pytest.raises(UserError, match=r"in the arm 'kd', detector\.loss\.logit"):
        load_config("quickstart", ["compare.arms.kd.detector.loss.logit=1"])
    with pytest.raises(UserError, match="Did you mean 'no_aid'"):
        load_config("quickstart", ["compare.only=[no_aids]"])
