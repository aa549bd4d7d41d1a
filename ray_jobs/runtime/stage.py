"""A stage: one subfolder of a run, what it is made from, and how."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic
from uuid import uuid4

from typing_extensions import TypeVar

from components.config import Config
from components.llm.prompting import LLMCalls
from components.runs.folder import RunFolder
from components.runs.summaries import Summary
from components.sources.preparation import PreparedData
from components.storage.bucket import Bucket
from components.storage.filesystem import is_url
from components.text.wordlist import WordList
from ray_jobs.runtime.placement import Placement
from ray_jobs.runtime.progress import Terminal

S = TypeVar("S", bound=Summary, default=Any)


@dataclass(frozen=True)
class Run:
    config: Config
    folder: RunFolder
    data: PreparedData
    wordlists: dict[str, WordList]
    placement: Placement
    terminal: Terminal


@dataclass(frozen=True)
class Work:
    draft: Path
    """Becomes the stage's folder once it is whole."""
    checkpoints: Path
    """Survives an interruption, for as long as the stage's inputs stay the same."""
    exchange: str
    """The same, as every node can reach it: that folder, or one on object storage."""
    curves: str
    """For TensorBoard."""

    def shared(self, path: Path) -> str:
        """Where every node can read a local file or folder, as it is now."""
        if not is_url(self.exchange):
            return str(path)
        copy = Bucket(self.exchange) / uuid4().hex
        if path.is_dir():
            copy.upload(path)
            return copy.url
        copy.upload(path.parent, [path.name])
        return f"{copy.url}/{path.name}"

    @contextmanager
    def receiving(self) -> Iterator[str]:
        """Where any node can write what is to end up in the draft."""
        if not is_url(self.exchange):
            yield str(self.draft)
            return
        inbox = Bucket(self.exchange) / uuid4().hex
        yield inbox.url
        inbox.download(self.draft)


@dataclass(frozen=True)
class Stage(Generic[S]):
    name: str
    inputs: Callable[[Run], Any]
    """The settings and data that shape the result."""
    build: Callable[[Run, Work], S]
    needs: Callable[[Run], Sequence["Stage"]] = lambda run: ()
    check: Callable[[Run], None] = lambda run: None
    """Finds mistakes and downloads models, before any stage starts."""
    uses_ray: bool = True
    card: Callable[[Run, S], str | None] = lambda run, summary: None
    """Apart from `build`, since a credit or a licence may be corrected without it."""
    llm_calls: Callable[[Run], LLMCalls] = lambda run: LLMCalls({}, [])
    """For `--dry-run`: the most that it could ask."""
    has_unanswered: Callable[[Run], bool] = lambda run: False
    """Whether an LLM might now answer what it did not in the last build."""

    def summary(self, run: Run) -> S:
        """What its last build gave."""
        return run.folder.summary(self.name)
