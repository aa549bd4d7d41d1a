"""The options of the commands that read a user's file."""

from typing import TYPE_CHECKING, Annotated

import typer

from components.core.errors import UserError

if TYPE_CHECKING:
    from components.files.reading import Reading

FILE_HELP = "A table, JSON or text, also compressed; a folder, a pattern, a URL or -."
File = Annotated[str, typer.Argument(metavar="FILE", help=FILE_HELP)]
TextColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="If its name is unusual; with no header, its place from 0."),
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="If not Unicode, as cp1254.")]
HeaderLine = Annotated[int | None, typer.Option(metavar="N", help="0 if there is no header.")]
Quotes = Annotated[
    str | None, typer.Option(metavar="csv|literal", help="Whether quotes wrap cells or are text.")
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="Of a workbook with several.")]
Lang = Annotated[str | None, typer.Option(metavar="CODE", help="By default, the most common.")]


def reading_from(context: typer.Context) -> "Reading":
    from components.files.reading import Layout, Reading
    from components.storage.yaml import validate

    given = context.params
    layout = validate(Layout, {name: given[name] for name in Layout.model_fields}, "the options")
    return Reading("text", given["text_column"], layout)


def language_from(option: str | None) -> str | None:
    from components.text.languages import required_language

    try:
        return required_language(option) if option else None
    except ValueError as error:
        raise UserError(f"--lang: {error}.") from None
