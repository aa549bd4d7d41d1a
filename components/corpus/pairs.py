"""What enters the factory, and a row's shape there. A dropped row goes on, with its reason."""

from collections.abc import Iterable, Iterator, Mapping

import pyarrow as pa

from components.core.errors import UserError
from components.core.rows import Row
from components.corpus.filters import SCORE_COLUMNS, SIDES
from components.corpus.settings import CorpusSettings, Personas
from components.sources.preparation import PreparedData, text_id
from components.text.wordlist import WordList

PAIR_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "lang": pa.string(),
        "neutral": pa.string(),
        "toxic": pa.string(),
        "source": pa.string(),
        "strategy": pa.string(),
        "derivation": pa.string(),
        "parent": pa.string(),
        "llm_sides": pa.list_(pa.string()),
        "models": pa.list_(pa.string()),
        "prompts": pa.list_(pa.string()),
        "uses_given_pairs": pa.bool_(),
        **dict.fromkeys(SCORE_COLUMNS.values(), pa.float64()),
        "dropped": pa.string(),
    }
)
CANDIDATE_SCHEMA = pa.schema([*PAIR_SCHEMA, *((f"{side}_minhash", pa.binary()) for side in SIDES)])

PERSONAS = "personas"


def new_row(id: str, lang: str, source: str, strategy: str, **fields: object) -> Row:
    origin = {"id": id, "lang": lang, "source": source, "strategy": strategy}
    blank = {"llm_sides": [], "models": [], "prompts": [], "uses_given_pairs": False}
    return dict.fromkeys(CANDIDATE_SCHEMA.names) | origin | blank | fields


def as_table(rows: list[Row]) -> pa.Table:
    return pa.Table.from_pylist(rows, CANDIDATE_SCHEMA)


def step_of(row: Row) -> str:
    """What last happened to the row, such as `toxify` or `translated`."""
    return str(row["derivation"] or row["strategy"])


def factory_inputs(
    comments: Iterable[Row], pairs: Iterable[Row], settings: CorpusSettings
) -> Iterator[Row]:
    """Given pairs come first, so that of two duplicates the generated one goes."""
    for pair in pairs if settings.include_pairs else ():
        sides = {"neutral": pair["neutral"], "toxic": pair["toxic"], "uses_given_pairs": True}
        name = f"{pair['id']}-{text_id(pair['neutral'])[:8]}"
        yield new_row(name, pair["lang"], pair["source"], "given", **sides)
    for row in comments:
        yield new_row(row["id"], row["lang"], row["source"], "toxify", neutral=row["text"])


def source_names(data: PreparedData, settings: CorpusSettings) -> list[str]:
    roles = ["unlabelled", *(["pairs"] if settings.include_pairs else [])]
    personas = [PERSONAS] if settings.personas.languages else []
    return [*(source["name"] for source in data.sources(*roles)), *settings.forums, *personas]


def check_inputs(
    data: PreparedData, settings: CorpusSettings, lists: Mapping[str, WordList]
) -> None:
    if not source_names(data, settings):
        raise UserError("The corpus needs text: data.unlabelled, corpus.forums or corpus.personas.")
    if not (settings.toxify or settings.detoxify or settings.include_pairs):
        raise UserError("Set one of corpus.toxify, corpus.detoxify and corpus.include_pairs.")
    if settings.personas.languages and not settings.toxify:
        raise UserError("Personas write civil text, so corpus.personas needs corpus.toxify.")
    found = data.languages("unlabelled")
    named = [*settings.personas.languages, *settings.translate.into]
    named += (forum.lang for forum in settings.forums.values() if forum.lang)
    # A few stray rows in another language are dropped and counted.
    for lang in named + ([] if lists.keys() & found else found):
        if lang not in lists:
            raise UserError(
                f"There is no word list for '{lang}', and the safety checks need one. "
                f"Add it with data.wordlists.{lang}=FILE (see docs/corpus.md)."
            )


def persona_seeds(settings: Personas) -> Iterator[Row]:
    """Rows with no text yet. Asking for more posts leaves the earlier ones as they were."""
    for number in range(settings.posts):
        for lang in settings.languages:
            yield new_row(f"persona-{lang}-{number}", lang, PERSONAS, "personas")
