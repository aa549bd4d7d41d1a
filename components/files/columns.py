"""Finding columns by their usual names."""

import re
from collections.abc import Iterable
from functools import lru_cache

from components.core.errors import UserError
from components.core.scores import KINDS
from components.text.words import loose_fold

USUAL_NAMES = {
    "text": ("text", "comment_text", "comment", "body", "content", "message", "tweet", "post",
             "sentence", "raw", "tweet_text", "post_text", "post_content", "comment_body",
             "comment_content", "yorum", "mesaj", "metin", "içerik", "текст", "комментарий",
             "сообщение", "testo", "commento", "texto", "comentario", "texte", "commentaire",
             "kommentar"),
    "label": ("label", "toxic", "is_toxic", "toxicity", "class", "is_hate", "offensive"),
    "lang": ("lang", "language", "locale", "dil"),
    "toxic": ("toxic", "toxic_sentence", "toxic_comment", "en_toxic_comment", "ru_toxic_comment"),
    "neutral": ("neutral", "neutral_sentence", "neutral_comment", "en_neutral_comment",
                "ru_neutral_comment"),
    "term": ("term", "word", "text"),
    "function": ("functionality", "function"),
    "group": ("target_ident", "group"),
    **KINDS,
}  # fmt: skip


def find_column(columns: Iterable[str], role: str, chosen: str | None = None) -> str | None:
    """In any case and spacing."""
    return _find(tuple(columns), role, chosen)


def is_known_name(name: str) -> bool:
    return _plain(name) == "id" or any(find_column([name], role) for role in USUAL_NAMES)


# In JSON each row has its own keys, so this is asked for every row.
@lru_cache(1024)
def _find(names: tuple[str, ...], role: str, chosen: str | None) -> str | None:
    if chosen in names:
        return chosen
    keys = [*map(_plain, names)]
    for wanted in map(_plain, [chosen] if chosen else USUAL_NAMES[role]):
        found = [name for name, key in zip(names, keys, strict=True) if key == wanted]
        if len(found) > 1:
            raise UserError(f"The columns {found} differ only in spelling: name one exactly.")
        if found:
            return found[0]
    return None


def _plain(name: str) -> str:
    return re.sub(r"\s|(?<=\w)[_-]+(?=\w)", "", loose_fold(name))
