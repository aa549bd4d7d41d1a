"""What a reader is asked for, and what it gives."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO, TextIOWrapper
from typing import Literal, NamedTuple

from pydantic import ConfigDict, NonNegativeInt, field_validator

from components.core.rows import Row
from components.core.settings import Settings
from components.files.columns import find_column


class Layout(Settings):
    """Needed only where a file is ambiguous. The message then names the one to set."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    encoding: str | None = None
    header_line: NonNegativeInt | None = None
    """0 if there is no header."""
    quotes: Literal["csv", "literal"] | None = None
    sheet: str | None = None

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, name: str | None) -> str | None:
        try:
            TextIOWrapper(BytesIO(), name or "utf-8")
        except LookupError:
            raise ValueError(f"'{name}' is no encoding; one is cp1254") from None
        return name


@dataclass(frozen=True)
class Reading:
    role: str = "text"
    """The column that a header is known by."""
    column: str | None = None
    """Its name, if the user gave one."""
    layout: Layout = field(default_factory=Layout)
    key: str | None = None
    """The source's place in the config. Without one, options are flags."""

    def find(self, columns: Iterable[str]) -> str | None:
        return find_column(columns, self.role, self.column)

    def option(self, name: str, value: object) -> str:
        """As the user would type it."""
        return f"{self.key}.{name}={value}" if self.key else f"{_flag(name)} {value}"

    def column_option(self, value: object) -> str:
        return self.option(f"columns.{self.role}" if self.key else "text_column", value)

    def flags(self) -> list[str]:
        """Those that make a command read in this way."""
        given = {"text_column": self.column} | self.layout.model_dump()
        return [f"{_flag(name)}={value}" for name, value in given.items() if value is not None]


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


class Fault(NamedTuple):
    """Why a row cannot be used. The rows after it can still be read."""

    message: str
    is_ambiguous: bool = False
    """Whether it casts doubt on where the rows around it start and end."""


class Record(NamedTuple):
    row: Row
    file: str
    place: str
    fault: Fault | None = None

    @property
    def where(self) -> str:
        return f"{self.file}, {self.place}"
