"""What a written file keeps of the one that it replaces, and what a failure leaves behind."""

import os
import resource
import shutil
import signal
import stat
import sys
from pathlib import Path

import pytest
from safetensors.numpy import save_file
from support.commands import UNBARB, finish
from support.files import AS_A_STRANGER, saved, texts_in

from components.core.errors import UserError
from components.files.output import write_spreadsheet
from components.runs.folder import RunFolder
from components.storage.filesystem import atomic_path, write_json

SUFFIXES = [".jsonl", ".csv", ".xlsx"]
# The command's own writing and ending, with a judge that needs no model.
ANNOTATE = """
import sys
from pathlib import Path
from components.files.output import add_results
from components.files.comments import ReadOptions
from ray_jobs.cli import clean_exit, run_as_script

def command(file: str, out: Path):
    with clean_exit():
        add_results(file, ReadOptions(), lambda: lambda batch: [{"n": 1} for _ in batch], out)

run_as_script(command)
"""
STOPPED_HALF_WAY = """
import signal
from pathlib import Path
from components.files.output import write_spreadsheet
from ray_jobs.cli import clean_exit, run_as_script

def rows(out, stop):
    yield from [["a private comment"]] * 1000
    print(len([*out.parent.iterdir()]))
    signal.raise_signal(stop)

def command(out: Path, stop: int):
    with clean_exit():
        write_spreadsheet(out, ["text"], rows(out, stop))

run_as_script(command)
"""


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def write(path):
    if path.suffix == ".jsonl":
        write_json(path, {"text": "new"})
    else:
        write_spreadsheet(path, ["text"], [["new"]])


@pytest.fixture
def umask():
    before = os.umask(0o027)
    yield
    os.umask(before)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_mode_and_the_link_are_kept(suffix, tmp_path, umask):
    file, link = tmp_path / "kept" / f"a{suffix}", tmp_path / f"link{suffix}"
    file.parent.mkdir()
    link.symlink_to(f"kept/a{suffix}")
    write(link)
    assert mode(file) == 0o640
    for wanted in (0o600, 0o664, 0o444):
        file.chmod(0o600)
        file.write_text("old")
        file.chmod(wanted)
        write(link)
        assert (link.is_symlink(), mode(file), texts_in(file)) == (True, wanted, ["new"])


def test_the_owner_and_the_group_are_kept(tmp_path):
    file = Path(saved(tmp_path, "a.csv", "old"))
    theirs = (
        (4321, 4321) if os.getuid() == 0 else (os.getuid(), max([os.getgid(), *os.getgroups()]))
    )
    os.chown(file, *theirs)
    write(file)
    assert (file.stat().st_uid, file.stat().st_gid) == theirs


def test_a_draft_is_no_more_readable_than_its_target(tmp_path, umask):
    file = Path(saved(tmp_path, "a" * 250, "old"))
    file.chmod(0o600)
    with atomic_path(file) as draft:
        assert mode(draft) == 0o600


@pytest.mark.parametrize(
    ("stop", "suffix"),
    [(signal.SIGTERM, ".csv"), (signal.SIGHUP, ".xlsx"), (signal.SIGINT, ".xlsx")],
)
def test_a_stopped_command_leaves_nothing(stop, suffix, tmp_path):
    out = Path(saved(tmp_path, f"a{suffix}", "old"))
    result = finish(
        [sys.executable, "-c", STOPPED_HALF_WAY, out, int(stop)],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    )
    assert int(result.stdout) > 1
    assert (result.returncode, result.stderr) == (128 + stop, "Stopped.\n")
    assert ([*tmp_path.iterdir()], out.read_text()) == ([out], "old")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Linux has a device that is always full")
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_full_disk_is_named(suffix, tmp_path):
    (link := tmp_path / f"a{suffix}").symlink_to("/dev/full")
    with pytest.raises(UserError, match=f"Cannot write {link}: No space left on device.$"):
        write(link)


# At 60 kB a table's own rows still fit, and their XML does not.
@pytest.mark.parametrize(("suffix", "room"), [(".jsonl", 9000), (".csv", 9000), (".xlsx", 60_000)])
def test_running_out_of_room_gives_one_message_and_leaves_nothing(suffix, room, tmp_path):
    file, out = saved(tmp_path, "in/a.txt", "a\n" * 1000), tmp_path / f"a{suffix}"
    out.write_text("old")
    result = finish(
        [sys.executable, "-B", "-c", ANNOTATE, file, out],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    (said,) = (line for line in result.stderr.splitlines() if not line.startswith("Rows read"))
    assert said.startswith(f"unbarb: Cannot write {out}: File too large")
    assert (result.returncode, out.read_text()) == (1, "old")
    assert {path.name for path in tmp_path.iterdir()} == {"in", out.name}


def test_all_files_of_a_stage_get_one_mode_by_the_umask(tmp_path, umask):
    run = RunFolder(tmp_path / "run")
    with run.writing():
        inner = run.new_draft("editor") / "embedder"
        inner.mkdir(0o700)
        save_file({}, inner / "model.safetensors")
        (inner / "model.safetensors").chmod(0o600)
        run.publish("editor", {})
    modes = {(path.is_dir(), mode(path)) for path in run.path.rglob("[!.]*")}
    assert modes == {(True, 0o750), (False, 0o640)}


def test_a_run_that_may_not_be_read_says_so(tmp_path):
    run, file = RunFolder(tmp_path / "run"), saved(tmp_path, "a.txt", "hello")
    with run.writing():
        (run.path / "manifest.json").chmod(0)
    result = finish([*AS_A_STRANGER, UNBARB, "score", file, "--model", run.path])
    assert f"Cannot read {run.path}/manifest.json: permission denied" in result.stderr


@pytest.mark.parametrize("name", ["model.safetensors", "model.int8.onnx"])
def test_weights_that_may_not_be_read_say_so(name, tiny, tmp_path):
    model, file = shutil.copytree(tiny.classifier, tmp_path / "m"), saved(tmp_path, "a.txt", "hi")
    (model / name).touch()
    (model / name).chmod(0)
    result = finish([*AS_A_STRANGER, UNBARB, "score", file, "--model", model])
    assert f"Cannot read {model / name}: permission denied" in result.stderr
