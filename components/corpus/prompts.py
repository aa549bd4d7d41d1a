"""What an LLM is told for each kind of writing. The personas and topics are model-written."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from components.core.rows import Row
from components.llm.prompting import PromptRequest, PromptTemplates
from components.llm.settings import Prompt, Role
from components.text.languages import language_name
from components.text.wordlist import WordList

SUGGESTIONS = 4
EXAMPLE_CHARACTERS = range(20, 160)

OCCUPATIONS = (
    "bus driver", "nurse", "farmer", "programmer", "teacher", "shopkeeper", "student", "chef",
    "electrician", "accountant", "football coach", "landlord", "courier", "librarian", "musician",
    "small-town councillor", "architect", "night porter", "vet", "retired engineer",
)  # fmt: skip
TEMPERS = (
    "blunt", "nostalgic", "sarcastic", "idealistic", "impatient", "thrifty", "contrarian",
    "pedantic", "excitable", "gloomy",
)  # fmt: skip
TOPICS = (
    "cars in city centres", "working from home", "homework", "rents", "nuclear power", "tipping",
    "video referees", "phones in schools", "eating meat", "cycle lanes", "income tax", "tourism",
    "film remakes", "cryptocurrency", "dogs in parks", "university fees", "electric cars",
    "the four-day week", "social media", "public transport fares", "zoos", "fireworks", "cash",
    "artificial intelligence", "the retirement age", "modern art", "video games", "recycling",
    "cheap flights", "forum moderation", "sports stars' pay", "streaming prices", "fast food",
    "space travel", "noisy neighbours", "speed limits", "advertising", "self-checkouts",
    "open-source software", "school uniforms",
)  # fmt: skip


@dataclass(frozen=True)
class PromptBuilder:
    templates: PromptTemplates
    wordlists: Mapping[str, WordList]
    examples: Mapping[str, list[Row]]
    seed: int

    def post(self, row: Row) -> PromptRequest:
        return self._request("personas", "post", row["lang"], persona_fields(row["id"], self.seed))

    def reply(self, post: str, lang: str) -> PromptRequest:
        return self._request("personas", "reply", lang, {"post": post})

    def toxify(self, text: str, lang: str) -> PromptRequest:
        phrases = self.wordlists[lang].phrases
        chosen = random.Random(f"{self.seed} {text}").sample(
            phrases, min(SUGGESTIONS, len(phrases))
        )
        shots = [(pair["neutral"], pair["toxic"]) for pair in self.examples.get(lang, [])]
        return self._request(
            "toxify", "toxify", lang, {"suggestions": chosen, "comment": text}, shots
        )

    def detoxify(self, text: str, lang: str) -> PromptRequest:
        shots = [(pair["toxic"], pair["neutral"]) for pair in self.examples.get(lang, [])]
        return self._request("detoxify", "detoxify", lang, {"comment": text}, shots)

    def structured(self, text: str, lang: str, shots: Iterable[tuple[str, str]]) -> PromptRequest:
        return self._request("detoxify", "structured", lang, {"comment": text}, shots)

    def translate(self, text: str, lang: str) -> PromptRequest:
        return self._request("translate", "translate", lang, {"comment": text})

    def translate_toxic(self, text: str, lang: str, polite_version: str) -> PromptRequest:
        """Shown the other side, the LLM keeps the pair different only in its toxicity."""
        fields = {"polite_version": polite_version, "comment": text}
        return self._request("translate_toxic", "translate", lang, fields)

    def translate_labelled(self, text: str, lang: str, toxic: bool) -> PromptRequest:
        role: Role = "translate_toxic" if toxic else "translate"
        return self._request(role, "translate", lang, {"comment": text})

    def _request(
        self,
        role: Role,
        prompt: Prompt,
        lang: str,
        fields: dict[str, Any],
        shots: Iterable[tuple[str, str]] = (),
    ) -> PromptRequest:
        language = {"language": language_name(lang)}
        examples = [(language | {"comment": asked}, answer) for asked, answer in shots]
        messages = self.templates.conversation(prompt, language | fields, examples)
        version = self.templates.versions[prompt]
        return PromptRequest(role, version, messages, fields.get("comment", ""), bool(examples))


def few_shot_examples(
    pairs: Iterable[Row], wordlists: Mapping[str, WordList], count: int
) -> dict[str, list[Row]]:
    """For each language, the first short and safe pairs, those with a vetted rude word first."""
    chosen: dict[str, list[Row]] = {}
    usable = (pair for pair in pairs if _is_fit_to_show(pair, wordlists.get(pair["lang"])))
    for pair in sorted(
        usable, key=lambda pair: not wordlists[pair["lang"]].has_rude_word(pair["toxic"])
    ):
        shots = chosen.setdefault(pair["lang"], [])
        if len(shots) < count and all(shot["id"] != pair["id"] for shot in shots):
            shots.append(pair)
    return chosen


def _is_fit_to_show(pair: Row, wordlist: WordList | None) -> bool:
    both = f"{pair['toxic']} {pair['neutral']}"
    return (
        wordlist is not None
        and len(pair["toxic"]) in EXAMPLE_CHARACTERS
        and pair["toxic"] != pair["neutral"]
        and not (wordlist.names_identity(both) or wordlist.has_forbidden(both))
    )


def persona_fields(row_id: str, seed: int) -> dict[str, object]:
    chooser = random.Random(f"{seed} {row_id}")
    return {
        "persona": f"{chooser.choice(TEMPERS)} {chooser.choice(OCCUPATIONS)}",
        "topic": chooser.choice(TOPICS),
        "variation": chooser.randrange(1_000_000),
    }
