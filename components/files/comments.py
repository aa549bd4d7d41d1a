"""Finding the comments in a table: its header and columns, and a row's text, label and language."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO, TextIOWrapper
from typing import Any, Literal, NamedTuple

from pydantic import ConfigDict, NonNegativeInt, field_validator

from components.core.errors import UserError, notify, suggest
from components.core.rows import Row
from components.core.scores import KINDS
from components.core.settings import Settings
from components.files.limits import MAX_CHARACTERS
from components.text.answers import answer_meanings
from components.text.languages import stated_language
from components.text.words import loose_fold

USUAL_NAMES = {
    "text": ("text", "comment_text", "comment", "body", "content", "message", "tweet", "post",
             "sentence", "raw", "tweet_text", "post_text", "post_content", "comment_body",
             "comment_content", "yorum", "mesaj", "metin", "içerik", "текст", "комментарий",
             "сообщение", "testo", "commento", "texto", "comentario", "texte", "commentaire",
             "kommentar"),
    "label": ("label", "toxic", "is_toxic", "toxicity", "class", "is_hate", "offensive"),
    "rating": ("rating", "toxicity", "toxicity_score"),
    "words": ("words",),
    "lang": ("lang", "language", "locale", "dil"),
    "toxic": ("toxic", "toxic_sentence", "toxic_comment", "en_toxic_comment", "ru_toxic_comment"),
    "neutral": ("neutral", "neutral_sentence", "neutral_comment", "en_neutral_comment",
                "ru_neutral_comment"),
    "term": ("term", "word", "text"),
    "function": ("functionality", "function"),
    "group": ("target_ident", "group"),
    **KINDS,
}  # fmt: skip

NO_HEADER = 0
MOST_TITLE_LINES = 30
NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")
LIKE_A_VALUE = re.compile(r"[;|\t]|.{80}")
LIKE_A_NAME = re.compile(r"[\w()-]{1,30}(?: [\w()-]{1,20}){0,2}")

LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
TOXIC = ("toxic", "off", "offensive", "offense", "abusive", "abuse", "hate", "hateful", "insult",
         "threat", "violence", "racism", "sexism")  # fmt: skip
HARMLESS = ("neutral", "not", "clean", "normal", "harmless")
NEGATION = re.compile(r"(?:not|non|no)[ _-]?")
LABEL_WORDS = dict.fromkeys(TOXIC, 1) | dict.fromkeys(HARMLESS, 0)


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
class ReadOptions:
    """What the reader is asked for."""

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


class FileRecord(NamedTuple):
    """A row as a parser gives it, with its place for messages."""

    row: Row
    file: str
    place: str
    fault: Fault | None = None

    @property
    def where(self) -> str:
        return f"{self.file}, {self.place}"


class CommentRow(NamedTuple):
    """A row, with the text and the stated language that were found in it."""

    row: Row
    text: str
    lang: str | None
    fault: Fault | None = None


class Line(NamedTuple):
    """Of a CSV file or a sheet, before it is known which line is the header."""

    number: int
    cells: Sequence[Any]
    fault: Fault | None = None

    @property
    def filled(self) -> list[str]:
        return [str(cell).strip() for cell in self.cells if not is_blank(cell)]


class NoColumn(UserError):
    def __init__(self, file: str, options: ReadOptions, names: Iterable[str], guess: str | None):
        self.guess = guess
        """The column that holds the most text."""
        wanted = f"column '{options.column}'" if options.column else f"{options.role} column"
        message = f"{file} has no {wanted}."
        if guess and guess.isdecimal():
            message += f" If it has no header, give {options.column_option(guess)}: columns then"
            message += f" count from 0. Or give the header's {options.option('header_line', 'N')}."
        elif options.column:
            message += f" {suggest(options.column, names)}"
        else:
            message += f" Name it, as in {options.column_option(repr(guess or 'NAME'))}."
        super().__init__(message)


# Columns


def find_column(columns: Iterable[str], role: str, chosen: str | None = None) -> str | None:
    """In any case and spacing."""
    return _find(tuple(columns), role, chosen)


def is_known_name(name: str) -> bool:
    return _plain_name(name) == "id" or any(find_column([name], role) for role in USUAL_NAMES)


# In JSON each row has its own keys, so this is asked for every row.
@lru_cache(1024)
def _find(names: tuple[str, ...], role: str, chosen: str | None) -> str | None:
    if chosen in names:
        return chosen
    keys = [*map(_plain_name, names)]
    for wanted in map(_plain_name, [chosen] if chosen else USUAL_NAMES[role]):
        found = [name for name, key in zip(names, keys, strict=True) if key == wanted]
        if len(found) > 1:
            raise UserError(f"The columns {found} differ only in spelling: name one exactly.")
        if found:
            return found[0]
        # Perspective's names can end in a version, as `TOXICITY@6` does. The newest counts.
        versions = (re.fullmatch(rf"{re.escape(wanted)}@(\d{{1,3}})", key) for key in keys)
        if known := [(int(v[1]), name) for v, name in zip(versions, names, strict=True) if v]:
            return max(known)[1]
    return None


def _plain_name(name: str) -> str:
    return re.sub(r"\s|(?<=\w)[_-]+(?=\w)", "", loose_fold(name))


# The header


def find_header(head: Sequence[Line], options: ReadOptions) -> Line | None:
    """Of a grid with no header, a line 0 that numbers its columns."""
    lines = [line for line in head if line.filled][: MOST_TITLE_LINES + 2]
    stated = options.layout.header_line
    if stated == NO_HEADER or (stated is None and lines and _is_by_position(lines[0], options)):
        numbered = Line(NO_HEADER, [*map(str, range(_usual_width(lines)))])
        return numbered if options.find(numbered.filled) else None
    if stated:
        return next((x for x in head if x.number == stated and options.find(x.filled)), None)
    found = (
        line
        for place, line in enumerate(lines)
        if _is_under_a_title(lines, place) and options.find(dict.fromkeys(line.filled))
    )
    first = next(found, None)
    # A title may itself be "Comment".
    wider = (line for line in found if len(line.filled) > 1)
    return next(wider, first) if first and len(first.filled) == 1 else first


def no_column(head: Sequence[Line], options: ReadOptions, file: str) -> NoColumn:
    lines = [line for line in head if line.filled]
    width = _usual_width(lines)
    full = [line for line in lines if len(line.cells) == width and 2 * len(line.filled) > width]
    stated = [line for line in lines if line.number == options.layout.header_line]
    first, *rest = [*stated, *full] or lines or [Line(1, [])]
    place = wordiest([dict(enumerate(line.cells)) for line in rest or [first]])
    if place is None:
        return NoColumn(file, options, first.filled, None)
    names = _names(first)
    is_header = not any(map(NUMBER.fullmatch, first.filled)) and options.layout.header_line != 0
    is_named = is_header and place < len(names) and LIKE_A_NAME.fullmatch(names[place])
    return NoColumn(file, options, first.filled, names[place] if is_named else str(place))


def wordiest(rows: Iterable[dict[Any, Any]]) -> Any:
    """The column with the most letters. What many rows repeat, such as a title, counts once."""
    letters: Counter[Any] = Counter()
    for column, text in {cell for row in rows for cell in row.items() if isinstance(cell[1], str)}:
        letters[column] += sum(map(str.isalpha, text)) * (not text.startswith("http"))
    return max(sorted(+letters), key=letters.__getitem__, default=None)


def named_rows(lines: Iterable[Line], header: Line, file: str, empty: Any) -> Iterator[FileRecord]:
    """`lines` are those under the header. Cells that a line lacks at its end are `empty`."""
    names = _names(header)
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise UserError(f"{file} has more than one column named '{repeated[0]}'.")
    for number, cells, fault in lines:
        # Spreadsheets save a blank row as `,,`. In a single column, `""` is an empty text.
        is_row = not all(map(is_blank, cells)) or len(cells) == len(names) == 1
        # Files that were joined each bring their header.
        if is_row and not (len(names) > 1 and cells == header.cells and header.number):
            row = dict.fromkeys(names, empty) | dict(zip(names, cells, strict=False))
            for place, cell in enumerate(cells[len(names) :], len(names) + 1):
                row |= {} if is_blank(cell) else {f"column_{place}": cell}
            yield FileRecord(row, file, f"line {number}", fault)


def mention_title(head: Sequence[Line], header: Line, file: str) -> None:
    if any(line.filled for line in head if line.number < header.number):
        notify(f"{file}: line {header.number} is the header, and what is above it a title.")


def _names(header: Line) -> list[str]:
    cells = enumerate(header.cells, 1)
    return [f"column_{place}" if is_blank(cell) else str(cell).strip() for place, cell in cells]


def _usual_width(lines: Sequence[Line]) -> int:
    widths = Counter(len(line.cells) for line in lines)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _is_by_position(first: Line, options: ReadOptions) -> bool:
    column = options.column or ""
    numbered_by_pandas = first.filled == [*map(str, range(len(first.filled)))]
    is_header = numbered_by_pandas or find_column(first.filled[:50], options.role)
    return column.isdecimal() and len(column) < 4 and not is_header


def _is_under_a_title(lines: Sequence[Line], place: int) -> bool:
    """A comment that is just "message" must not turn the rows above it into a title."""
    if place == 0:
        return True
    line, above, below = lines[place], lines[:place], lines[place + 1 : place + 4]
    if any(NUMBER.fullmatch(cell) or LIKE_A_VALUE.search(cell) for cell in line.filled):
        return False
    if len(line.filled) == 1:
        is_set_off = place <= 3 and above[-1].number < line.number - 1
        return is_set_off and len(line.cells) == 1
    is_wider = all(len(title.filled) < len(line.filled) for title in above)
    fits = all(len(row.filled) > 1 or len(row.cells) == len(line.cells) for row in below)
    return (is_wider and fits) or sum(map(is_known_name, set(line.filled))) > 1


# Cells. A ValueError says what is wrong with one, and the caller adds where.


def as_comment(record: FileRecord, options: ReadOptions) -> CommentRow:
    row = record.row
    if record.fault:
        return CommentRow(row, "", None, record.fault)
    try:
        text = as_text(row.get(options.find(row) or ""))
        return CommentRow(row, text, stated_language(row.get(find_column(row, "lang") or "")))
    except ValueError as error:
        return CommentRow(row, "", None, Fault(f"{record.where}: {error}."))
    except UserError as error:
        return CommentRow(row, "", None, Fault(f"{record.where}: {error}", is_ambiguous=True))


def is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


def as_text(value: Any) -> str:
    if isinstance(value, list | dict | bytes):
        raise ValueError(f"expected text, found a {type(value).__name__}")
    text = value if isinstance(value, str) else "" if is_blank(value) else str(value)
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"the text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    return whole_characters(text)


def whole_characters(text: str) -> str:
    """JavaScript leaves half an emoji behind when it cuts a string, and tokenizers reject that."""
    return LONE_SURROGATE.sub("\ufffd", text)


def as_label(value: Any, advice: str = "Write yes or no", lang: str | None = None) -> int:
    """1 for toxic. A share of raters counts as toxic from one half up."""
    word = loose_fold(str(value)).strip()
    if word in LABEL_WORDS:
        return LABEL_WORDS[word]
    if (negation := NEGATION.match(word)) and word[negation.end() :] in TOXIC:
        return 0
    try:
        share = _number(word)
    except ValueError:
        meanings = answer_meanings(word, lang)
        if len(meanings) > 1:
            raise ValueError(
                f"the label {word!r} is yes in one language and no in another. {advice}"
            ) from None
        share = meanings[0] if meanings else math.nan
    if not 0 <= share <= 1:
        raise ValueError(
            f"the label {str(value)[:40]!r} is neither yes/no nor a number from 0 to 1. {advice}"
        )
    return int(share >= 0.5)


def as_rating(value: Any, scale: float, advice: str) -> float:
    """From 0 to 1, of a number from 0 to `scale`, or of a percentage."""
    text = str(int(value) if isinstance(value, bool) else value).strip()
    try:
        share = _number(text) / (1 if "%" in text else scale)
    except ValueError:
        raise ValueError(f"the rating {text[:40]!r} is not a number") from None
    if not 0 <= share <= 1:
        raise ValueError(f"the rating {text[:40]} is not from 0 to {scale:g}. {advice}")
    return share


def _number(text: str) -> float:
    return float(text.strip("%").replace(",", ".")) / (100 if "%" in text else 1)
