"""A stage: one subfolder of a run, what it is made from, and how."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from components.corpus.preparation import Prepared
from components.languages.wordlist import WordList
from components.runs.config import Config
from components.runs.folder import RunFolder
from ray_jobs.runtime.placement import Placement
from ray_jobs.runtime.terminal import Terminal

Summary = dict[str, Any]


@dataclass(frozen=True)
class Run:
    config: Config
    folder: RunFolder
    data: Prepared
    wordlists: dict[str, WordList]
    placement: Placement
    terminal: Terminal


@dataclass(frozen=True)
class Work:
    draft: Path
    """Becomes the stage's folder once it is whole."""
    checkpoints: Path
    """Survives an interruption, for as long as the stage's inputs stay the same."""

    @property
    def progress(self) -> Path:
        return self.checkpoints / "progress"


@dataclass(frozen=True)
class Stage:
    name: str
    inputs: Callable[[Run], Any]
    """The settings and data that shape the result."""
    build: Callable[[Run, Work], Summary]
    """If the summary has a digest as `content`, an equal result leaves later stages as they are."""
    needs: Callable[[Run], Sequence["Stage"]] = lambda run: ()
    check: Callable[[Run], None] = lambda run: None
    """Finds mistakes and downloads models, before any stage starts."""
    uses_ray: bool = True
