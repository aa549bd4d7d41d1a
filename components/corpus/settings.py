from typing import Literal

from pydantic import NonNegativeInt, PositiveInt

from components.corpus.mixing import Mix
from components.detection.settings import SMALL_ENCODER
from components.languages.codes import Language
from components.llm.settings import Role
from components.scraping.settings import Forum
from components.settings import Settings, Share

Threshold = Literal[
    "max_neutral_toxicity",
    "min_toxic_toxicity",
    "min_style_accuracy",
    "min_similarity",
    "min_words_kept",
    "min_fluency",
]


class Screen(Settings):
    """Decides which rows are worth an LLM call."""

    clean_below: Share = 0.3
    toxic_from: Share = 0.5
    max_characters: PositiveInt = 300


class Filters(Settings):
    """Decides which pairs are kept, from stored scores."""

    max_neutral_toxicity: Share = 0.3
    min_toxic_toxicity: Share = 0.5
    min_style_accuracy: Share = 0.7
    min_similarity: Share = 0.5
    min_words_kept: Share = 0.3
    min_fluency: Share = 0.001
    by_language: dict[Language, dict[Threshold, Share]] = {}
    duplicate_from: Share = 0.8
    """The overlap in character 5-grams from which two texts count as one."""

    def for_language(self, lang: str) -> "Filters":
        return self.model_copy(
            update={str(k): v for k, v in self.by_language.get(lang, {}).items()}
        )


class Personas(Settings):
    languages: list[Language] = []
    posts: PositiveInt = 1000
    """In each language."""


class Translation(Settings):
    source_language: Language = "en"
    into: list[Language] = []
    back_via: list[Language] = []
    """Each pair also makes a round trip through each of these languages, for a paraphrase."""


class CorpusSettings(Settings):
    classifier: str | None = None
    """Screens comments and scores pairs. By default, the teacher."""
    embedder: str = SMALL_ENCODER
    """Measures similarity, and recognises unsafe additions by their meaning."""
    fluency_model: str | None = "FacebookAI/xlm-roberta-base"
    personas: Personas = Personas()
    forums: dict[str, Forum] = {}
    toxify: bool = True
    detoxify: bool = False
    translate: Translation = Translation()
    include_pairs: bool = False
    """Filter and mix `data.pairs` with the generated ones. Otherwise they are used as they are."""
    grow_wordlists: bool = True
    few_shot: NonNegativeInt = 3
    screen: Screen = Screen()
    filters: Filters = Filters()
    mix: Mix = Mix()
    min_yield: Share = 0.02
    """A step that keeps less than this share of what an LLM wrote stops the run. 0 never stops."""

    def roles(self) -> list[Role]:
        translates = bool(self.translate.into or self.translate.back_via)
        used: dict[Role, bool] = {
            "personas": bool(self.personas.languages),
            "toxify": self.toxify,
            "detoxify": self.detoxify,
            "translate": translates,
            "translate_toxic": translates,
        }
        return [role for role, is_used in used.items() if is_used]
