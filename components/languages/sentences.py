"""Finding sentences, in scripts with and without spaces. Code is never split."""

import regex

SENTENCE = regex.compile(
    r"(?=\S)(?:```[\s\S]*?```|`[^`\n]*`|[^\r\n])+?(?:(?<=[.!?…؟।።])(?! [.!?])(?=\s)"
    r"|(?<=[。！？])(?![。！？])|(?<=\S)(?=\s*?(?:[\r\n]|\Z)))"
)
