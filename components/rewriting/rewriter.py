"""The checked cascade: the editor proposes, then the generator, and only what passes is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from components.corpus.safety import SafetyCheck
from components.detection.detector import Detector
from components.languages.words import words
from components.rewriting.candidates import best_candidates
from components.rewriting.checks import is_dangerous, is_faithful, may_be_rewritten
from components.rewriting.language import RewritingLanguage
from components.rewriting.proposers import Proposers
from components.rewriting.routes import Route
from components.rewriting.sentence import Sentence
from components.rewriting.units import LITERAL
from components.rewriting.verdicts import Verdicts

SURE_FROM = 0.9
UNKNOWN = "und"


@dataclass(frozen=True)
class Rewriter:
    detector: Detector
    proposers: Proposers
    routes: Mapping[str, Route] = field(default_factory=dict)
    safety: SafetyCheck | None = None

    def rewrite(
        self, texts: Sequence[str], langs: Sequence[str | None], best_effort: bool = False
    ) -> list[dict[str, Any]]:
        """A `rewrite` and a `status` for each text. A language that is None is guessed."""
        verdicts = Verdicts(self.detector)
        comments = self.proposers.editor.read(
            [(text, self._language(text, lang)) for text, lang in zip(texts, langs, strict=True)]
        )
        verdicts.read((comment.text, comment) for comment in comments)
        rude = [comment for comment in comments if self._is_rude(comment, verdicts)]
        judged = [
            c for c in rude if self._is_judged(c) and not is_dangerous(verdicts.on(c.text, c))
        ]
        allowed = set(may_be_rewritten(judged, self.safety))
        changes = self._changes([c for c in rude if best_effort or c in allowed], allowed, verdicts)
        drafts = {comment: _spliced(comment, own) for comment, own in changes.items()}
        # Each sentence too: among polite ones, a rude one can pass unnoticed.
        checked = {
            c: [(drafts[c], c), *((new, part) for part, new in changes[c].items())]
            for c in drafts
            if c in allowed
        }
        verdicts.read(text for texts in checked.values() for text in texts)

        def outcome(comment: Sentence) -> dict[str, Any]:
            draft = drafts.get(comment, "")
            passes = comment in checked and all(verdicts.passes(*t) for t in checked[comment])
            if passes and is_faithful(comment, draft):
                return {"rewrite": draft, "status": "rewritten"}
            return {"rewrite": draft if best_effort else None, "status": "no_safe_rewrite"}

        outcomes = {comment: outcome(comment) for comment in rude}
        return [outcomes.get(comment) or self._untouched(comment) for comment in comments]

    def _language(self, text: str, stated: str | None) -> RewritingLanguage:
        code = self.detector.language(text, stated, also=[*self.proposers.editor.languages])
        return self.proposers.language(code or UNKNOWN)

    def _is_judged(self, comment: Sentence) -> bool:
        return comment.language.code in self.detector.languages

    def _is_rude(self, comment: Sentence, verdicts: Verdicts) -> bool:
        """The detector misses much casual swearing, which the word lists and the tagger know."""
        is_known = comment.language.code in self.proposers.editor.languages
        return (
            verdicts.on(comment.text, comment)["flagged"]
            or (is_known and comment.worst_blame >= SURE_FROM)
            or comment.language.is_rude(LITERAL.sub(" ", comment.text))
        )

    def _untouched(self, comment: Sentence) -> dict[str, Any]:
        judged = self._is_judged(comment) or not words(comment.text)
        return {"rewrite": comment.text, "status": "unchanged" if judged else "unchecked"}

    def _changes(
        self, comments: list[Sentence], allowed: set[Sentence], verdicts: Verdicts
    ) -> dict[Sentence, dict[Sentence, str]]:
        """For each comment, what takes the place of each rude sentence."""
        verdicts.read((part.text, part) for c in comments for part in c.parts.values())
        rude = {
            c: [
                part
                for part in c.parts.values()
                if part.worst_blame >= self._route(c).cut or self._is_rude(part, verdicts)
            ]
            for c in comments
        }
        hopeful = (p for c in comments if c in allowed for p in rude[c] if not p.is_only_abuse)
        best = best_candidates({p: self._route(p) for p in hopeful}, self.proposers, verdicts)

        def change(part: Sentence, comment: Sentence) -> str:
            # Among other sentences, one of bare abuse simply goes.
            if part.is_only_abuse and not comment.is_only_abuse:
                return ""
            return best.get(part) or self.proposers.editor.edit(part, self._route(part).cut)

        return {c: {part: change(part, c) for part in parts} for c, parts in rude.items()}

    def _route(self, sentence: Sentence) -> Route:
        return self.routes.get(sentence.language.code) or Route()


def _spliced(comment: Sentence, changes: Mapping[Sentence, str]) -> str:
    """All else stays as typed."""
    text = comment.text
    for (start, end), part in reversed(comment.parts.items()):
        before, new, after = text[:start], changes.get(part, part.text), text[end:]
        if not new and after.strip() and not before.strip():
            after = after.lstrip()
        elif not new:
            before = before.rstrip(" ") if after.strip() else before.rstrip()
        text = before + new + after
    return text
