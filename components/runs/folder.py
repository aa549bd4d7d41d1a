"""A run's folder. Each stage's subfolder appears whole, with a record of what it was made from."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from components.core.errors import UserError
from components.core.settings import fingerprint
from components.runs.summaries import Review, StageRecord
from components.storage.filesystem import not_permitted, read_json, write_json

FORMAT = 1
MANIFEST = "manifest.json"
RECORD = "stage.json"
METRICS = "metrics.json"
LANGUAGES = "languages.json"
REPORT = "report.html"
DIAGNOSTICS = "diagnostics.json"
RESULTS = (METRICS, LANGUAGES, REPORT)
CONFIG, LOG, CELLS = "config.yaml", "logs/ray.log", "cells"
MODELS = ("detector", "rewriter", "editor", "router")
REVIEW = "review"


class RunFolder:
    def __init__(self, location: str | Path) -> None:
        self.path = Path(location).expanduser().resolve()
        self.work = self.path / "work"
        self.location = str(self.path)
        """Where other machines find it."""

    def exists(self) -> bool:
        """Whether this is a run. One from a later release is an error."""
        try:
            manifest = read_json(self.path / MANIFEST)
        except PermissionError:
            raise not_permitted(self.path / MANIFEST) from None
        except (OSError, ValueError):
            return False
        if not isinstance(manifest, dict) or manifest.get("product") != "unbarb":
            return False
        if manifest.get("format") != FORMAT:
            raise UserError(
                f"{self.path} has format {manifest.get('format')}, and this release reads "
                f"format {FORMAT}. Upgrade unbarb."
            )
        return True

    def require_run_or_empty(self) -> None:
        taken = self.path.exists() and (not self.path.is_dir() or any(self.path.iterdir()))
        if taken and not self.exists():
            raise UserError(f"{self.path} exists and is not an unbarb run. Choose another --out.")

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.require_run_or_empty()
        if not self.exists():
            self.path.mkdir(parents=True, exist_ok=True)
            write_json(self.path / MANIFEST, {"product": "unbarb", "format": FORMAT})
        with self.locked(self.path):
            yield

    def locked(self, folder: Path) -> AbstractContextManager[Any]:
        try:
            return FileLock(folder / ".lock").acquire(blocking=False)
        except Timeout:
            raise UserError(f"Another unbarb command is writing to {self.location}.") from None

    def upload(self, *names: str) -> None:
        """For new files that belong to no stage. On a disk, they are kept already."""

    def record(self, stage: str) -> StageRecord | None:
        file = self.path / stage / RECORD
        return read_json(file) if file.exists() else None

    def is_current(self, stage: str) -> bool:
        """Whether it exists, and nothing that it was made from has been redone since."""
        record = self.record(stage)
        return record is not None and all(
            self.is_current(need) and self.build(need) == build
            for need, build in record["needs"].items()
        )

    def stages(self) -> list[str]:
        files = sorted(file for file in self.path.rglob(RECORD) if self.work not in file.parents)
        return [file.parent.relative_to(self.path).as_posix() for file in files]

    def current_stages(self) -> list[str]:
        return list(filter(self.is_current, self.stages()))

    def name(self) -> str:
        """The folder's name, and a version that changes whenever one of its models does."""
        return f"{self.path.name}@{self.version([*MODELS, REVIEW] if self.reviews() else MODELS)}"

    def version(self, stages: Iterable[str]) -> str:
        return fingerprint([*map(self.build, stages)])[:8]

    def build(self, stage: str) -> str | None:
        return record["build"] if (record := self.record(stage)) else None

    def reviews(self) -> dict[str, Review]:
        """By language. They hold for as long as the detector that they measured is there."""
        record = self.record(REVIEW)
        is_held = record and record["needs"]["detector"] == self.build("detector")
        return record["summary"] if record and is_held else {}

    def summary(self, stage: str) -> Any:
        """Its type is in `summaries`."""
        return read_json(self.require(stage) / RECORD)["summary"]

    def require(self, stage: str) -> Path:
        if not self.record(stage):
            raise UserError(f"{self.path} has no {stage} yet. `unbarb run` makes one.")
        return self.path / stage

    def new_draft(self, stage: str) -> Path:
        draft = self.work / stage / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        return draft

    def publish(self, stage: str, record: StageRecord) -> None:
        """Swap the draft in, and clear the stage's checkpoints."""
        work, final = self.work / stage, self.path / stage
        write_json(work / "draft" / RECORD, record)
        _with_one_mode(work / "draft")
        # These describe what is about to be replaced.
        for summary in RESULTS:
            (self.path / summary).unlink(missing_ok=True)
        final.parent.mkdir(parents=True, exist_ok=True)
        if final.exists():
            shutil.rmtree(work / "replaced", ignore_errors=True)
            final.rename(work / "replaced")
        (work / "draft").rename(final)
        shutil.rmtree(work)


def _with_one_mode(draft: Path) -> None:
    """Some libraries write for their owner alone. The record and draft follow the umask."""
    for path in draft.rglob("*"):
        if not path.is_symlink():
            with suppress(PermissionError):  # Some file systems have no modes.
                shutil.copymode(draft if path.is_dir() else draft / RECORD, path)
