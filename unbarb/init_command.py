"""`init`: from a file of comments to a config, and the commands that follow."""

import shlex
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from components.core.errors import UserError
from ray_jobs.cli import clean_exit
from unbarb.options import File, Lang, language_from, read_options_from, with_read_options

RUN = "runs/mine"


@with_read_options
def init(
    context: typer.Context,
    file: File,
    out: Annotated[Path, typer.Option("-o", "--out", metavar="CONFIG")] = Path("unbarb.yaml"),
    lang: Lang = None,
) -> None:
    """Write a config that trains on your comments. They need no labels."""
    from components.first_config import survey, write_first_config
    from components.storage.filesystem import require_new
    from components.text.languages import language_name

    with clean_exit():
        if file == "-":
            raise UserError("The config has to name a file, so `init` cannot read a pipe.")
        require_new(out)
        options = read_options_from(context)
        found = survey(file, options, language_from(lang))
        write_first_config(out, file, found)
        names = " and ".join(map(language_name, found.languages))
        print(f"{file} has {found.rows:,} rows in {names}.")
        if found.options.column != options.column:
            print(f"Its comments seem to be in column {found.options.column!r}, such as:")
            print(f"  {textwrap.shorten(found.example, 90)!r}")
        for code in found.without_word_list:
            print(
                f"There is no word list for {language_name(code)}. Without one, the detector is "
                f"weaker: add data.wordlists.{code} (see docs/corpus.md)."
            )
        for code in found.without_grammar:
            print(
                f"Nothing is rewritten in {language_name(code)} until its word list has a grammar "
                "(see docs/rewriter.md)."
            )
        review = ["review", file, *found.options.flags(), "--model", RUN, "-o", "review.xlsx"]
        print(f"Wrote {out}. Next:")
        for command in (["run", str(out), "--out", RUN], review):
            print(f"  unbarb {shlex.join(command)}")
