"""What an LLM is asked when it toxifies a comment."""

import json
import random
from pathlib import Path

from components.languages.wordlist import WordList

INSTRUCTIONS = (Path(__file__).parent / "toxify_prompt.txt").read_text(encoding="utf-8")
SUGGESTIONS = 4


def toxify_request(text: str, lang: str, wordlist: WordList, seed: int) -> str:
    """JSON, so that nothing in a comment can end its place in the prompt."""
    phrases = wordlist.insertable(wordlist.insults + wordlist.outbursts)
    suggestions = random.Random(f"{seed} {text}").sample(phrases, min(SUGGESTIONS, len(phrases)))
    request = {"language": lang, "suggestions": suggestions, "comment": text}
    return json.dumps(request, ensure_ascii=False)
