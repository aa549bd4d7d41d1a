"""Writing a run on object storage. The driver works in a local mirror of it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import Any
from uuid import uuid4

from components.addresses import is_url
from components.errors import UserError
from components.files.writing import write_json
from components.runs.folder import CELLS, LOG, MANIFEST, RECORD, RESULTS, RunFolder
from components.runs.remote import lay_out, stored_records
from components.storage.bucket import Bucket
from components.storage.cache import cache_folder
from components.storage.lease import Lease

STORES = ("s3://", "gs://", "file://")
LOCKS = "locks"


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
                self.keep(MANIFEST)
                try:
                    yield
                finally:
                    with suppress(UserError):
                        self.keep(LOG)

    def keep(self, *names: str) -> None:
        self.lease.confirm()
        self.bucket.upload(self.path, [name for name in names if (self.path / name).exists()])

    def publish(self, stage: str, record: dict[str, Any]) -> None:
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
