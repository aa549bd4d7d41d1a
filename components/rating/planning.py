"""For `init`: from the name of an LLM to its settings, and to what rating with it will cost."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass

from components.core.errors import UserError, suggest
from components.core.rows import Row
from components.llm.chat_api import ChatApi
from components.llm.prompting import CostEstimate, PromptTemplates
from components.llm.settings import PROVIDERS, Endpoint, LLMChoice, LLMSettings, resolve_roles
from components.rating.asking import Questions
from components.rating.choosing import requests
from components.rating.settings import RATE, RatingSettings, read_policy
from components.storage.yaml import validate

CAP_MARGIN, LEAST_CAP = 2, 0.1


@dataclass(frozen=True)
class RatingPlan:
    """What rating the comments would take."""

    role: Row
    endpoint: Endpoint
    rows: int
    cost: float | None
    """None where the price is unknown."""

    @property
    def cap(self) -> float | None:
        """With room to spare, so that the cap leaves out no comment."""
        return self.cost and max(LEAST_CAP, math.ceil(10 * CAP_MARGIN * self.cost) / 10)

    @property
    def llm(self) -> Row:
        """The section of the config. No other role gets this LLM."""
        return {"roles": {RATE: self.role}} | ({"max_cost": self.cap} if self.cap else {})


def plan_rating(
    texts: Sequence[str], rows: int, llm: str, model: str | None, policy: str | None
) -> RatingPlan:
    """`llm` is a provider or a server's URL. `texts` are a sample of the rows, and none is sent."""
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
    estimate = CostEstimate()
    sample = [{"text": text} for text in texts]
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
