"""`init`: from a file of comments to a config, and the commands that follow."""

import shlex
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from components.core.errors import UserError
from ray_jobs.cli import clean_exit
from unbarb.options import File, Lang, language_from, read_options_from, with_read_options

if TYPE_CHECKING:
    from components.first_config import Survey
    from components.rating.planning import RatingPlan

RUN = "runs/mine"


def _option(metavar: str, help: str) -> typer.models.OptionInfo:
    return typer.Option(metavar=metavar, help=help)


@with_read_options
def init(
    context: typer.Context,
    file: File,
    out: Annotated[Path, typer.Option("-o", "--out", metavar="CONFIG")] = Path("unbarb.yaml"),
    lang: Lang = None,
    llm: Annotated[
        str | None, _option("PROVIDER|URL", "Rates your comments: deepseek, qwen or a server.")
    ] = None,
    llm_model: Annotated[str | None, _option("NAME", "If that LLM has several models.")] = None,
    policy: Annotated[str | None, _option("FILE", "Your own rules, for the LLM.")] = None,
    rating_column: Annotated[
        str | None, _option("NAME", "Scores that the file has, such as Perspective's.")
    ] = None,
    rating_scale: Annotated[float, _option("N", "The highest score that there can be.")] = 1,
) -> None:
    """Write a config that trains on your comments. They need no labels."""
    from components.first_config import ROWS_TO_RATE, first_config, survey
    from components.rating.settings import read_policy
    from components.storage.filesystem import require_new
    from components.storage.yaml import write_yaml
    from components.text.languages import language_name

    with clean_exit():
        if file == "-":
            raise UserError("The config has to name a file, so `init` cannot read a pipe.")
        if llm_model and not llm:
            raise UserError("--llm-model needs --llm, which says where that model is.")
        require_new(out)
        read_policy(policy)
        options = read_options_from(context)
        found = survey(file, options, language_from(lang))
        plan = None
        if llm:
            from components.rating.planning import plan_rating

            rows = min(found.usable_rows, ROWS_TO_RATE)
            plan = plan_rating(found.sample, rows, llm, llm_model, policy)
        rated = {"columns": {"rating": rating_column}, "scale": rating_scale}
        section = plan.llm if plan else None
        write_yaml(
            out, first_config(file, found, section, policy, rated if rating_column else None)
        )
        names = " and ".join(map(language_name, found.languages))
        print(f"{file} has {found.rows:,} rows in {names}.")
        if found.options.column != options.column:
            print(f"Its comments seem to be in column {found.options.column!r}, such as:")
            print(f"  {textwrap.shorten(found.sample[0], 90)!r}")
        if not plan and policy:
            print("Only an LLM reads the policy, so it has no effect until you name one.")
        for line in (*_about_rating(plan), *_lacking(found, bool(plan or rating_column))):
            print(line)
        review = ["review", file, *found.options.flags(), "--model", RUN, "-o", "review.xlsx"]
        print(f"Wrote {out}. Next:")
        for command in (["run", str(out), "--out", RUN], review):
            print(f"  unbarb {shlex.join(command)}")


def _about_rating(plan: "RatingPlan | None") -> Iterator[str]:
    if not plan:
        return
    endpoint = plan.endpoint
    yield (
        f"The run will send up to {plan.rows:,} comments, with their contacts masked, to "
        f"{endpoint.model} at {endpoint.base_url}."
    )
    if plan.cost is None:
        yield (
            "Its price is not known. Set llm.max_cost, and llm.roles.rate.price.input and .output "
            "for a million tokens (0 if the server is yours). `run --dry-run` then gives the cost."
        )
    elif plan.cost:
        yield f"That will cost about ${plan.cost:.2f}, and llm.max_cost is ${plan.cap:.2f}."
    else:
        yield "That costs nothing, since the server is on this machine."
    if endpoint.is_hosted:
        yield f"Put your key in ${endpoint.api_key_env}."


def _lacking(found: "Survey", has_ratings: bool) -> Iterator[str]:
    from components.text.languages import language_name

    for code in () if has_ratings else found.without_word_list:
        yield (
            f"There is no word list for {language_name(code)}. Without one, the detector is "
            f"weaker: give --llm, or add data.wordlists.{code} (see docs/corpus.md)."
        )
    for code in found.without_grammar:
        yield (
            f"Nothing is rewritten in {language_name(code)} until its word list has a grammar "
            "(see docs/rewriter.md)."
        )
