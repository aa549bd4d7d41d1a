"""What a stranger meets first: `init`, a missing model, the hub, and the manual's keys."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel
from support.commands import UNBARB, finish, free_port, succeed
from support.files import saved, texts_in, workbook

from components.config import PRESETS, Config, load_config
from components.core.errors import UserError
from components.files.hub import HubDataset, dataset_at
from components.files.read import read_rows
from components.sources.loading import load_source

ROOT = Path(__file__).parents[2]
TURKISH = [r["text"] for r in read_rows(str(PRESETS / "sample/comments.tsv")) if r["lang"] == "tr"]
EXPORTS = {
    "my forum: #1.csv": "Dışa aktarım\nno;başlık;ileti\n"
    + "".join(
        f'{n};Gündem ve siyaset üzerine çok uzun bir başlık;"{t}"\n' for n, t in enumerate(TURKISH)
    ),
    "headerless.tsv": "".join(f"{n}\t{text}\n" for n, text in enumerate(TURKISH)),
    "book.xlsx": workbook(A=[["No", "Yorum"], *enumerate(TURKISH)]),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_init_writes_a_short_config_that_reads_the_comments(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, name, EXPORTS[name])
    said = succeed([UNBARB, "init", name], env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    assert len(Path("unbarb.yaml").read_text().splitlines()) <= 12
    data = load_config("unbarb.yaml").data
    assert ({s.lang for s in data.unlabelled.values()}, data.test) == ({"tr", "es"}, {})
    rows, _ = load_source(data.unlabelled["mine"], "mine", ("text",))
    assert len(rows) == len(TURKISH)
    assert rows[0]["text"] == TURKISH[0]
    review = shlex.split(said.splitlines()[-1])
    column = next((flag.partition("=")[2] for flag in review if "--text-column" in flag), None)
    assert texts_in(review[2], column) == TURKISH
    assert "unbarb.yaml exists" in finish([UNBARB, "init", name]).stderr


def test_with_no_network_a_missing_model_is_named_with_how_to_supply_it(tmp_path):
    nowhere = {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "0"}
    nowhere["HF_ENDPOINT"] = f"http://127.0.0.1:{free_port()}"
    command = [UNBARB, "run", "quickstart", "--out", tmp_path / "run"]
    result = finish(command, env=os.environ | nowhere)
    model = load_config("quickstart").teacher.model
    assert f"run `hf download {model}` on another machine" in result.stderr.splitlines()[-1]
    assert len(result.stderr.splitlines()) == 2
    assert not (tmp_path / "run").exists()


def test_a_hub_dataset_is_named_by_its_address(tmp_path, monkeypatch):
    # `datasets` takes a folder of that name for the repository.
    monkeypatch.chdir(tmp_path)
    for split in ("train", "test"):
        saved(tmp_path, f"a/b/{split}.jsonl", f'{{"Comment": "{split}"}}')
    assert texts_in("hf://datasets/a/b") + texts_in("hf://datasets/a/b?split=test") == [
        "train",
        "test",
    ]
    assert dataset_at("hf://datasets/a/b@v1?split=test") == HubDataset(
        name="a/b", revision="v1", split="test"
    )
    assert dataset_at("hf://datasets/a/b/data/*.parquet") is None
    with pytest.raises(UserError, match="Did you mean 'split'"):
        dataset_at("hf://datasets/a/b?splt=test")


def test_the_module_runs_in_a_folder_with_packages_of_our_names(tmp_path):
    for package in ("components", "configs"):
        saved(tmp_path, f"{package}/__init__.py", "raise ImportError")
    command = [sys.executable, "-m", "unbarb", "run", "quickstart", "--dry-run", "--out", "run"]
    assert "no LLM calls" in succeed(command, cwd=tmp_path).stdout


def keys_of(kind):
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            yield name
            yield from keys_of(field.annotation)
    for inner in get_args(kind):
        yield from keys_of(inner)


def test_the_manual_has_every_key():
    page = (ROOT / "docs/configuration.md").read_text()
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    assert set(keys_of(Config)) - named == set()


def test_every_link_of_the_manual_leads_somewhere():
    def anchors(page):
        titles = re.findall(r"(?m)^#+ (.+)", page.read_text())
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)
