"""What a detector is shown of a comment: no addresses of links, and its signs as words."""

import regex

from components.text.languages import guess_language
from components.text.words import UNSPACED

# With no spaces, an address ends where the script changes. A comma or a bracket ends it too.
_IN_ADDRESS = rf"[^\s<>\"()\[\],{UNSPACED.pattern[1:-1]}\p{{Extended_Pictographic}}]"
ADDRESS = regex.compile(rf"(?i)(?:https?://|\bwww\.)(?:{_IN_ADDRESS}++|\({_IN_ADDRESS}*+\))++")
# Encoders have no token for these, or one that means nothing to them.
EMOJI = {"🖕": "fuck you", "💩": "piece of shit"}
RUDE_EMOJI = regex.compile(rf"\s?([{''.join(EMOJI)}])(?:\1|[\p{{Emoji_Modifier}}\ufe0f])*\s?")
TURKISH_LETTER = regex.compile("[ÇĞİÖŞÜçğıöşü]")
CAPITALS_WITH_I = regex.compile(r"\b(?=\p{Lu}*I)\p{Lu}{2,}+\b")
DOTLESS = str.maketrans("Iİ", "ıi")


def as_read(text: str) -> str:
    text = RUDE_EMOJI.sub(lambda sign: f" {EMOJI[sign[1]]} ", ADDRESS.sub("", text))
    may_be_turkish = TURKISH_LETTER.search(text) and CAPITALS_WITH_I.search(text)
    if may_be_turkish and guess_language(text.replace("İ", "i")).likeliest in ("tr", "az"):
        # On a Turkish keyboard I is the capital of ı, and taken for i it makes a rude word.
        return CAPITALS_WITH_I.sub(lambda word: word[0].translate(DOTLESS).lower(), text)
    return text
