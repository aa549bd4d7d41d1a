"""A first config, from a look at the user's comments."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from components.core.errors import UserError
from components.core.rows import sample_of
from components.files.comments import CommentRow, NoColumn, ReadOptions
from components.files.read import read_comments
from components.storage.yaml import write_yaml
from components.text.grammar import bundled_grammar
from components.text.languages import main_languages
from components.text.wordlist import read_wordlists

# As many as the student reads in its training, and as long as still trains quickly.
ROWS, LONGEST = 4000, 500
FEWEST_ROWS = 20
SAMPLE = 1000


@dataclass(frozen=True)
class Survey:
    options: ReadOptions
    """With the column, if it had to be guessed."""
    rows: int
    example: str
    languages: list[str]

    @property
    def without_word_list(self) -> list[str]:
        return sorted(set(self.languages) - read_wordlists({}).keys())

    @property
    def without_grammar(self) -> list[str]:
        return [code for code in self.languages if not bundled_grammar(code)]


def survey(location: str, options: ReadOptions, lang: str | None) -> Survey:
    """Reads all of it, so that a broken row shows now."""
    try:
        entries = read_comments(location, options)
    except NoColumn as error:
        if options.column or not error.guess:
            raise
        options = replace(options, column=error.guess)
        entries = read_comments(location, options)
    counts: Counter[bool] = Counter()

    def is_usable(entry: CommentRow) -> bool:
        usable = 0 < len(entry.text.strip()) <= LONGEST
        counts[usable] += 1
        return usable

    sample = sample_of(filter(is_usable, entries), SAMPLE, random.Random(0))
    if counts[True] < FEWEST_ROWS:
        raise UserError(
            f"{location} has {counts[True]} comments of up to {LONGEST} characters. Training "
            f"needs {FEWEST_ROWS}, and does best with {ROWS:,}."
        )
    languages = [lang] if lang else main_languages((e.text, e.lang) for e in sample)
    if not languages:
        raise UserError(f"The comments of {location} are in no language. Is it the right column?")
    return Survey(options, counts.total(), sample[0].text, languages)


def write_first_config(path: Path, location: str, found: Survey) -> None:
    source = {"path": location} | found.options.layout.model_dump(exclude_none=True)
    source |= {"columns": {"text": found.options.column}} if found.options.column else {}
    source |= {"lang": found.languages[0]} if len(found.languages) == 1 else {}
    source |= {"rows": ROWS, "max_characters": LONGEST, "credit": "our own comments"}
    write_yaml(path, {"extends": "forum", "data": {"unlabelled": {"mine": source}}})
