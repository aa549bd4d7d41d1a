"""A review's results on the terminal."""

from typing import Any

from rich.console import Console

from components.languages.codes import language_name
from components.report.numbers import figures_table, percent


def print_review(found: dict[str, Any], in_use: float) -> None:
    blank = f"; {found['blank']} were left blank" if found["blank"] else ""
    print(
        f"From {found['answered']} answers about {found['comments']:,} comments in "
        f"{language_name(found['lang'])}{blank}. In percent, with 95% intervals:"
    )
    table = figures_table("Threshold", "flagged", "precision", "recall")
    for at in found["thresholds"]:
        name = f"{at['threshold']:g}{' (so far)' if at['threshold'] == in_use else ''}"
        table.add_row(
            name, percent(at["flagged"]), *(_shown(at[m]) for m in ("precision", "recall"))
        )
    Console(markup=False, highlight=False).print(table)
    if rewrites := found["rewrites"]:
        print(
            f"Of {rewrites['tried']} flagged comments, rewritten: {_shown(rewrites['rewritten'])}"
        )
        if rewrites["accepted"]:
            print(f"Of {rewrites['answered']} rewrites, accepted: {_shown(rewrites['accepted'])}")


def _shown(estimate: dict[str, Any]) -> str:
    low, high = estimate["interval"]
    return f"{percent(estimate['value'])} ({percent(low)} to {percent(high)})"
