"""Which LLM plays each role, and the limits on all of them."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, field_validator

from components.core.errors import UserError
from components.core.settings import Settings
from components.storage.filesystem import is_loopback

Role = Literal["personas", "toxify", "detoxify", "translate", "translate_toxic", "rate"]
Prompt = Literal[
    "post", "reply", "toxify", "detoxify", "translate", "structured", "rate", "phrasebook"
]

# Thinking is turned off: it ignores the temperature, and uses up max_tokens.
PROVIDERS: dict[str, dict[str, Any]] = {
    "deepseek": {
        "base_url": "https://api.deepseek.com",
        "model": "deepseek-flash",
        "api_key_env": "DEEPSEEK_API_KEY",
        "options": {"thinking": {"type": "disabled"}},
    },
    "qwen": {
        "base_url": "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
        "model": "qwen-flash",
        "api_key_env": "DASHSCOPE_API_KEY",
        "options": {"enable_thinking": False},
    },
}
# US dollars at peak hours, with no cache hits: the most that a call can cost.
PRICES = {
    ("deepseek", "deepseek-flash"): {"input": 0.30, "output": 1.20},
    ("deepseek", "deepseek-v4-pro"): {"input": 1.32, "output": 3.96},
}
RUDE_ROLES = ("toxify", "translate_toxic")
# These roles work without an LLM: word lists toxify, and encoders teach.
OPTIONAL_ROLES = ("toxify", "rate")
# In place of what `llm` has for writing. Ratings should repeat, and come many to a reply.
RATING = {"temperature": 0.0, "max_tokens": 3000}
NAMES_A_SERVER = {"backend", "provider", "base_url"}
SAMPLING = {"temperature", "max_tokens", "concurrency"}


class Price(Settings):
    """For a million tokens, in the currency of `llm.max_cost`."""

    input: NonNegativeFloat
    output: NonNegativeFloat

    def of(self, input_tokens: float, output_tokens: float) -> float:
        return (self.input * input_tokens + self.output * output_tokens) / 1e6


class LLMChoice(Settings):
    """What is left unset comes from `llm`, then from the provider, then from `Endpoint`."""

    backend: Literal["lexicon", "openai", "vllm", "transformers"] | None = None
    provider: Literal["deepseek", "qwen"] | None = None
    base_url: str | None = None
    model: str | None = None
    api_key_env: str | None = None
    price: Price | None = None
    options: dict[str, Any] | None = None
    """More fields for each request (openai), or arguments for `vllm.LLM`."""
    temperature: NonNegativeFloat | None = None
    max_tokens: PositiveInt | None = None
    concurrency: PositiveInt | None = None

    @field_validator("base_url")
    @classmethod
    def _is_plain_url(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname:
                raise ValueError("give a URL such as http://127.0.0.1:8080/v1")
            if parts.username or parts.password or parts.query:
                raise ValueError("the URL is saved with the run, so put keys in the environment")
        return url

    @field_validator("api_key_env")
    @classmethod
    def _is_a_name(cls, name: str | None) -> str | None:
        if name is not None and not (name.isidentifier() and name.isupper()):
            raise ValueError("give the name of an environment variable in capitals, not the key")
        return name


class LLMSettings(LLMChoice):
    roles: dict[Role, LLMChoice] = {}
    prompts: dict[Prompt, str] = {}
    """Files that replace the bundled prompts."""
    max_cost: NonNegativeFloat | None = None
    """For all roles and every rerun of one run together."""
    requests_per_minute: PositiveFloat | None = None
    timeout_seconds: PositiveFloat = 180
    retries: NonNegativeInt = 7


class Endpoint(Settings):
    """One role's LLM, with nothing left to inherit."""

    backend: Literal["openai", "vllm", "transformers"]
    model: str
    provider: str | None = None
    base_url: str | None = None
    # A name of its own keeps an OpenAI key from going to other servers.
    api_key_env: str = "UNBARB_LLM_API_KEY"
    price: Price | None = None
    options: dict[str, Any] = {}
    temperature: float = 0.7
    max_tokens: int = 400
    concurrency: int = 8

    @property
    def charges(self) -> bool:
        return self.price is not None and self.price.of(1, 1) > 0

    @property
    def is_hosted(self) -> bool:
        """Somebody else's API, as a provider's is behind any proxy and at any price.

        A price of 0 marks any other remote server as the user's own.
        """
        if self.provider:
            return self.backend == "openai"
        return self.is_remote and (self.price is None or self.charges)

    @property
    def is_remote(self) -> bool:
        host = urlsplit(self.base_url or "").hostname or ""
        return self.backend == "openai" and not is_loopback(host)

    def fingerprint_fields(self) -> dict[str, Any]:
        """The settings that change a reply."""
        return self.model_dump(exclude={"provider", "api_key_env", "price", "concurrency"})


def resolve_roles(llm: LLMSettings, roles: Iterable[Role]) -> dict[Role, Endpoint]:
    """An optional role is left out if no LLM plays it."""
    endpoints: dict[Role, Endpoint] = {}
    for role in roles:
        own = _stated(llm.roles.get(role, LLMChoice()))
        endpoint = _endpoint(_stated(llm) | (RATING if role == "rate" else {}), own, role)
        if endpoint and endpoint.is_hosted and role in RUDE_ROLES and not _names_an_llm(own):
            if role != "toxify":
                raise UserError(
                    f"Hosted APIs may forbid rude output, so {endpoint.base_url} translates the "
                    f"toxic side only if llm.roles.{role} names it. Name it or a local model there."
                )
            endpoint = None
        if endpoint:
            endpoints[role] = endpoint
        elif role not in OPTIONAL_ROLES:
            raise UserError(f"The role '{role}' needs an LLM: set llm.base_url and llm.model.")
    return endpoints


def require_prices(endpoints: Mapping[Role, Endpoint]) -> None:
    for role, endpoint in endpoints.items():
        if endpoint.is_hosted and endpoint.price is None:
            yours = "" if endpoint.provider else "; 0 if the server is yours"
            raise UserError(
                f"{endpoint.base_url} (role '{role}') counts as a paid API. Set llm.max_cost, and "
                f"its price.input and price.output for a million tokens{yours}."
            )


def require_cap(llm: LLMSettings, endpoints: Mapping[Role, Endpoint]) -> None:
    require_prices(endpoints)
    if llm.max_cost is None and any(endpoint.charges for endpoint in endpoints.values()):
        raise UserError("A paid LLM needs a cap: set llm.max_cost. --dry-run estimates the cost.")


def _stated(choice: LLMChoice) -> dict[str, Any]:
    return choice.model_dump(include=set(LLMChoice.model_fields), exclude_none=True)


def _names_an_llm(own: dict[str, Any]) -> bool:
    return not own.keys().isdisjoint(NAMES_A_SERVER | {"model"})


def _endpoint(default: dict[str, Any], own: dict[str, Any], role: Role) -> Endpoint | None:
    if default.keys() & {"provider", "base_url"}:
        default = {"backend": "openai"} | default
    if any(own[key] != default.get(key) for key in NAMES_A_SERVER & own.keys()):
        # Another server must not get this one's key, price or vendor fields.
        inherited = SAMPLING if "provider" in own else SAMPLING | {"model"}
        default = {key: value for key, value in default.items() if key in inherited}
    elif own.get("model", default.get("model")) != default.get("model"):
        default.pop("price", None)
    values = default | own
    provider = values.get("provider", "")
    values = PROVIDERS.get(provider, {}) | values
    backend = values.setdefault("backend", "openai" if "base_url" in values else None)
    if backend == "lexicon" or (backend is None and "model" not in values):
        return None
    if backend is None:
        raise UserError(f"For the role '{role}', set llm.base_url or llm.backend beside the model.")
    for key in ("model", "base_url") if backend == "openai" else ("model",):
        if key not in values:
            raise UserError(f"The {backend} backend needs llm.{key} (role '{role}').")
    values.setdefault("price", PRICES.get((provider, values["model"])))
    return Endpoint(**{"provider": _provider_at(values.get("base_url", ""))} | values)


def _provider_at(url: str) -> str | None:
    host = urlsplit(url).hostname
    found = (name for name, it in PROVIDERS.items() if urlsplit(it["base_url"]).hostname == host)
    return next(found, None)
