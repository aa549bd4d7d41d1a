"""The options of the commands that read a user's file."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

from components.core.errors import UserError

if TYPE_CHECKING:
    from components.files.comments import ReadOptions

FILE_HELP = "A table, JSON or text, also compressed; a folder, a pattern, a URL or -."
File = Annotated[str, typer.Argument(metavar="FILE", help=FILE_HELP)]
Lang = Annotated[str | None, typer.Option(metavar="CODE", help="By default, the most common.")]
READ_OPTIONS = {
    "text_column": Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="If its name is unusual; with no header, its place from 0."
        ),
    ],
    "encoding": Annotated[
        str | None, typer.Option(metavar="NAME", help="If not Unicode, as cp1254.")
    ],
    "header_line": Annotated[
        int | None, typer.Option(metavar="N", help="0 if there is no header.")
    ],
    "quotes": Annotated[
        str | None,
        typer.Option(metavar="csv|literal", help="Whether quotes wrap cells or are text."),
    ],
    "sheet": Annotated[
        str | None, typer.Option(metavar="NAME", help="Of a workbook with several.")
    ],
}


def with_read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `READ_OPTIONS` after a command's own. It gets them from `read_options_from`."""

    @wraps(command)
    def run(**given: Any) -> None:
        command(**{name: value for name, value in given.items() if name not in READ_OPTIONS})

    # Typer takes a command's options from its signature.
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=option)
        for name, option in READ_OPTIONS.items()
    ]
    vars(run)["__signature__"] = Signature([*signature(command).parameters.values(), *added])
    return run


def read_options_from(context: typer.Context) -> "ReadOptions":
    from components.files.comments import Layout, ReadOptions
    from components.storage.yaml import validate

    given = context.params
    layout = validate(Layout, {name: given[name] for name in Layout.model_fields}, "the options")
    return ReadOptions("text", given["text_column"], layout)


def language_from(option: str | None) -> str | None:
    from components.text.languages import required_language

    try:
        return required_language(option) if option else None
    except ValueError as error:
        raise UserError(f"--lang: {error}.") from None
