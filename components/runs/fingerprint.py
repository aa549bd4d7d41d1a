"""A short digest of settings and data, to tell whether a stage is up to date."""

from hashlib import blake2b
from typing import Any

from pydantic_core import to_json


def fingerprint(value: Any) -> str:
    return blake2b(to_json(value), digest_size=8).hexdigest()
