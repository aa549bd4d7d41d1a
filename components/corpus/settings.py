"""The `corpus` section."""

from pydantic import NonNegativeInt, PositiveInt

from components.core.settings import SMALL_ENCODER, Settings, Share
from components.corpus.filters import Filters, Screen
from components.llm.settings import Role
from components.sources.forums import Forum
from components.sources.settings import Mix
from components.text.languages import Language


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
    comments: PositiveInt | None = None
    """Make pairs of no more than this many of `data.unlabelled`."""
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
