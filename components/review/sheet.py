"""The sheet that a user fills in. Each row's key holds all that is needed to weigh its answer."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from components.core.errors import UserError
from components.files.comments import Layout, ReadOptions, as_label, as_text, find_column, is_blank
from components.files.output import write_spreadsheet
from components.files.read import read_tables
from components.text.contacts import mask_contacts

Question = Literal["toxic", "rewrite"]
QUESTIONS = {
    "toxic": "Is it toxic? yes or no",
    "rewrite": "Is the rewrite polite, and does it say the same? yes or no",
}
WIDTHS = {"question": 24, "comment": 70, "answer": 9, "rewrite": 60}
SHOWN_CHARACTERS = 4000


class SheetKey(NamedTuple):
    """It is written so that it does not read as a score, which would sway the answer."""

    number: int
    question: Question
    model: str
    lang: str
    low: float
    size: int
    """The comments of its band; or, of the flagged ones that were tried, those rewritten."""
    total: int
    """Those of all the bands; or those tried."""


class SheetRow(NamedTuple):
    key: SheetKey
    comment: str
    rewrite: str = ""


KEY = TypeAdapter(SheetKey)


def write_sheet(path: Path, items: Iterable[SheetRow]) -> None:
    rows = (
        [QUESTIONS[key.question], _shown(comment), None, _shown(rewrite), _encoded(key)]
        for key, comment, rewrite in items
    )
    write_spreadsheet(path, [*WIDTHS, "key"], rows, WIDTHS)


def read_answers(location: str, layout: Layout) -> dict[SheetKey, int | None]:
    """None where it is blank. Several people's copies may each have answered a part."""
    answers: dict[SheetKey, int | None] = {}
    for where, key, answer in _answers(location, layout):
        earlier = answers.get(key)
        if None not in (earlier, answer) and earlier != answer:
            raise UserError(f"{where}: another row with this key has the opposite answer.")
        answers[key] = earlier if answer is None else answer
    return answers


def _answers(location: str, layout: Layout) -> Iterator[tuple[str, SheetKey, int | None]]:
    for header, records in read_tables(location, ReadOptions("text", "key", layout)):
        key, answer = (find_column(header, "text", name) for name in ("key", "answer"))
        if not (key and answer):
            raise UserError(f"{location} has no column 'answer'.")
        for record in records:
            cell = record.row.get(answer)
            try:
                own = _decoded(as_text(record.row.get(key)))
                advice = "Write yes or no, or nothing"
                yield (
                    record.where,
                    own,
                    None if is_blank(cell) else as_label(cell, advice, own.lang),
                )
            except ValueError as error:
                raise UserError(f"{record.where}: {error}.") from None


def _shown(text: str) -> str:
    text = mask_contacts(text)
    return text if len(text) <= SHOWN_CHARACTERS else f"{text[:SHOWN_CHARACTERS]}…"


def _encoded(key: SheetKey) -> str:
    return urlsafe_b64encode(KEY.dump_json(key)).decode()


def _decoded(text: str) -> SheetKey:
    try:
        return KEY.validate_json(urlsafe_b64decode(text))
    except ValueError:
        raise ValueError("its key is not as `unbarb review` wrote it") from None
