"""Fluency from a program of the user's, since COMET cannot share an environment with ours."""

import json
import math
import shutil
import subprocess
from collections.abc import Sequence

from components.errors import UserError
from components.row import Row


def require_command(command: Sequence[str]) -> None:
    if command and not shutil.which(command[0]):
        raise UserError(f"evaluation.fluency_command: there is no program '{command[0]}'.")


def external_fluency(command: Sequence[str], rows: Sequence[Row]) -> list[float | None]:
    asked = ({"src": r["toxic"], "mt": r["output"], "ref": r["references"][0]} for r in rows)
    lines = "".join(json.dumps(fields) + "\n" for fields in asked)
    result = subprocess.run(command, input=lines, capture_output=True, text=True, check=False)
    try:
        scores = [float(line) for line in result.stdout.split()]
    except ValueError:
        scores = []
    if result.returncode or len(scores) != len(rows) or not all(map(math.isfinite, scores)):
        last = (result.stderr.strip() or result.stdout.strip()).rpartition("\n")[2][:200]
        raise UserError(
            f"evaluation.fluency_command must print {len(rows)} numbers. It said: {last}"
        )
    return list(scores)
