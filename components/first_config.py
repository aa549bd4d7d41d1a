"""A first config, from a look at the user's comments."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from components.core.errors import UserError
from components.core.rows import sample_of
from components.files.entries import Entry, read_entries
from components.files.header import NoColumn
from components.files.reading import Reading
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
    reading: Reading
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


def survey(location: str, reading: Reading, lang: str | None) -> Survey:
    """Reads all of it, so that a broken row shows now."""
    try:
        entries = read_entries(location, reading)
    except NoColumn as error:
        if reading.column or not error.guess:
            raise
        reading = replace(reading, column=error.guess)
        entries = read_entries(location, reading)
    counts: Counter[bool] = Counter()

    def is_usable(entry: Entry) -> bool:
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
    return Survey(reading, counts.total(), sample[0].text, languages)


def write_first_config(path: Path, location: str, found: Survey) -> None:
    source = {"path": location} | found.reading.layout.model_dump(exclude_none=True)
    source |= {"columns": {"text": found.reading.column}} if found.reading.column else {}
    source |= {"lang": found.languages[0]} if len(found.languages) == 1 else {}
    source |= {"rows": ROWS, "max_characters": LONGEST, "credit": "our own comments"}
    write_yaml(path, {"extends": "forum", "data": {"unlabelled": {"mine": source}}})
