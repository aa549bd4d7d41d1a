"""How a model is named: `NAME`, `FOLDER`, `detoxify:NAME` or `prompt:NAME`, then `#LABEL`;
or `entail:NAME`, then `#HYPOTHESIS`.
"""

from pathlib import Path
from typing import Any

from components.core.errors import UserError
from components.runs.folder import MANIFEST, RECORD, RunFolder
from components.storage.bucket import Bucket
from components.storage.filesystem import is_url, missing_file

DETOXIFY = "detoxify:"
PROMPT = "prompt:"
ENTAIL = "entail:"
DETECTOR = "detector"


def split_label(reference: str) -> tuple[str, str | None]:
    if "#" not in reference or Path(reference).exists():
        return reference, None
    name, _, label = reference.rpartition("#")
    return name, label


def absolute_model(reference: str) -> str:
    name = _location(reference)
    path = Path(name).expanduser()
    if path.exists():
        return reference.replace(name, str(path.resolve()), 1)
    if name.startswith(("/", ".", "~")):
        raise UserError(missing_file(str(path)))
    return reference.removeprefix("hf://")


def whole_model(reference: str) -> str:
    """One name for all the paths to a model. A run's `detector` folder stands for the run, which
    also holds its review and its tests."""
    if is_url(reference):
        url = reference.rstrip("/")
        run, _, last = url.rpartition("/")
        may_be_in_run = last == DETECTOR and is_url(run) and not url.startswith("hf://")
        is_in_run = may_be_in_run and Bucket(url).read(RECORD) and Bucket(run).read(MANIFEST)
        return run if is_in_run else url
    path = Path(reference).expanduser()
    if not (reference and path.is_dir()):
        return reference
    # Either may be the link: the name that was given, or the run's own folder.
    for folder in (path.absolute(), path.resolve()):
        if folder.name == DETECTOR and RunFolder(folder.parent).exists():
            return str(folder.parent.resolve())
    return str(path.resolve())


def model_version(reference: str | None) -> Any:
    """Changes when the files of a model on disk do. A hub model is known by its name alone."""
    path = Path(_location(reference or ""))
    if not path.is_absolute():
        return reference
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return [reference, *([f.name, f.stat().st_size, f.stat().st_mtime_ns] for f in files)]


def _location(reference: str) -> str:
    name = split_label(reference)[0]
    return name.removeprefix(DETOXIFY).removeprefix(PROMPT).removeprefix(ENTAIL)
