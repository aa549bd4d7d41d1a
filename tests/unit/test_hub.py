"""The real `datasets` and `transformers`, against an imitation of the hub that then goes away."""

import json
import os
import re
import shlex
import sys
from hashlib import sha1
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import torch
from support.commands import BIN, succeed
from support.servers import Answer, serving
from transformers import AutoModel

from components.core.errors import UserError
from components.files.hub import HubDataset, read_dataset
from components.models.pretrained import load_model, load_tokenizer

OLD, NEW = "a" * 40, "b" * 40
CARD = "---\nlicense: mit\n---\n"
COMMITS = {
    OLD: {"README.md": CARD, "train.csv": "text\nold 1\nold 2\n", "test.csv": "text\nold test\n"},
    NEW: {"README.md": CARD, "train.csv": "text\nnew 1\nnew 2\n"},
}
READ = """import datasets, json, sys
from components.core.errors import UserError
from components.files.hub import HubDataset, read_dataset
datasets.config.S3_DATASETS_BUCKET_PREFIX = datasets.config.HF_ENDPOINT + "/counter"
def read(arguments):
    try:
        return [record.row["text"] for record in read_dataset(HubDataset(name="a/b", **arguments))]
    except UserError as error:
        return str(error)
print(json.dumps([*map(read, json.loads(sys.argv[1]))]))"""


def hub(commits):
    """Any repository has these commits, the last of which is `main`."""

    def script(seen):
        path = unquote(urlsplit(seen.path).path)
        commit = next((commit for commit in commits if commit in path), [*commits][-1])
        files = commits[commit]
        entries = [
            {
                "type": "file",
                "path": name,
                "size": len(text),
                "oid": sha1(text.encode()).hexdigest(),
            }
            for name, text in files.items()
        ]
        about = {"X-Repo-Commit": commit}
        for entry in entries:
            if "/resolve/" in path and path.endswith(f"/{entry['path']}"):
                return Answer(files[entry["path"]], headers=about | {"ETag": entry["oid"]})
        if path.endswith((f"/tree/{commit}", "/tree/main")):
            return Answer(entries)
        if "/paths-info/" in path:
            return Answer([entry for entry in entries if entry["path"] in seen.body["paths"]])
        if path.endswith(("/a/b", f"/revision/{commit}", "/revision/main")):
            siblings = [{"rfilename": name} for name in files]
            return Answer({"id": "a/b", "sha": commit, "siblings": siblings})
        return Answer(status=404, headers=about | {"X-Error-Code": "EntryNotFound"})

    return serving(script)


def machine(folder, server):
    """Options for a command that has a cache of its own, and knows no other hub."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    own |= {"HF_HOME": str(folder / "cache"), "HF_ENDPOINT": server.url}
    return {
        "env": own | {"HF_HUB_DISABLE_XET": "1"},
        "cwd": folder,
    }


def read(sources, options):
    return json.loads(succeed([sys.executable, "-c", READ, json.dumps(sources)], **options).stdout)


def test_what_was_read_once_is_read_again_with_no_network(tmp_path):
    sources = [
        {"revision": OLD, "files": "train.csv"},
        {"revision": OLD, "split": "test"},
        {"revision": OLD, "first_rows": 1},
        {"revision": NEW},
        {"files": "train.csv"},
    ]
    new = ["new 1", "new 2"]
    expected = [["old 1", "old 2"], ["old test"], ["old 1"], new, new]
    with hub(COMMITS) as server:
        options = machine(tmp_path, server)
        assert read(sources, options) == expected
    assert not any(seen.path.startswith("/counter") for seen in server.seen)
    assert read(sources, options) == expected
    options["env"]["HF_HUB_OFFLINE"] = "1"
    *again, never_read = read([*sources, {"revision": "c" * 40}], options)
    assert again == expected
    assert "only another revision" in never_read

    # The advice is followed, with the hub back for the other machine alone.
    advice = shlex.split(never_read.replace("c" * 40, OLD).split("`")[1])
    with hub(COMMITS) as server:
        succeed([BIN / advice[0], *advice[1:]], **machine(tmp_path, server))
    assert read([{"revision": OLD}], options) == [["old 1", "old 2"]]


def test_a_folder_with_a_card_is_read_as_it_is_now(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    (folder := tmp_path / "set").mkdir()
    card = "---\nconfigs: [{config_name: default, data_files: rows.csv}]\n---\n"
    (folder / "README.md").write_text(card)
    for text in ("before", "after"):
        (folder / "rows.csv").write_text(f"text\n{text}\n")
        assert [r.row["text"] for r in read_dataset(HubDataset(name=str(folder)))] == [text]


def test_no_conversion_is_asked_for_a_model_without_safetensors(tiny, tmp_path):
    files = {"config.json": Path(tiny.encoder, "config.json").read_text(), "pytorch_model.bin": "?"}
    code = """from transformers import AutoModel
from components.models.pretrained import load_model
try:
    load_model(AutoModel, "a/b")
except Exception as error:
    print(repr(error))"""
    with hub({OLD: files}) as server:
        said = succeed([sys.executable, "-c", code], **machine(tmp_path, server)).stdout
    assert said.startswith("UserError")
    assert "has no safetensors weights" in said
    # A conversion starts with a search of the commits and discussions for an earlier one.
    assert not any(re.search(r"/commits|/discussions|\.bin", seen.path) for seen in server.seen)


def test_the_advice_for_a_pickled_model_gives_one_that_loads(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = load_model(AutoModel, tiny.encoder)
    model.config.save_pretrained("old")
    load_tokenizer(tiny.encoder).save_pretrained("old")
    torch.save(model.state_dict(), "old/pytorch_model.bin")
    with pytest.raises(UserError, match="no safetensors") as error:
        load_model(AutoModel, "old")
    exec(shlex.split(str(error.value).split("`")[1])[-1])
    torch.testing.assert_close(load_model(AutoModel, "converted").state_dict(), model.state_dict())
