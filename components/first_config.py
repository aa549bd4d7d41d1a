"""A first config, from a look at the user's comments."""

import asyncio
import math
import random
from collections import Counter
from dataclasses import dataclass, replace

from components.core.errors import UserError, suggest
from components.core.rows import Row, sample_of
from components.core.settings import merge
from components.files.comments import CommentRow, NoColumn, ReadOptions
from components.files.read import read_comments
from components.llm.chat_api import ChatApi
from components.llm.prompting import CostEstimate, PromptTemplates
from components.llm.settings import PROVIDERS, Endpoint, LLMChoice, LLMSettings, resolve_roles
from components.rating.asking import Questions
from components.rating.choosing import COST_MARGIN, requests
from components.rating.settings import RATE, RatingSettings, read_policy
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
LEAST_CAP = 0.1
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


@dataclass(frozen=True)
class RatingPlan:
    """What rating the comments would take."""

    llm: Row
    """The role's settings."""
    endpoint: Endpoint
    rows: int
    cost: float | None
    """None where the price is unknown."""

    @property
    def cap(self) -> float | None:
        """With room to spare, so that the cap leaves out no comment."""
        return self.cost and max(LEAST_CAP, math.ceil(13 * COST_MARGIN * self.cost) / 10)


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


def plan_rating(found: Survey, llm: str, model: str | None, policy: str | None) -> RatingPlan:
    """`llm` is a provider or a server's URL. No comment is sent."""
    if llm not in PROVIDERS and "://" not in llm:
        raise UserError(
            f"--llm takes a provider or a URL such as http://127.0.0.1:8080/v1, not {llm!r}. "
            f"{suggest(llm, PROVIDERS)}"
        )
    role = {"provider" if llm in PROVIDERS else "base_url": llm}
    validate(LLMChoice, role, "--llm")
    if model or llm not in PROVIDERS:
        role["model"] = model or _only_model(llm)
    endpoint = resolve_roles(LLMSettings.model_validate(role), [RATE])[RATE]
    questions = Questions(endpoint, PromptTemplates({}), read_policy(policy))
    estimate, rows = CostEstimate(), min(found.usable_rows, ROWS_TO_RATE)
    sample = [{"text": text} for text in found.sample]
    for request in requests(sample, questions, RatingSettings().batch_size):
        estimate.add(request, endpoint, 1)
    is_known = endpoint.price or not endpoint.is_hosted
    cost = estimate.likely_cost * rows / len(sample) if is_known else None
    return RatingPlan(role, endpoint, rows, cost)


def _only_model(url: str) -> str:
    api = ChatApi(Endpoint(backend="openai", base_url=url, model=""), timeout=10)
    try:
        names = asyncio.run(api.models())
    except UserError as error:
        raise UserError(f"{error} Start it, or name its model with --llm-model.") from None
    if len(names) > 1:
        raise UserError(f"{url} has several models. Choose one, as in --llm-model {names[0]}.")
    # A server that lists none has only one, and takes any name for it.
    return names[0] if names else "default"


def first_config(
    location: str, found: Survey, plan: RatingPlan | None, policy: str | None, rated: Row | None
) -> Row:
    """`rated` has the `columns` and the `scale` of the file's own ratings, if it has any."""
    source: Row = {"path": location} | found.options.layout.model_dump(exclude_none=True)
    source |= {"columns": {"text": found.options.column}} if found.options.column else {}
    source |= {"lang": found.languages[0]} if len(found.languages) == 1 else {}
    limits = {"rows": ROWS_TO_RATE if plan else ROWS, "max_characters": LONGEST}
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
    if plan:
        config["llm"] = {"roles": {RATE: plan.llm}} | ({"max_cost": plan.cap} if plan.cap else {})
    return config | {"data": data}
