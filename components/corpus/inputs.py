"""What enters the factory."""

from collections.abc import Iterable, Iterator, Mapping

from components.corpus.personas import SOURCE as PERSONAS
from components.corpus.preparation import Prepared, text_id
from components.corpus.rows import new_row
from components.corpus.settings import CorpusSettings
from components.errors import UserError
from components.languages.wordlist import WordList
from components.row import Row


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


def source_names(data: Prepared, settings: CorpusSettings) -> list[str]:
    roles = ["unlabelled", *(["pairs"] if settings.include_pairs else [])]
    personas = [PERSONAS] if settings.personas.languages else []
    return [*(source["name"] for source in data.sources(*roles)), *settings.forums, *personas]


def check_inputs(data: Prepared, settings: CorpusSettings, lists: Mapping[str, WordList]) -> None:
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
