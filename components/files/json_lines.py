"""A row of any input as one line of strict JSON."""

import json
import math
import re
from typing import Any

from pydantic_core import to_jsonable_python

UNPRINTABLE = re.compile(r"[\x85\u2028\u2029\ud800-\udfff]")


def json_line(row: Any) -> str:
    line = json.dumps(_plain(row), ensure_ascii=False, default=_encode)
    # These would split the line for some readers, or cannot be written as UTF-8.
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def _plain(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_plain(inner) for inner in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _encode(value: Any) -> Any:
    return to_jsonable_python(value, bytes_mode="base64", fallback=str)
