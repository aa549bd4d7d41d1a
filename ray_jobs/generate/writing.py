"""Sending rows through the LLM writers, for the corpus and for translate-train."""

from typing import TYPE_CHECKING

from actors.llm import LLMServices, Step, Writer
from components.config import Config
from components.core.rows import Row
from components.corpus.filters import Rules
from components.corpus.prompts import Briefs, few_shot_examples
from components.llm.prompting import Prompts
from components.llm.settings import Endpoint, Role, resolve_roles
from components.text.wordlist import WordList
from ray_jobs.generate.services import asking_placement
from ray_jobs.runtime.dataflow import through
from ray_jobs.runtime.stage import Run

if TYPE_CHECKING:
    from ray.data import Dataset


def write_through(
    rows: "Dataset", step: Step, run: Run, services: LLMServices, briefs: Briefs
) -> "Dataset":
    corpus = run.config.corpus
    return through(
        rows,
        Writer,
        asking_placement(run, services.endpoints),
        step=step,
        services=services,
        briefs=briefs,
        rules=Rules(corpus.screen, briefs.wordlists),
        translation=corpus.translate,
    )


def endpoints_of(config: Config) -> dict[Role, Endpoint]:
    return resolve_roles(config.llm, config.corpus.roles())


def briefs_for(config: Config, wordlists: dict[str, WordList], pairs: list[Row]) -> Briefs:
    shown = pairs if endpoints_of(config).keys() & {"toxify", "detoxify"} else []
    examples = few_shot_examples(shown, wordlists, config.corpus.few_shot)
    return Briefs(Prompts(config.llm.prompts), wordlists, examples, config.seed)
