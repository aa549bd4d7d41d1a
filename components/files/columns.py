"""Finding columns by their usual names."""

from collections.abc import Iterable

from components.errors import UserError, suggest
from components.files.attributes import KINDS

USUAL_NAMES = {
    "text": ("text", "comment_text", "comment", "body", "content", "message", "tweet", "post",
             "sentence", "raw"),
    "label": ("label", "toxic", "is_toxic", "toxicity", "class"),
    "lang": ("lang", "language", "locale"),
    "toxic": ("toxic", "toxic_sentence", "toxic_comment", "en_toxic_comment", "ru_toxic_comment"),
    "neutral": ("neutral", "neutral_sentence", "neutral_comment", "en_neutral_comment",
                "ru_neutral_comment"),
    "term": ("term", "word", "text"),
    "function": ("functionality", "function"),
    "group": ("target_ident", "group"),
    **KINDS,
}  # fmt: skip


def find_column(columns: Iterable[str], role: str, chosen: str | None = None) -> str | None:
    names = list(columns)
    if chosen in names:
        return chosen
    for wanted in [chosen] if chosen else USUAL_NAMES[role]:
        found = [name for name in names if _plain(name) == _plain(wanted)]
        if len(found) > 1:
            raise UserError(f"The columns {found} differ only in spelling: name one exactly.")
        if found:
            return found[0]
    return None


def require_column(
    columns: Iterable[str], role: str, chosen: str | None, origin: str, option: str
) -> str:
    """`option` is how the user can name the column."""
    names = list(columns)
    if found := find_column(names, role, chosen):
        return found
    if chosen:
        raise UserError(f"{origin} has no column '{chosen}'. {suggest(chosen, names)}")
    raise UserError(
        f"{origin} has no {role} column: name it with {option}, or remove any title above the "
        f"header. {suggest(role, names)}"
    )


def _plain(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())
