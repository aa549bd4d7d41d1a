"""A row of any table, by its column names."""

from typing import Any

Row = dict[str, Any]
