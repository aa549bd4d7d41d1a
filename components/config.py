"""A run's config: from a preset or file, with `key=value` overrides, to checked settings.

Each section is defined beside the code that it sets.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import NonNegativeInt, PositiveInt, ValidationError, model_validator

from components.core.errors import UserError, suggest
from components.core.settings import NULL_REMOVES, Name, Settings, merge
from components.corpus.settings import CorpusSettings
from components.distillation.settings import AdviserSettings, DetectorSettings, TeacherSettings
from components.llm.settings import Endpoint, LLMSettings
from components.metrics.settings import EvaluationSettings
from components.rating.settings import RatingSettings, resolve_rater
from components.rewriting.settings import EditorSettings, RewriterArm, RewriterSettings
from components.runs.references import absolute_model, split_label
from components.sources.preparation import FIELDS
from components.sources.settings import DataSettings
from components.storage.filesystem import file_exists, is_url, missing_file
from components.storage.yaml import parse_yaml, read_yaml, validate
from components.text.wordlist import WordList, read_wordlists
from components.training.settings import Parallel
from components.transfer.settings import LanguageSettings, TransferSettings

Values = dict[str, Any]
PRESETS = Path(str(files("configs")))
MODEL_KEYS = (
    ("teacher", "model"),
    ("corpus", "classifier"),
    ("corpus", "embedder"),
    ("corpus", "fluency_model"),
    ("languages", "text_encoder"),
    ("languages", "description_encoder"),
    ("detector", "model"),
    ("rewriter", "model"),
    ("editor", "model"),
    ("evaluation", "judge"),
    ("evaluation", "similarity_model"),
)


class DetectorArm(Settings):
    title: str | None = None
    detector: dict[str, Any] = {}
    """Changes to the `detector` section."""
    classifier: str | None = None
    """A ready classifier, to measure in place of training one."""
    seeds: PositiveInt = 1


class CompareSettings(Settings):
    """Detectors and rewriters to run and measure side by side."""

    arms: Annotated[dict[Name, DetectorArm], NULL_REMOVES] = {}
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
    def chosen(self) -> dict[str, DetectorArm]:
        return {name: arm for name, arm in self.arms.items() if name in (self.only or self.arms)}

    def detector_of(self, arm: str, base: DetectorSettings) -> DetectorSettings:
        layers = [base.model_dump(), self.detector, self.arms[arm].detector]
        with _naming(arm, "detector"):
            return DetectorSettings(**reduce(merge, layers))

    def rewriter_of(self, arm: str, base: RewriterSettings) -> RewriterSettings:
        with _naming(arm, "rewriter"):
            return self.rewriters[arm].settings(base)


class RaySettings(Settings):
    address: str | None = None
    """A cluster to join. By default, a private Ray is started on this machine."""
    workers: PositiveInt = 1
    """Training workers, and actors in each pool."""
    threads: PositiveInt | None = None
    """For each worker. By default they share this machine's cores, or take 2 on a cluster."""
    use_gpu: bool | None = None
    """By default, whether this machine has a GPU."""
    parallel: Parallel = "ddp"
    """With `fsdp`, each training worker holds a slice of the weights, and not all of them."""


class Config(Settings):
    demonstration: bool = False
    seed: NonNegativeInt = 0
    data: DataSettings = DataSettings()
    sources: Literal["all", "auto"] = "all"
    """Which languages of `data.labelled` the detector learns from."""
    languages: LanguageSettings = LanguageSettings()
    teacher: TeacherSettings = TeacherSettings()
    advisers: Annotated[dict[Name, AdviserSettings], NULL_REMOVES] = {}
    """More teachers, which only give their opinion of the unlabelled text."""
    corpus: CorpusSettings = CorpusSettings()
    llm: LLMSettings = LLMSettings()
    policy: str | None = None
    """A text file with the community's own rules, by which the LLM rates."""
    rating: RatingSettings = RatingSettings()
    detector: DetectorSettings = DetectorSettings()
    rewriter: RewriterSettings = RewriterSettings()
    editor: EditorSettings = EditorSettings()
    evaluation: EvaluationSettings = EvaluationSettings()
    compare: CompareSettings = CompareSettings()
    transfer: TransferSettings = TransferSettings()
    ray: RaySettings = RaySettings()

    @model_validator(mode="after")
    def _every_arm_is_whole(self) -> "Config":
        for name in self.compare.arms:
            self.compare.detector_of(name, self.detector)
        for name in self.compare.rewriters:
            self.compare.rewriter_of(name, self.rewriter)
        return self

    @property
    def withheld_languages(self) -> list[str]:
        """Those whose rows in `data.labelled` are left out."""
        return self.languages.targets if self.sources == "auto" else []

    @property
    def rater(self) -> Endpoint | None:
        return resolve_rater(self.llm, self.rating, self.policy)

    @property
    def has_ratings(self) -> bool:
        return bool(self.data.rated or self.rater)

    @property
    def independent_judge(self) -> str | None:
        """A classifier that shapes the models would flatter them as their judge."""
        judge = self.evaluation.judge
        teachers = [teacher.model for teacher in (self.teacher, *self.advisers.values())]
        parts = {split_label(m)[0] for m in (*teachers, self.corpus.classifier or "")}
        return None if judge is None or split_label(judge)[0] in parts else judge


def load_config(name: str, overrides: Sequence[str] = ()) -> Config:
    layers = [*_layers(name, ()), *map(_parse_override, overrides)]
    data = reduce(merge, layers).get("data")
    has_root = isinstance(data, dict) and data.get("root") is not None
    for layer in layers:
        if (public := layer.pop("data_without_root", None)) and not has_root:
            layer["data"] = public
    # Each layer's `with_ratings` goes just after it, so that later layers still overrule it.
    both = [part for layer in layers for part in (layer, layer.pop("with_ratings", None) or {})]
    config = _resolved(layers)
    return _resolved(both) if config.has_ratings else config


def _resolved(layers: Sequence[Values]) -> Config:
    values = validate(Config, reduce(merge, layers), "the config").model_dump()
    # Ray's workers run in another folder.
    _locate_data(values["data"])
    for section, key in MODEL_KEYS:
        if reference := values[section][key]:
            values[section][key] = absolute_model(reference)
    for named in (*values["advisers"].values(), *values["transfer"]["models"].values()):
        named["model"] = absolute_model(named["model"])
    for arm in values["compare"]["arms"].values():
        arm["classifier"] = arm["classifier"] and absolute_model(arm["classifier"])
        if model := arm["detector"].get("model"):
            arm["detector"]["model"] = absolute_model(model)
    for arm in values["compare"]["rewriters"].values():
        if model := arm["rewriter"].get("model"):
            arm["rewriter"]["model"] = absolute_model(model)
    _locate_llm_files(values["llm"])
    values["policy"] = values["policy"] and _absolute(values["policy"])
    return validate(Config, values, "the config")


def load_wordlists(config: Config) -> dict[str, WordList]:
    return read_wordlists(config.data.wordlists)


def _layers(name: str, extended_by: tuple[str, ...]) -> list[Values]:
    presets = {path.stem: str(path) for path in sorted(PRESETS.glob("*.yaml"))}
    if name in extended_by:
        raise UserError(f"{name} extends itself.")
    if name not in presets and not is_url(name) and not Path(name).exists():
        if name.endswith((".yaml", ".yml")) or os.sep in name:
            raise UserError(missing_file(name))
        raise UserError(f"There is no preset or file named '{name}'. {suggest(name, presets)}")
    values = read_yaml(presets.get(name, name))
    extends = values.pop("extends", None) or []
    parents = extends if isinstance(extends, list) else [extends]
    return [*(layer for p in parents for layer in _layers(str(p), (*extended_by, name))), values]


def _parse_override(override: str) -> Values:
    key, equals, text = override.partition("=")
    if not (key and equals):
        raise UserError(f"'{override}' is not an override: write key=value, as in seed=1.")
    # Plain values stay text, so that a path keeps its `#` or `:`; the typed config converts them.
    untyped = "options" in key.split(".")
    is_yaml = untyped or text in ("null", "") or text.startswith(("[", "{", '"', "'"))
    value: Any = parse_yaml(text, override) if is_yaml else text
    for part in reversed(key.split(".")):
        value = {part: value}
    return dict(value)


def _locate_data(data: Values) -> None:
    if data["root"] is not None:
        data["root"] = _absolute(data["root"])
    for role in FIELDS:
        for name, source in [*data[role].items()]:
            if source["path"]:
                source["path"] = _locate(source["path"], data["root"])
                if source["optional"] and not file_exists(source["path"]):
                    del data[role][name]
    for kind in ("wordlists", "phrasebooks"):
        data[kind] = {lang: _locate(path, data["root"]) for lang, path in data[kind].items()}


def _locate_llm_files(llm: Values) -> None:
    llm["prompts"] = {name: _absolute(path) for name, path in llm["prompts"].items()}
    for choice in (llm, *llm["roles"].values()):
        # To a server, a name that looks like a path is only a name.
        if choice["model"] and (choice["backend"] or llm["backend"]) in ("vllm", "transformers"):
            choice["model"] = absolute_model(choice["model"])


def _locate(path: str, root: str | None) -> str:
    folders = {"$root": root, "$sample": str(PRESETS / "sample")}
    head, _, rest = path.partition("/")
    if head not in folders:
        return _absolute(path)
    if folders[head] is None:
        raise UserError(f"{path} needs data.root to be set.")
    return f"{folders[head]}/{rest}"


def _absolute(path: str) -> str:
    return path.rstrip("/") if is_url(path) else str(Path(path).expanduser().resolve())


@contextmanager
def _naming(arm: str, section: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        raise ValueError(f"in the arm '{arm}', {section}.{key}: {problem['msg']}") from None
