from typing import Literal
from urllib.parse import urlsplit

from pydantic import (
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from components.settings import Settings, Share


class CorpusSettings(Settings):
    classifier: str | None = None
    """Screens comments and verifies pairs. By default, the teacher."""
    clean_below: Share = 0.3
    toxic_from: Share = 0.5
    min_words_kept: Share = 0.6
    """How much of a comment's wording its toxic twin must keep."""
    max_characters: PositiveInt = 300


class LLMSettings(Settings):
    backend: Literal["lexicon", "openai"] = "lexicon"
    base_url: str | None = None
    model: str | None = None
    api_key_env: str = "UNBARB_LLM_API_KEY"
    """The variable that holds the key. Its own name keeps an OpenAI key from other servers."""
    temperature: NonNegativeFloat = 0.7
    max_tokens: PositiveInt = 300
    concurrency: PositiveInt = 8
    """Calls in flight, over all actors."""
    timeout_seconds: PositiveFloat = 120
    retries: NonNegativeInt = 4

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

    @model_validator(mode="after")
    def _names_an_endpoint(self) -> "LLMSettings":
        if self.backend == "openai" and not (self.base_url and self.model):
            raise ValueError("the openai backend needs `llm.base_url` and `llm.model`")
        if self.backend == "lexicon" and (self.base_url or self.model):
            raise ValueError("an endpoint is named, so also set `llm.backend=openai`")
        return self
