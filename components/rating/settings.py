"""The `rating` section, the policy, and which LLM rates."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from components.core.errors import UserError
from components.core.settings import Settings
from components.llm.settings import Endpoint, LLMSettings, Role, resolve_roles
from components.storage.filesystem import read_whole

RATE: Role = "rate"
DEFAULT_POLICY = Path(__file__).with_name("policy.md")
# It is sent with every call.
LONGEST_POLICY = 20_000


class RatingSettings(Settings):
    rows: NonNegativeInt | None = None
    """The most comments to rate. By default, all that `llm.max_cost` pays for."""
    choice: Literal["informative", "random"] = "informative"
    """Which are rated, if not all."""
    batch_size: Annotated[int, Field(ge=1, le=50)] = 16
    """Comments in one call."""


def resolve_rater(llm: LLMSettings, rating: RatingSettings, policy: str | None) -> Endpoint | None:
    """An LLM that is named for other work rates only if the config asks for that."""
    is_asked = (RATE in llm.roles or policy is not None) and rating.rows != 0
    return resolve_roles(llm, [RATE]).get(RATE) if is_asked else None


def read_policy(location: str | None) -> str:
    policy = "\n".join(read_whole(location or str(DEFAULT_POLICY)).strip().splitlines())
    if not policy:
        raise UserError(f"The policy {location} is empty.")
    if len(policy) > LONGEST_POLICY:
        raise UserError(
            f"The policy {location} has {len(policy):,} characters; the limit is "
            f"{LONGEST_POLICY:,}. Keep only the rules on what members may write."
        )
    return policy
