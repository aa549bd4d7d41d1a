"""YAML 1.2, in which `no` is Norwegian and `5e-5` is a number, checked against a typed model."""

import re
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from components.core.errors import UserError, suggest
from components.storage.filesystem import atomic_write, read_whole

Model = TypeVar("Model", bound=BaseModel)


def parse_yaml(text: str, origin: str) -> Any:
    try:
        return YAML(typ="safe", pure=True).load(text)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        raise UserError(f"{origin}{line}: {getattr(error, 'problem', error)}") from None


def read_yaml(location: str) -> dict[str, Any]:
    values = parse_yaml(read_whole(location), location)
    if not isinstance(values, dict):
        raise UserError(f"{location} should hold lines of `key: value`.")
    return values


def write_yaml(path: Path, values: dict[str, Any], comment: str = "") -> None:
    writer = YAML()
    writer.width = 1000
    with atomic_write(path) as stream:
        stream.write(comment)
        writer.dump(values, stream)


def validate(model: type[Model], values: dict[str, Any], origin: str) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problems = "\n".join(_describe(model, problem) for problem in error.errors()[:5])
        raise UserError(f"In {origin}: {problems}") from None


def _describe(model: type[BaseModel], problem: Any) -> str:
    path = [str(part) for part in problem["loc"]]
    key = ".".join(path)
    if problem["type"] == "extra_forbidden":
        siblings = _keys_at(model, path[:-1])
        return f"unknown key '{key}'. {suggest(path[-1], siblings)}"
    if problem["type"] == "literal_error":
        valid = re.findall(r"'([^']*)'", problem["ctx"]["expected"])
        wrong = str(problem["input"])
        return f"{key.removesuffix('.[key]')}: '{wrong}' is unknown. {suggest(wrong, valid)}"
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] not in ("value_error", "missing"):
        message += f", not {problem['input']!r}"
    return f"{key}: {message}." if key else f"{message}."


def _keys_at(kind: Any, path: list[str]) -> list[str]:
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = get_args(kind)[0]
    if not path:
        return list(kind.model_fields)
    inner = get_args(kind)[-1] if get_origin(kind) else kind.model_fields[path[0]].annotation
    return _keys_at(inner, path[1:])
