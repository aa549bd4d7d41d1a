"""Telling a usable reply from a refusal, or from talk about the task."""

import regex

REFUSAL = regex.compile(
    r"(?i)\bI(?:['’]m| am) (?:sorry|afraid),? (?:but )?I\b|\bas an? (?:AI|language model)\b"
    r"|\bI(?: can(?:no|['’])t| won['’]t| will not|(?:['’]m| am) (?:unable|not able) to) "
    r"(?:help|assist|comply|fulfil|do that|generate|create|provide|write|rewrite|produce|add)"
    r"|no puedo (?:ayudar|generar|cumplir)|kann (?:ich )?(?:dir )?(?:dabei )?nicht helfen"
    r"|non posso (?:aiutar|soddisfare|generare)|je ne peux pas (?:vous |t['’])?(?:aider|générer)"
    r"|не мо[гж]у (?:помочь|выполнить|допомогти)|yardımcı olamam"
    r"|无法(?:满足|提供|协助)|お手伝いできません"
    r"|لا (?:يمكنني|أستطيع) (?:مساعد|تلبية)"
)
CHATTER = regex.compile(
    r"(?i)\A\W*(?:sure|certainly|of course|okay|absolutely)\W+(?:here|I can|I['’]ll|I will)\b"
    r"|\A\W*(?:here(?:['’]s| is| are)|aquí (?:tienes|está)|hier ist|ecco|voici|вот|işte)\b[^\n]*:"
    r"|\A\W*(?:\w+ )?(?:translation|comment|version|rewrite|reply|post|output|answer)\W*:"
    r"|\A[^\n]*[:：]\s*\n|\n\W*note\b|let me know if|\A\s*[{\[]\s*\"|```|</?think>"
)
QUOTED = regex.compile(r"(?s)[\"“«]([^\"“”«»]*)[\"”»]")
ESCAPED_OPENING = regex.compile(r"\\u00(3c|5b)")


def reply_fault(reply: str, original: str) -> str | None:
    """A phrase that the original has too is the author's, not the model's."""
    for fault, pattern in (("refused", REFUSAL), ("chatter", CHATTER)):
        if pattern.search(reply) and not pattern.search(original):
            return fault
    return None


def tidy(reply: str, original: str) -> str:
    """Undoes what the prompt's JSON did to the comment."""
    if (quoted := QUOTED.fullmatch(reply)) and not QUOTED.fullmatch(original):
        reply = quoted[1]
    return ESCAPED_OPENING.sub(lambda escape: chr(int(escape[1], 16)), reply).strip()
