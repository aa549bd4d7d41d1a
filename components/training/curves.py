"""Losses as TensorBoard's event files."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from shutil import move

from tensorboardX import SummaryWriter


def write_curves(history: Sequence[Mapping[str, float]], start: int, folder: Path) -> None:
    """The file is named by its first step, so steps that are redone replace their old points."""
    with tempfile.TemporaryDirectory() as draft:
        with SummaryWriter(draft) as writer:
            for step, terms in enumerate(history[start:], start + 1):
                for name, loss in {**terms, "total": sum(terms.values())}.items():
                    writer.add_scalar(f"loss/{name}", loss, step)
        (written,) = Path(draft).iterdir()
        move(written, folder / f"events.out.tfevents.{start + 1:09}")
