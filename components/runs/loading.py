"""From a preset or file, with `key=value` overrides, to a checked config with absolute paths."""

import os
from collections.abc import Sequence
from functools import reduce
from importlib.resources import files
from pathlib import Path
from typing import Any

from components.addresses import is_url
from components.corpus.preparation import FIELDS
from components.errors import UserError, suggest
from components.files.opening import missing_file
from components.files.yaml import parse_yaml, read_yaml, validate
from components.languages.wordlist import WordList, read_wordlists
from components.runs.config import Config
from components.runs.references import absolute_model
from components.settings import merge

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


def load_config(name: str, overrides: Sequence[str] = ()) -> Config:
    layers = [*_layers(name, ()), *map(_parse_override, overrides)]
    data = reduce(merge, layers).get("data")
    has_root = isinstance(data, dict) and data.get("root") is not None
    for layer in layers:
        if (public := layer.pop("data_without_root", None)) and not has_root:
            layer["data"] = public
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
        for source in data[role].values():
            if source["path"]:
                source["path"] = _locate(source["path"], data["root"])
    data["wordlists"] = {lang: _locate(p, data["root"]) for lang, p in data["wordlists"].items()}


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
