import sys
from pathlib import Path

# `python -m` imports from the current folder first, and the user's may have its own `components`.
sys.path[0] = str(Path(__file__).parents[1])

from unbarb.cli import app  # noqa: E402

app(prog_name="unbarb")
