"""Masking contact details, before any text is stored or sent to an LLM."""

import regex

# Edges are ASCII, because Chinese and Japanese put no space before an address or a number.
EMAIL = regex.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
HANDLE = regex.compile(r"(?<![A-Za-z0-9@])@\w+(?:[.-]\w+)*|(?<![\w/])/?u/[\w-]{3,}")
DIGITS = regex.compile(r"(?<![A-Za-z\d/=])\+?\(?\d(?:[ .()-]{0,2}\d){6,}(?![A-Za-z\d/]|:\d)")
NOT_A_PHONE = regex.compile(
    r"\d{4}[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.]\d{4}"  # a date
    r"|[1-9]\d{0,2}(?:[ .]\d{3})+(?<=000)"  # a round amount
    r"|(?:(?:1\d|20)\d\d[ -]*)+"  # years
)


def mask_contacts(text: str) -> str:
    text = HANDLE.sub("@user", EMAIL.sub("[email]", text))
    return DIGITS.sub(_mask_phone, text)


def _mask_phone(number: regex.Match[str]) -> str:
    return number[0] if NOT_A_PHONE.fullmatch(number[0].lstrip("(")) else "[phone]"
