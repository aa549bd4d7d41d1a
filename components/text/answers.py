"""Yes and no, in the language of whoever answers."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import regex

from components.storage.yaml import read_yaml
from components.text.words import loose_fold

# People leave out accents, and end with a full stop.
OPTIONAL = regex.compile(r"[\u0300-\u036f'‘’ʻʼ]|[.!。]$")


@lru_cache(1000)
def answer_meanings(word: str, lang: str | None) -> tuple[int, ...]:
    """1 for yes and 0 for no: in `lang` and English, or else in any language.

    There can be both. `tak` is yes in Polish and no in Malay.
    """
    word, languages = _plain(word), _meanings()
    nearest = [languages.get(lang or "", {}), languages["en"]]
    is_near = _is_initial(word) or any(word in own for own in nearest)
    asked = nearest if is_near else languages.values()
    return tuple({own[word] for own in asked if word in own})


@cache
def _meanings() -> dict[str, dict[str, int]]:
    meanings: dict[str, dict[str, int]] = {}
    for lang, (yes, no) in read_yaml(str(Path(__file__).with_name("answers.yaml"))).items():
        meanings[lang], initials = {}, (_plain(no)[0], _plain(yes)[0])
        if initials[0] != initials[1] and all(map(_is_initial, initials)):
            meanings[lang] |= {initial: meaning for meaning, initial in enumerate(initials)}
        for meaning, words in enumerate((no, yes)):
            meanings[lang] |= dict.fromkeys(map(_plain, words.split()), meaning)
    return meanings


def _is_initial(word: str) -> bool:
    """One letter of an alphabet with capitals. It stands for a word only in its own language."""
    return len(word) == 1 and word.islower()


def _plain(word: str) -> str:
    return OPTIONAL.sub("", unicodedata.normalize("NFD", loose_fold(word.strip())))
