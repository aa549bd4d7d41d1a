"""A first config, from a look at the user's comments."""

import random
from collections import Counter
from dataclasses import dataclass, replace

from components.core.errors import UserError
from components.core.rows import Row, sample_of
from components.core.settings import merge
from components.files.comments import CommentRow, NoColumn, ReadOptions
from components.files.read import read_comments
from components.sources.loading import load_source
from components.sources.preparation import RATED
from components.sources.settings import Source
from components.storage.yaml import validate
from components.text.grammar import bundled_grammar
from components.text.languages import main_languages
from components.text.wordlist import read_wordlists

# As many as the student reads in its training, and as long as still trains quickly.
ROWS, LONGEST = 4000, 500
# The word scorer still gains from more, and an LLM rates this many for less than a dollar.
ROWS_TO_RATE = 10_000
FEWEST_ROWS = 20
SAMPLE = 1000
RATED_KEY = "data.rated.mine"


@dataclass(frozen=True)
class Survey:
    options: ReadOptions
    """With the column, if it had to be guessed."""
    rows: int
    usable_rows: int
    sample: list[str]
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
    return Survey(options, counts.total(), counts[True], [e.text for e in sample], languages)


def first_config(
    location: str, found: Survey, llm: Row | None, policy: str | None, rated: Row | None
) -> Row:
    """`rated` has the `columns` and the `scale` of the file's own ratings, if it has any."""
    source: Row = {"path": location} | found.options.layout.model_dump(exclude_none=True)
    source |= {"columns": {"text": found.options.column}} if found.options.column else {}
    source |= {"lang": found.languages[0]} if len(found.languages) == 1 else {}
    limits = {"rows": ROWS_TO_RATE if llm else ROWS, "max_characters": LONGEST}
    data = {"unlabelled": {"mine": source | limits | {"credit": "our own comments"}}}
    if rated:
        own = merge(source, rated) | {"credit": "our own comments, model-labelled"}
        # So that a rating that cannot be read shows now.
        try:
            load_source(validate(Source, own, "the options"), RATED_KEY, RATED)
        except UserError as error:
            message = str(error).replace(f"{RATED_KEY}.columns.rating", "--rating-column")
            raise UserError(message.replace(f"{RATED_KEY}.scale", "--rating-scale")) from None
        data["rated"] = {"mine": own}
    config: Row = {"extends": "forum"} | ({"policy": policy} if policy else {})
    return config | ({"llm": llm} if llm else {}) | {"data": data}
