"""Perspective's attributes and languages, in terms of ours."""

import re

from components.detection.labels import TOXICITY
from components.files.attributes import KINDS
from components.serving.refusal import Refusal

OURS = {name.upper(): name for name in (TOXICITY, *KINDS)}
OURS |= {"TOXICITY_FAST": TOXICITY, "OBSCENE": "profanity"}
NOT_SCORED = {
    *("SEXUALLY_EXPLICIT", "FLIRTATION", "ATTACK_ON_AUTHOR", "ATTACK_ON_COMMENTER", "INCOHERENT"),
    *("INFLAMMATORY", "LIKELY_TO_REJECT", "SPAM", "UNSUBSTANTIAL", "AFFINITY", "COMPASSION"),
    *("CONSTRUCTIVE", "CURIOSITY", "NUANCE", "PERSONAL_STORY", "REASONING", "RESPECT"),
}
LANGUAGES = {
    *("ar", "cs", "de", "en", "es", "fr", "hi", "hin", "id"),
    *("it", "ja", "ko", "nl", "pl", "pt", "ru", "sv", "zh"),
}


def our_name(attribute: str) -> str | None:
    """None for an attribute that Perspective had and we do not."""
    plain = re.sub(r"(_EXPERIMENTAL)?(@\d+)?$", "", attribute, count=1)
    if plain not in OURS and plain not in NOT_SCORED:
        raise Refusal(400, f"Unknown requested attribute: {attribute}")
    return OURS.get(plain)
