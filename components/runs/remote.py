"""Reading and writing a run on object storage, through a local copy.

Nothing can be renamed there. So a stage's files go to a subfolder that is never written again,
and its record, which names them, is written last.
"""

import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from uuid import uuid4

from components.core.errors import UserError
from components.runs.folder import CELLS, LOG, MANIFEST, MODELS, RECORD, RESULTS, RunFolder
from components.runs.references import whole_model
from components.runs.summaries import StageRecord
from components.storage.bucket import Bucket, Lease, cache_folder, cached_download, made_once
from components.storage.filesystem import is_url, write_json

STORES = ("s3://", "gs://", "file://")
LOCKS = "locks"


def local_copy(reference: str, stages: Collection[str] = MODELS) -> str:
    """Of a run, a stage or a model at a URL. Of a run, only `stages` have their files."""
    url, mark, label = reference.partition("#")
    if not is_url(url) or url.startswith("hf://"):
        return reference
    bucket = Bucket(url)
    if manifest := bucket.read(MANIFEST):
        return str(_view(bucket, manifest, stages))
    record = bucket.read(RECORD)
    folder = _files_of(bucket, json.loads(record)) if record else cached_download(bucket)
    return f"{folder}{mark}{label}"


def run_of(model: str) -> RunFolder | None:
    """For its records alone. None if the model is no run."""
    run = RunFolder(local_copy(whole_model(model), stages=[]))
    return run if run.exists() else None


def stored_records(run: Bucket, listing: Iterable[str]) -> dict[str, StageRecord]:
    files = (PurePosixPath(name) for name in listing if not name.startswith("work/"))
    found = {str(f.parent): run.read(str(f)) for f in files if f.name == RECORD}
    return {stage: json.loads(record) for stage, record in found.items() if record}


def lay_out(run: Bucket, stage: str, record: StageRecord, folder: Path) -> None:
    """Makes `folder` the stage's, as it would be in a local run."""
    shutil.copytree(_files_of(run / stage, record), folder, copy_function=os.link)
    write_json(folder / RECORD, record)


def _files_of(stage: Bucket, record: StageRecord) -> Path:
    if "files" in record:
        return cached_download(stage / record["files"]["folder"], record["files"]["names"])
    # A local run that was copied there.
    return cached_download(stage)


def _view(run: Bucket, manifest: bytes, stages: Collection[str]) -> Path:
    records, name = stored_records(run, run.listing()), PurePosixPath(run.root).name
    if not records:
        raise UserError(f"{run.url} has no model yet. `unbarb run` makes one.")

    def fill(draft: Path) -> None:
        for stage, record in records.items():
            if stage in stages:
                lay_out(run, stage, record, draft / name / stage)
            else:
                (draft / name / stage).mkdir(parents=True, exist_ok=True)
                write_json(draft / name / stage / RECORD, record)
        (draft / name / MANIFEST).write_bytes(manifest)

    return made_once(cache_folder(run.url, records, sorted(stages)), fill) / name


def run_to_write(location: str) -> RunFolder:
    if is_url(location) and not location.startswith(STORES):
        raise UserError(f"A run can be on a disk, at s3:// or at gs://, and not at {location}.")
    folder = BucketRun(location) if is_url(location) else RunFolder(location)
    folder.require_run_or_empty()
    return folder


class BucketRun(RunFolder):
    def __init__(self, url: str) -> None:
        self.bucket = Bucket(url)
        super().__init__(cache_folder(self.bucket.url) / PurePosixPath(self.bucket.root).name)
        self.location = self.bucket.url
        self.lease = Lease(self.bucket / LOCKS, self.location)
        self.path.parent.mkdir(exist_ok=True)
        with self.locked(self.path.parent):
            self._mirror()

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self.locked(self.path.parent), self.lease.held():
            self._mirror()
            with super().writing():
                self.upload(MANIFEST)
                try:
                    yield
                finally:
                    with suppress(UserError):
                        self.upload(LOG)

    def upload(self, *names: str) -> None:
        self.lease.confirm()
        self.bucket.upload(self.path, [name for name in names if (self.path / name).exists()])

    def publish(self, stage: str, record: StageRecord) -> None:
        draft, own, fresh = self.work / stage / "draft", self.bucket / stage, f"files-{uuid4().hex}"
        record = record | {"files": {"folder": fresh, "names": (own / fresh).upload(draft)}}
        write_json(draft / RECORD, record)
        replaced = [name for name in own.listing() if not name.startswith((fresh, RECORD))]
        self.lease.confirm()
        self.bucket.remove(RESULTS)
        own.upload(draft, [RECORD])
        own.remove(replaced)
        (self.bucket / f"work/{stage}").remove()
        super().publish(stage, record)

    def _mirror(self) -> None:
        stored = [name for name in self.bucket.listing() if not name.startswith(f"{LOCKS}/")]
        if not stored:
            # Even a journal here is of a run that has been deleted.
            shutil.rmtree(self.path, ignore_errors=True)
            return
        if MANIFEST not in stored:
            raise UserError(
                f"{self.location} exists and is not an unbarb run. Choose another --out."
            )
        cells = [n for n in stored if n.startswith(f"{CELLS}/") and not (self.path / n).exists()]
        self.bucket.download(self.path, [MANIFEST, *cells])
        self.require_run_or_empty()
        records = stored_records(self.bucket, stored)
        for stage in self.stages():
            if self.record(stage) != records.get(stage):
                shutil.rmtree(self.path / stage)
        for stage in (stage for stage in records if not self.record(stage)):
            shutil.rmtree(self.path / stage, ignore_errors=True)
            lay_out(self.bucket, stage, records[stage], self.path / stage)
