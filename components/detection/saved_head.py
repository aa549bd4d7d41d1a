"""Editing a saved classifier's last layer on disk, since the model may not fit this machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from components.detection.tuning import HEAD_WEIGHT
from components.files.writing import read_json

Output = dict[str, Tensor]
"""Views of one attribute's `weight` and, if the head has one, its `bias`."""


def has_offset(folder: Path) -> bool:
    """The head of a decoder has no bias."""
    return any(name.endswith("bias") for name in _last_layer(folder))


@contextmanager
def editing_head(folder: Path) -> Iterator[dict[str, Output]]:
    """Gives each attribute's output, to change in place."""
    places = _last_layer(folder)
    files = {file: load_file(file) for file in set(places.values())}
    yield {
        attribute: {name.split(".")[-1]: files[file][name][row] for name, file in places.items()}
        for attribute, row in _rows(folder).items()
    }
    for file, weights in files.items():
        save_file(weights, file.with_suffix(".new"), {"format": "pt"})
        file.with_suffix(".new").replace(file)


def _rows(folder: Path) -> dict[str, int]:
    return read_json(folder / "config.json")["label2id"]


def _last_layer(folder: Path) -> dict[str, Path]:
    outputs = len(_rows(folder))
    found: dict[str, Path] = {}
    for file in folder.glob("*.safetensors"):
        with safe_open(file, "pt") as weights:
            head = filter(HEAD_WEIGHT.search, weights.keys())
            found |= {n: file for n in head if weights.get_slice(n).get_shape()[0] == outputs}
    return found
