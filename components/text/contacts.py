"""Masking contact details, before any text is stored or sent to an LLM.

Only the contact goes. Where its end is unclear the text stays, since it may be the very insult
that a label or a reviewer's answer is about.
"""

from functools import cache, lru_cache

import regex

from components.text.disguises import Deobfuscator
from components.text.wordlist import WordList, read_wordlists

# A name or an address is in one kind of script, so a change of script ends it.
UNSPACED = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ーｰ]&&\w]"
)
LATIN = r"[\p{Latin}\u0300-\u036f]"
OTHER = rf"[[\p{{L}}\p{{M}}]--\p{{Latin}}--{UNSPACED}]"
SPACED = rf"[\w--{UNSPACED}]"

# In other alphabets, `дур@к.иди` is far likelier than an address, so only these end one.
OTHER_ENDINGS = (
    "рф|рус|укр|бел|бг|срб|мкд|қаз|мон|ком|орг|сайт|онлайн|ελ|ευ|հայ|გე|ישראל|مصر|السعودية|امارات"
    "|ایران|شبكة|भारत|বাংলা|இந்தியா|한국"
)
USUAL_ENDING = rf"(?i:com|org|net|edu|gov)(?:\.[a-z]{{2}})?(?!{LATIN})"
LABELS = rf"(?:[{SPACED}\-]{{1,63}}+\.){{1,8}}"
NAME = rf"(?:(?:{LATIN}++|{OTHER}++)?[\d_]++)*+(?:{LATIN}++|{OTHER}++)?"
HANDLE = regex.compile(
    # After a letter or one of these signs, an @ stands for a letter, unless the alphabet changes.
    rf"(?V1)(?:(?<![{SPACED}@*#$%&])|(?<={OTHER})(?=.[A-Za-z]\w\w)|\G)[@＠]"
    # Not a time or a price, as in `@5pm`.
    rf"(?=[\p{{L}}_]|\d++[\p{{L}}_]{{3}})(?={SPACED}){NAME}(?:[.\-](?={SPACED}){NAME})*+"
    rf"|(?<![{SPACED}/])/?u/[A-Za-z\d_\-]{{3,}}+"
)
# With no spaces, only a short name has a clear end: at a sign, or at the "you" that follows it.
NOT_YOU = rf"[{UNSPACED}--[你妳您]]"
UNSPACED_HANDLE = regex.compile(
    rf"(?V1)(?<!{SPACED})[@＠](?:{NOT_YOU}{{2,3}}+(?:(?!{NOT_YOU})[\d_]*+)"
    rf"|{NOT_YOU}{{2,5}}+[\d_]*+(?=\s)|{NOT_YOU}{{2,12}}+[\d_]*+(?=[:：]))"
)
WORD_AT_SIGN = regex.compile(rf"(?V1)[@＠][{SPACED}@$*]{{1,30}}")
NEXT_WORD = regex.compile(r"(?P<stop>[.-])(?P<word>\w+)")
# Rude when disguised, but too ambiguous for a word list.
MILD = {"ass", "asses", "arse", "arses", "anal", "anus", "asswipe", "assface", "assclown"}

DASH = r"[\-\u2010-\u2015\u2212\uff0d\u30fc]"
BLANK = r"[\p{Zs}\u200e\u200f]"
SEPARATOR = rf"(?:{BLANK}?(?:{DASH}|[/／]){BLANK}?|[.·．]|{BLANK}{{1,2}})"
DAY, MONTH = r"(?:[012]?\d|3[01])", r"(?:0?\d|1[012])"
YEAR = r"(?:1\d|20)\d\d"
DATE = "|".join(
    rf"(?:{DAY}{s}{DAY}{s}(?:{YEAR}|\d\d(?!{s}\d))|{YEAR}{s}{MONTH}{s}{DAY})(?!\.?\d)"
    for s in (r"\. ?", " ?/ ?", f" ?{DASH} ?")
)
TIME = r"(?:[01]?\d|2[0-4])[.:][0-5]\d"
GROUP = r"(?:\d++(?![A-Za-z]|:\d)|[(（]\+?\d{1,5}[)）](?=\W{0,3}\d))"
# After these a number is complete, and the next one is another.
COMPLETE = r"(?<=\d{7}|\d{3}-\d\d-\d\d) "
# A run of digits is taken whole, even if it is no phone's, so that it is read only once.
NUMBER = regex.compile(
    rf"(?<![A-Za-z\d])(?:(?:{DAY}\.?(?:{MONTH}\.)?{DASH})?(?:{DATE})"
    rf"|{TIME} ?{DASH} ?{TIME}(?![.-]?\d)"
    rf"|(?P<number>[+＋]?{GROUP}(?:(?!{COMPLETE}){SEPARATOR}?{GROUP})*+))"
)
DIGITS = regex.compile(r"\d+")
FEWEST_DIGITS = 7
CURRENCY = r"\p{Sc}|\b(?:usd|eur|gbp|rub|uah|chf|inr|rs|rmb|cny|jpy|tl)\.?"
# In a link, after a decimal comma, or with a currency, a number is something else.
BEFORE_A_FIGURE = regex.compile(
    rf"(?i)(?<=(?:(?<!wa\.me|tel|phone|\d{{7}} ?)[/=]|#|(?<!\d)\d\d?,|(?:{CURRENCY}|isbn:?) ?))"
)
AFTER_A_FIGURE = regex.compile(
    r"(?i)(?:,\d\d)? ?(?:[\p{Sc}%元円원人]|(?:usd|eur|euros?|gbp|rub|uah|chf|tl|lira|dollars|pounds"
    r"|pesos|rupees|zł|руб\w*|грн|ريال|تومان|रुपये|people|views|votes|points|users|km)\b)"
)
FIGURE = regex.compile(
    r"[1-9]\d?(?:[ .]\d{3})+|[1-9]\d*(?:[ .]\d{3})*(?<=000)"  # an amount
    r"|(?:0|[1-9]\d?)\.\d+|[1-9]\d*(?: \d{3})*\.\d\d?"  # a decimal
    r"|[1-9][\d .]*00 ?[-/] ?[1-9][\d .]*00|[1-9]\d* ?/ ?\d{1,5}"  # a range, or a score out of
    rf"|{YEAR}(?:[ /-]+(?:{YEAR}|\d\d(?= |$)))+"  # years
    r"|\d{1,3} ?[-/] ?\d{1,3}(?: (?:/ )?\d{1,3} ?[-/] ?\d{1,3})+"  # the scores of a match
    r"|(?:(?:0|[1-9]\d{0,2})\.){3}(?:0|[1-9]\d{0,2})|\d\d?\.\d\d?(?:\.\d+)+(?<=\d{4})"  # a version
    r"|97[89]-\d{1,5}-\d{1,7}-\d{1,6}-\d"  # an ISBN
)
IN_PAIRS = regex.compile(r"0\d(?:\W+\d\d){3,}|\d\d(\W)\d\d(?:\1\d\d){2,3}")


def _mailbox(letter: str) -> str:
    sign = rf"[{letter}\d_+%\-]"
    return rf"(?<!{sign}){sign}{{1,64}}+(?:\.{sign}{{1,64}}+){{0,8}}+"


EMAIL = regex.compile(
    rf"(?V1)(?:{_mailbox(LATIN)}|{_mailbox(OTHER)})[@＠]"
    rf"(?:(?P<usual>{LABELS}{USUAL_ENDING})"
    rf"|{LABELS}(?:xn--[a-z\d]++|[A-Za-z]{{2,24}}+|(?i:{OTHER_ENDINGS})(?!{OTHER})))"
    rf"|(?<!\w){UNSPACED}{{1,4}}@{UNSPACED}{{1,6}}\.(?:{UNSPACED}{{2,3}}|[a-z]{{2,3}})(?!\w)"
)


def mask_contacts(text: str) -> str:
    if "@" in text or "＠" in text or "u/" in text:
        text = EMAIL.sub(_mask_email, text)
        text = HANDLE.sub(_mask_handle, text)
        text = UNSPACED_HANDLE.sub(lambda name: name[0] if _is_rude(name[0][1:]) else "@user", text)
    return _mask_phones(text)


def _mask_email(address: regex.Match[str]) -> str:
    if address["usual"]:
        return "[email]"
    mailbox, domain = address[0].replace("＠", "@").split("@")
    if _is_disguise(f"{mailbox.split('.')[-1]}@{domain.split('.')[0]}"):
        return address[0]
    own, rest = _ended(domain)
    return f"[email]{rest}" if "." in own else address[0]


def _mask_handle(handle: regex.Match[str]) -> str:
    word = WORD_AT_SIGN.match(handle.string, handle.start())
    if word and _is_disguise(word[0]):
        return handle[0]
    return f"@user{_ended(handle[0])[1]}"


def _ended(name: str) -> tuple[str, str]:
    """A name, and what follows it with no space: a rude word, or the next sentence."""
    is_lower = name.partition(".")[0].islower()
    for part in NEXT_WORD.finditer(name):
        if (is_lower and part["stop"] == "." and part["word"].istitle()) or _is_rude(part["word"]):
            return name[: part.start()], name[part.start() :]
    return name, ""


def _is_disguise(word: str) -> bool:
    """Whether it is a rude word with an @ for a letter. `@idiot` is a handle."""
    word = word.replace("＠", "@").replace("$", "s")
    # It mostly stands for an a, but inside a word it can hide any letter.
    letter = "а" if regex.search(r"\p{Cyrillic}", word) else "a"
    return _is_rude(word.replace("@", letter)) or (word[0] != "@" and _is_rude(word))


@lru_cache(20_000)
def _is_rude(word: str) -> bool:
    deobfuscator, wordlists = _vocabulary()
    word = deobfuscator.deobfuscate(word)
    if "_" in word or "@" in word:
        return False
    return word.lower() in MILD or any(wordlist.has_abuse(word) for wordlist in wordlists)


@cache
def _vocabulary() -> tuple[Deobfuscator, list[WordList]]:
    wordlists = list(read_wordlists({}).values())
    return Deobfuscator((word for w in wordlists for word in w.rude_words + w.abuse), ()), wordlists


def _mask_phones(text: str) -> str:
    # Digits of any script are read as ASCII ones, each in its own place.
    plain = DIGITS.sub(lambda run: "".join(str(int(digit)) for digit in run[0]), text)
    parts, done = [], 0
    for found in NUMBER.finditer(plain):
        if found["number"] and _is_phone(found):
            parts += [text[done : found.start()], "[phone]"]
            done = found.end()
    return "".join([*parts, text[done:]])


def _is_phone(found: regex.Match[str]) -> bool:
    number = regex.sub(DASH, "-", regex.sub(BLANK, " ", found[0]))
    groups = DIGITS.findall(number)
    if sum(map(len, groups)) < FEWEST_DIGITS:
        return False
    if number[0] in "+＋(（":
        return not (FIGURE.fullmatch(number[1:]) and number.endswith("000 000"))
    if BEFORE_A_FIGURE.match(found.string, found.start()):
        return False
    if AFTER_A_FIGURE.match(found.string, found.end()) and number[0] != "0":
        return False
    if FIGURE.fullmatch(number):
        return False
    if max(map(len, groups)) > 2:
        return True
    # Short groups are a list or a score, unless they are pairs, as in France and Denmark.
    return bool(IN_PAIRS.fullmatch(number)) and any(group[-1] != "0" for group in groups)
