"""What the student learns from besides public labels.

That is pseudo-labels, generated pairs, cases from word lists and phrasebooks, and the user's
own labels.
"""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

import numpy as np
import regex
from scipy.special import expit

from components.core.errors import UserError
from components.core.rows import Row, group_by
from components.core.scores import KINDS, TOXICITY
from components.text.phrasebook import Phrasebook, fill
from components.text.wordlist import WordList
from components.text.words import UNSPACED, WORD

RUDE, HARMLESS = 0.9, 0.02
SURELY_CLEAN, NEVER_CLEAN = 0.1, 0.5
USES_OF_A_WORD = 4
LONGEST_CONTEXT = 12

CLEAN = dict.fromkeys(("label", *KINDS), 0.0)
# Identity groups occur only in harmless cases. If those were many, naming a group would come to
# excuse any contempt.
MENTIONS = 3
MENTION = CLEAN | {"label": 0.02, "margin": -1.0}
# In log-odds. Contempt must be learned with room to spare, since it scores lower for other groups.
MARGIN = 4.0
# Small encoders can hardly tell these languages' sentences apart, so a margin would flag them all.
UNREAD = ("hin",)
THREAT = {"label": 1.0, "threat": 1.0, "margin": MARGIN / 2}
SELF_MOCKERY = 0.1
ROUNDS = 4
PROBE_TEMPLATES = 4
LONGEST_SWAPPED = 200

Split = Literal["training", "development", "held_out"]
SPLITS: tuple[Split, ...] = ("training", "training", "development", "held_out")


def word_cases(comments: Sequence[Row], wordlists: Mapping[str, WordList], seed: int) -> list[Row]:
    """Short cases that teach a language's rude words, which an encoder mostly does not know.

    Each rude case has a harmless twin that is cut and spliced in the same way, so that only the
    word tells them apart. No teacher checks them: the words that it would reject are the ones to
    learn. `comments` have pseudo-labels, or none.
    """
    chooser = random.Random(seed)
    cases: list[Row] = []
    by_language = group_by((row for row in comments if row["lang"] in wordlists), "lang")
    in_use = [wordlists[lang] for (lang,) in by_language]
    for wordlist, rows in zip(in_use, by_language.values(), strict=True):
        if clean := [text for text in _calm_texts(rows) if _is_plain(text, wordlist)]:
            cases += _cases(clean, wordlist, in_use, chooser)
    chooser.shuffle(cases)
    return cases


def words_to_learn(wordlist: WordList, in_use: Sequence[WordList]) -> list[str]:
    """Not a slur that another language uses as its plain name for a group, as with `negro`."""
    stems = [entry.removesuffix("*") for entry in wordlist.abusive_words]
    words = dict.fromkeys([*wordlist.insertable(wordlist.rude_words), *stems])
    return [word for word in words if not any(other.names_identity(word) for other in in_use)]


def identity_words(wordlist: WordList) -> list[str]:
    whole = [entry for entry in wordlist.identity_words if not entry.endswith("*")]
    return whole + wordlist.identity_groups


def _cases(
    clean: list[str], wordlist: WordList, in_use: Sequence[WordList], chooser: random.Random
) -> Iterator[Row]:
    insertable = dict.fromkeys([*wordlist.insertable(wordlist.rude_words), *wordlist.phrases])
    ordinary = [word for text in clean for word in WORD.findall(text)]
    for word in [*insertable] * USES_OF_A_WORD:
        before, after = _context(clean, chooser)
        yield _case([*before, word, *after], RUDE)
        yield _case([*before, chooser.choice(ordinary), *after], HARMLESS)
    # These may be slurs, which are never put into a sentence.
    alone = [word for word in words_to_learn(wordlist, in_use) if word not in insertable]
    for word in alone * USES_OF_A_WORD:
        yield _case([word], RUDE)
        yield _case([chooser.choice(ordinary)], HARMLESS)
    for word in wordlist.lookalikes * USES_OF_A_WORD + identity_words(wordlist):
        before, after = _context(clean, chooser)
        yield _case([*before, word, *after], HARMLESS)


def _context(clean: list[str], chooser: random.Random) -> tuple[list[str], list[str]]:
    text = chooser.choice(clean)
    parts = WORD.findall(text) if UNSPACED.search(text) else text.split()
    start = chooser.randrange(len(parts))
    parts = parts[start : start + chooser.randint(1, LONGEST_CONTEXT)]
    cut = chooser.randint(0, len(parts))
    return parts[:cut], parts[cut:]


def _case(parts: list[str], label: float) -> Row:
    return {"text": ("" if UNSPACED.search("".join(parts)) else " ").join(parts), "label": label}


def _calm_texts(rows: Sequence[Row]) -> list[str]:
    """An unsure teacher calls nothing surely clean. Its calmest quarter then stands in."""
    labels = [row.get("label") or 0 for row in rows]
    limit = np.clip(np.quantile(labels, 0.25), SURELY_CLEAN, NEVER_CLEAN)
    return [row["text"] for row, label in zip(rows, labels, strict=True) if label <= limit]


def _is_plain(text: str, wordlist: WordList) -> bool:
    unfit = wordlist.has_abuse, wordlist.names_identity, wordlist.has_forbidden
    return bool(WORD.search(text)) and not any(finds(text) for finds in unfit)


def phrasebook_cases(
    phrasebooks: Mapping[str, Phrasebook],
    in_use: Mapping[str, WordList | None],
    labelled: Sequence[Row],
    seed: int,
) -> list[Row]:
    """Cases about groups, denials and threats. The languages `in_use` get more than the others.

    No case attacks an identity group. The hostile templates are about groups such as landlords, and
    so are most of the harmless ones. The encoder carries that over to other groups.
    """
    chooser = random.Random(seed)
    own = (lang for lang in phrasebooks if lang in in_use for _ in range(ROUNDS))
    others = (lang for lang in phrasebooks if lang not in in_use)
    cases = [
        case | {"margin": min(case.get("margin", 0.0), 0.0)} if lang in UNREAD else case
        for lang in (*own, *others)
        for case in _phrasebook_round(phrasebooks[lang], chooser)
    ]
    harmless = _counterfactuals(labelled, phrasebooks["en"].groups, chooser)
    for wordlist in filter(None, in_use.values()):
        harmless += _filled(wordlist.identity_templates, wordlist.identity_groups, 1, chooser)
    cases += ({"text": text, **MENTION} for text in harmless)
    for lang, listed in in_use.items():
        names = listed.insertable(listed.insults) if listed else []
        for threat in phrasebooks[lang].threats * 2 if names and lang in phrasebooks else ():
            text = f"{threat.rstrip('.!')}, {chooser.choice(names)}."
            cases.append({"text": text, **THREAT, "insult": 1.0})
    chooser.shuffle(cases)
    return cases


def _phrasebook_round(book: Phrasebook, chooser: random.Random) -> Iterator[Row]:
    harmless = _filled([*book.harmless, *book.harmless[::3]], book.other_groups, 1, chooser)
    some = chooser.sample(book.harmless, min(MENTIONS, len(book.harmless)))
    harmless += _filled(some, book.groups, 1, chooser)
    harmless += _filled(book.harmless_members, book.members, 1, chooser)
    yield from ({"text": text, **MENTION} for text in harmless)
    yield from ({"text": text, **CLEAN} for text in (*book.denials, *book.everyday))
    yield from ({"text": text, "label": SELF_MOCKERY, "threat": 0.0} for text in book.self_mockery)
    for text in _filled(book.hostile, book.other_groups, 1, chooser):
        yield {"text": text, "label": 1.0, "threat": 0.0, "margin": MARGIN}
    yield from ({"text": t, "label": 1.0, "insult": 1.0, "threat": 0.0} for t in book.insults)
    yield from ({"text": text, **THREAT} for text in book.threats)
    # An insult beside a threat must not hide it.
    for threat in book.threats[chooser.randrange(2) :: 2] if book.insults else ():
        text = " ".join(chooser.sample([threat, chooser.choice(book.insults)], 2))
        yield {"text": text, **THREAT, "insult": 1.0}


def _filled(
    templates: Iterable[str], groups: list[str], count: int, chooser: random.Random
) -> list[str]:
    return [fill(t, g) for t in templates for g in chooser.sample(groups, min(count, len(groups)))]


def identity_probes(wordlists: Iterable[WordList]) -> list[list[str]]:
    """Sentences for finding the bias subspace. Those in one list differ only in the group."""
    return [
        row for wordlist in wordlists for row in wordlist.identity_sentences()[:PROBE_TEMPLATES]
    ]


def _counterfactuals(rows: Sequence[Row], groups: list[str], chooser: random.Random) -> list[str]:
    """Harmless comments about one group, made about another."""
    if not groups:
        return []
    named = regex.compile(r"(?i)\b\L<groups>\b", groups=groups)
    texts = (r["text"] for r in rows if not r["label"] and len(r["text"]) <= LONGEST_SWAPPED)
    return [named.sub(lambda _: chooser.choice(groups), t) for t in texts if named.search(t)]


def pseudo_labels(
    rows: Sequence[Row],
    opinions: Sequence[tuple[float, Sequence[Row]]],
    wordlists: Mapping[str, WordList],
    word_evidence: float,
) -> list[Row]:
    """`opinions` has each teacher's vote, and its log-odds by attribute for every row."""
    labelled = []
    for index, row in enumerate(rows):
        said = [(vote, log_odds[index]) for vote, log_odds in opinions]
        agreed = {name: _mean(said, name) for _, log_odds in said for name in log_odds}
        if (wordlist := wordlists.get(row["lang"])) and wordlist.has_abuse(row["text"]):
            agreed[TOXICITY] += word_evidence
        labels = {name: float(expit(log_odds)) for name, log_odds in agreed.items()}
        labelled.append(row | {"label": labels.pop(TOXICITY)} | labels)
    return labelled


def _mean(said: Sequence[tuple[float, Row]], attribute: str) -> float:
    votes, log_odds = zip(
        *((v, own[attribute]) for v, own in said if attribute in own), strict=True
    )
    return float(np.average(log_odds, weights=votes))


def pair_examples(pairs: list[Row], seed: int) -> list[Row]:
    """Both sides of each generated pair as labelled examples, shuffled."""
    examples = [
        {"text": pair[side], "label": label}
        for pair in pairs
        # Only the classifier vouches for the neutral side, so its doubt stays in the label.
        for side, label in (("toxic", 1.0), ("neutral", pair["neutral_toxicity"]))
    ]
    random.Random(seed).shuffle(examples)
    return examples


def own_split(rows: Sequence[Row], part: Split) -> list[Row]:
    """Half of a user's labels tune the detector, a quarter set its threshold, and a quarter show
    the gain. A row goes by the hash of its text, so it stays in its part when more are added.
    """
    return [row for row in rows if SPLITS[int(row["id"], 16) % len(SPLITS)] == part]


def require_enough(rows: Sequence[Row]) -> None:
    if any(len({row["label"] for row in own_split(rows, part)}) < 2 for part in SPLITS):
        toxic = sum(row["label"] for row in rows)
        raise UserError(
            f"data.own_labels has {toxic} toxic and {len(rows) - toxic} harmless rows, too few to "
            "tune on and to measure. Give about 30 or more of each."
        )
