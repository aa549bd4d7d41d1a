"""Invented people and everyday disputes, for strategy A. All model-written."""

import random
from collections.abc import Iterator

from components.corpus.rows import new_row
from components.corpus.settings import Personas
from components.row import Row

SOURCE = "personas"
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


def persona_seeds(settings: Personas) -> Iterator[Row]:
    """Rows with no text yet. Asking for more posts leaves the earlier ones as they were."""
    for number in range(settings.posts):
        for lang in settings.languages:
            yield new_row(f"persona-{lang}-{number}", lang, SOURCE, "personas")


def persona_brief(row_id: str, seed: int) -> dict[str, object]:
    chooser = random.Random(f"{seed} {row_id}")
    return {
        "persona": f"{chooser.choice(TEMPERS)} {chooser.choice(OCCUPATIONS)}",
        "topic": chooser.choice(TOPICS),
        "variation": chooser.randrange(1_000_000),
    }
