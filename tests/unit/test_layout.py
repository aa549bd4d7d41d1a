"""The promises of the layout that the import check cannot see."""

import ast
import pkgutil
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import ray_jobs
from components.config import load_config
from components.runs.folder import RunFolder
from ray_jobs.pipeline import GOALS, open_run, plan
from ray_jobs.runtime.progress import Terminal

ROOT = Path(ray_jobs.__file__).parents[1]
STAGES = ROOT / "ray_jobs" / "stages"
MODULES = [import_module(f"ray_jobs.{m.name}") for m in pkgutil.iter_modules(ray_jobs.__path__)]
JOBS = {module.__name__: module.JOB for module in MODULES if hasattr(module, "JOB")}
EVERY_STAGE = [
    "corpus.grow_wordlists=true",
    "corpus.forums.mine={profile: discourse, site: 'https://forum.example', lang: en}",
    "advisers.second={model: an/encoder}",
    "llm={base_url: 'http://127.0.0.1:1/v1', model: m}",
    "llm.roles.rate={}",
    f"data.unlabelled.finnish={{path: '{Path(__file__).parents[2] / 'LICENSE'}', lang: fi}}",
    "detector.translate_into=[it]",
    "sources=auto",
    "languages.targets=[it]",
    "compare.arms={plain: {}}",
    "compare.rewriters={ours: {method: cascade}, other: {method: delete}}",
    "transfer.models={small: {model: an/encoder, train_on: [languages]}}",
]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = RunFolder(tmp_path_factory.mktemp("run"))
    return open_run(load_config("quickstart", EVERY_STAGE), folder, Terminal())


@pytest.mark.parametrize("name", JOBS)
def test_a_job_lists_just_the_stages_that_it_needs_and_each_after_its_needs(name, run):
    job = JOBS[name]
    stages = plan([GOALS[goal] for goal in job.goals_for(run.config)], run, job.stages)
    for place, stage in enumerate(stages):
        assert set(stage.needs(run)) <= set(stages[:place])
    planned = [f"{stage.name}/" for stage in stages]
    assert [s for s in job.stages if not any(p.startswith(f"{s}/") for p in planned)] == []


def test_each_stage_has_one_file_that_is_named_as_its_folder():
    files = {str(file.relative_to(STAGES).with_suffix("")) for file in STAGES.rglob("[!_]*.py")}
    assert files == {stage for job in JOBS.values() for stage in job.stages}


def test_no_two_classes_share_a_name():
    packages = ("unbarb", "ray_jobs", "actors", "components")
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]
    nodes = (node for file in files for node in ast.parse(file.read_bytes()).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
