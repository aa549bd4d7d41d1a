"""One writer at a time on object storage, which has no locks.

Each writer creates the next numbered file, and keeps rewriting it. One that stays as it is has lost
its writer. No clocks are compared.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from components.errors import UserError
from components.storage.bucket import Bucket

SECONDS_BETWEEN_BEATS = 3.0
BEATS_TO_MISS = 10
RELEASED = b"released"


class Lease:
    def __init__(self, locks: Bucket, guarded: str) -> None:
        self.locks = locks
        self.taken = UserError(f"Another unbarb command is writing to {guarded}.")
        self.number = 0

    @contextmanager
    def held(self) -> Iterator[None]:
        self._acquire()
        stop = threading.Event()
        heart = threading.Thread(target=self._beat, args=(stop,), daemon=True)
        heart.start()
        try:
            yield
        finally:
            stop.set()
            heart.join()
            with suppress(UserError):
                self.locks.write(str(self.number), RELEASED)

    def confirm(self) -> None:
        """Before each write that others will read: a writer that was cut off may be replaced."""
        if self._latest() != self.number:
            raise self.taken

    def _acquire(self) -> None:
        if latest := self._latest():
            self._wait_for_the_end_of(str(latest))
        self.number = latest + 1
        if not self.locks.create(str(self.number), uuid4().hex.encode()):
            raise self.taken
        self.confirm()

    def _wait_for_the_end_of(self, name: str) -> None:
        first = self.locks.read(name)
        for _ in range(BEATS_TO_MISS):
            if (now := self.locks.read(name)) == RELEASED:
                return
            if now != first:
                raise self.taken
            time.sleep(SECONDS_BETWEEN_BEATS)

    def _beat(self, stop: threading.Event) -> None:
        while not stop.wait(SECONDS_BETWEEN_BEATS):
            with suppress(UserError):
                self.locks.write(str(self.number), uuid4().hex.encode())

    def _latest(self) -> int:
        return max((int(name) for name in self.locks.listing() if name.isdigit()), default=0)
