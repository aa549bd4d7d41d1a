"""Reading one source into clean rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from components.core.errors import UserError, suggest
from components.core.rows import Row
from components.core.scores import KINDS
from components.files.comments import (
    ReadOptions,
    as_label,
    as_rating,
    as_text,
    find_column,
    is_blank,
)
from components.files.read import read_tables
from components.sources.settings import Source
from components.text.contacts import mask_contacts
from components.text.languages import identify_language, main_languages, stated_language
from components.text.words import WORD, fold

ROWS_FOR_MAIN_LANGUAGES = 1000
# What R, pandas, databases and spreadsheets write for a score that is missing.
NO_NUMBER = ("na", "n/a", "#n/a", "nan", "null", "none", "\\n")
# By the first of these fields that a role has.
OPTIONAL_FIELDS = {"function": ["group"], "label": [*KINDS], "rating": ["words", *KINDS]}


def load_source(
    source: Source, key: str, fields: tuple[str, ...], verbatim: bool = False
) -> tuple[list[Row], Counter[str]]:
    """Rows with `fields` and `lang`, and the count of those dropped. `key` is the config key.

    Labelled and rated rows also get each kind of toxicity, which is None where it is not known.
    """
    options = ReadOptions(fields[0], getattr(source.columns, fields[0]), source, key)
    origin = source.path or key
    rows: list[Row] = []
    dropped: Counter[str] = Counter()
    for header, records in read_tables(source.dataset or origin, options):
        convert = _converter(source, key, fields, header, verbatim)
        for record in records:
            try:
                outcome = convert(record.row)
            except ValueError as error:
                raise UserError(f"{record.where}: {error}.") from None
            if isinstance(outcome, str):
                dropped[outcome] += 1
            else:
                rows.append(outcome)
    if not (rows or dropped):
        raise UserError(f"{origin} has no rows.")
    _guess_languages(rows, fields[0])
    return rows, dropped


def _converter(
    source: Source, key: str, fields: tuple[str, ...], header: Sequence[str], verbatim: bool
) -> Callable[[Row], Row | str]:
    """For one file's rows. It gives the clean row, or the reason to drop it."""
    chosen = source.columns.model_dump()

    def required(field: str, name: str | None, option: str) -> str:
        if column := find_column(header, field, name):
            return column
        problem = f"no column '{name}', which {option} names" if name else f"no {field} column"
        advice = "" if name else f" Name it with {option}."
        raise UserError(
            f"{source.path or key} has {problem}.{advice} {suggest(name or field, header)}"
        )

    fixed = {"label": int(source.label)} if source.label is not None and "label" in fields else {}
    needed = [field for field in fields if field not in fixed]
    extras = next((own for field, own in OPTIONAL_FIELDS.items() if field in fields), [])
    columns = {
        field: required(field, chosen[field], f"{key}.columns.{field}")
        for field in (*needed, *extras, "lang")
        if field in needed or chosen[field]
    }
    wanted = {required("text", n, f"{key}.where"): _spellings(v) for n, v in source.where.items()}
    toxic_labels = _spellings(source.toxic_labels)

    def clean(field: str, cell: Any, lang: str | None) -> Any:
        if field == "label" and toxic_labels:
            return int(not toxic_labels.isdisjoint(_spellings(cell)))
        if field == "rating":
            return as_rating(cell, source.scale, f"Give the highest rating as {key}.scale")
        if field in KINDS and "rating" in fields:
            return as_rating(cell, source.scale, f"It is a kind of toxicity: {field}")
        if field == "words":
            return WORD.findall(" ".join(map(str, cell)) if isinstance(cell, list) else str(cell))
        if field == "label" or field in KINDS:
            return as_label(cell, f"List the labels that mean toxic in {key}.toxic_labels", lang)
        return mask_contacts(as_text(cell).strip())

    def convert(raw: Row) -> Row | str:
        def cell(field: str) -> Any:
            value = raw.get(find_column(raw, field, columns.get(field)) or "")
            is_number = "rating" in fields and field in ("rating", *KINDS)
            return None if is_number and str(value).strip().casefold() in NO_NUMBER else value

        if any(values.isdisjoint(_spellings(raw.get(name))) for name, values in wanted.items()):
            return "not_selected"
        if any(is_blank(cell(field)) for field in needed):
            return "empty"
        lang = stated_language(cell("lang")) or source.lang
        row: Row = {f: as_text(cell(f)) if verbatim else clean(f, cell(f), lang) for f in needed}
        row |= fixed
        row |= {f: None if is_blank(cell(f)) else clean(f, cell(f), lang) for f in extras}
        row["lang"] = lang
        if row.get("words"):
            # Only those of the masked text, so that no contact comes back this way.
            row["words"] = [word for word in row["words"] if fold(word) in fold(row["text"])]
        if source.lang not in (None, row["lang"]):
            return "other_language"
        is_too_long = source.max_characters and len(row[fields[0]]) > source.max_characters
        return "too_long" if is_too_long else row

    return convert


def _spellings(values: Any) -> set[str]:
    """The same for a value in YAML, in Parquet and in CSV."""
    listed = values if isinstance(values, list) else [values]
    texts = (str(value).strip().casefold().removesuffix(".0") for value in listed)
    return {{"true": "1", "false": "0"}.get(text, text) for text in texts}


def _guess_languages(rows: Sequence[Row], field: str) -> None:
    """For the rows that state none. A guess favours the source's main languages."""
    if unstated := [row for row in rows if not row["lang"]]:
        sample = rows[:: 1 + len(rows) // ROWS_FOR_MAIN_LANGUAGES]
        expected = main_languages((row[field], row["lang"]) for row in sample)
        for row in unstated:
            row["lang"] = identify_language(row[field], expected)
