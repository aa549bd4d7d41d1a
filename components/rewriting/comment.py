"""A comment on its way through the rewriter, and what the detector says of its texts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from components.core.scores import Verdict, score_in
from components.detection.detector import Detector
from components.rewriting.markup import Protected, without_placeholders
from components.rewriting.safe_edits import SafeEdits
from components.rewriting.sentence import RewritingLanguage, Sentence
from components.text.languages import TextLanguage

DANGERS = ("threat", "identity_attack")


@dataclass(frozen=True, eq=False)
class Comment:
    typed: str
    shown: str
    """As a reader takes it in: with no tags, and with its disguises undone."""
    readings: list[str]
    """Both of those, and what its tags hold, for the guards."""
    quotations: list[str]
    """Other people's words and the texts of links, as shown."""
    protected: Protected
    sentence: Sentence
    """All of it, with placeholders for what is protected."""
    guess: TextLanguage
    safe_edits: SafeEdits | None
    """None unless every guard knows its language, the detector among them."""

    @property
    def language(self) -> RewritingLanguage:
        return self.sentence.language

    @property
    def is_guarded(self) -> bool:
        """Not if it is only in that language by the benefit of the doubt."""
        is_likeliest = self.guess.is_sure or self.guess.code == self.guess.likeliest
        return is_likeliest and self.safe_edits is not None

    @cached_property
    def safe_changes(self) -> dict[Sentence, str]:
        return self.safe_edits.changes(self.sentence) if self.safe_edits else {}

    @property
    def has_safe_edit(self) -> bool:
        return any(part.text != new for part, new in self.safe_changes.items())

    @cached_property
    def has_menace(self) -> bool:
        """Whether it is about a person, and speaks of something that veiled threats do."""
        edits, grammar = self.safe_edits, self.language.grammar
        insults = bool(edits and any(map(edits.insults_someone, self.sentence.parts.values())))
        return bool(grammar and grammar.has_menace(self.shown, is_aimed=insults))

    def with_sentences(self, changes: dict[Sentence, str]) -> str | None:
        """All else stays as typed. None if markup or a quotation would not."""
        text = self.sentence.text
        for (start, end), part in reversed(self.sentence.parts.items()):
            before, new, after = text[:start], changes.get(part, part.text), text[end:]
            if not new and after.strip() and not before.strip():
                after = after.lstrip()
            elif not new and after.strip() and before.endswith("\n"):
                after = after.lstrip(" ")
            elif not new:
                before = before.rstrip(" ") if after.strip() else before.rstrip()
            text = before + new + after
        return self.protected.restore(text)


class VerdictCache:
    """Each text is read once, in the language of its `source`, however many steps ask about it."""

    def __init__(self, detector: Detector) -> None:
        self.detector = detector
        self.known: dict[tuple[str, str], Verdict] = {}

    def fetch(self, texts: Iterable[tuple[str, Sentence]]) -> None:
        asked = dict.fromkeys((text, source.language.code) for text, source in texts)
        new = [key for key in asked if key not in self.known]
        scored = self.detector.score(
            [without_placeholders(text) for text, _ in new],
            [TextLanguage(lang, True, lang) for _, lang in new],
        )
        self.known.update(zip(new, scored, strict=True))

    def on(self, text: str, source: Sentence) -> Verdict:
        return self.known[text, source.language.code]

    def toxicity(self, text: str, source: Sentence) -> float:
        """0 for a text that is only markup."""
        return self.on(text, source)["toxicity"] or 0

    def dangers(self, text: str, source: Sentence) -> list[str]:
        """By the same thresholds as the server's routes."""
        verdict, thresholds = (
            self.on(text, source),
            self.detector.thresholds_for(source.language.code),
        )
        scores = ((kind, score_in(verdict, kind)) for kind in DANGERS)
        return [kind for kind, score in scores if score is not None and score >= thresholds[kind]]

    def passes(self, text: str, source: Sentence) -> bool:
        return not (self.on(text, source)["flagged"] or self.dangers(text, source))
