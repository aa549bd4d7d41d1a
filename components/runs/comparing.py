"""The `compare` section: detectors and rewriters to run and measure side by side."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Annotated, Any

from pydantic import PositiveInt, ValidationError, model_validator

from components.detection.settings import DetectorSettings
from components.errors import suggest
from components.rewriting.arms import RewriterArm
from components.rewriting.settings import RewriterSettings
from components.settings import NULL_REMOVES, Name, Settings, merge


class Arm(Settings):
    title: str | None = None
    detector: dict[str, Any] = {}
    """Changes to the `detector` section."""
    classifier: str | None = None
    """A ready classifier, to measure in place of training one."""
    seeds: PositiveInt = 1


class CompareSettings(Settings):
    arms: Annotated[dict[Name, Arm], NULL_REMOVES] = {}
    """The first is the one that the others are measured against."""
    detector: dict[str, Any] = {}
    """Changes to the `detector` section for every arm."""
    rewriters: Annotated[dict[Name, RewriterArm], NULL_REMOVES] = {}
    """The first keeps each language in which no other is clearly better."""
    pair_sets: list[str] = []
    """The development and test pairs that rewriters are measured on. By default, all."""
    only: list[Name] = []
    rows_per_set: PositiveInt | None = None
    """A fixed sample of each development, test and HateCheck set."""

    @model_validator(mode="after")
    def _only_names_arms(self) -> "CompareSettings":
        if unknown := [name for name in self.only if name not in self.arms]:
            raise ValueError(f"there is no arm '{unknown[0]}'. {suggest(unknown[0], self.arms)}")
        return self

    @property
    def chosen(self) -> dict[str, Arm]:
        return {name: arm for name, arm in self.arms.items() if name in (self.only or self.arms)}

    def detector_of(self, arm: str, base: DetectorSettings) -> DetectorSettings:
        layers = [base.model_dump(), self.detector, self.arms[arm].detector]
        with _naming(arm, "detector"):
            return DetectorSettings(**reduce(merge, layers))

    def rewriter_of(self, arm: str, base: RewriterSettings) -> RewriterSettings:
        with _naming(arm, "rewriter"):
            return self.rewriters[arm].settings(base)


@contextmanager
def _naming(arm: str, section: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        raise ValueError(f"in the arm '{arm}', {section}.{key}: {problem['msg']}") from None
