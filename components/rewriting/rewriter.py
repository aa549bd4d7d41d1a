"""The rewriter: guards decline what is dangerous, and only safe edits that pass are given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import torch

from components.core.errors import UserError
from components.detection.detector import Detector, listed_words, load_detector
from components.models.sentence_encoder import SentenceEncoder
from components.rewriting.comment import Comment, VerdictCache
from components.rewriting.drafts import DraftModels, Route, best_candidates
from components.rewriting.editor import load_editor
from components.rewriting.edits import LITERAL, Reason, Rewritten, units_of
from components.rewriting.generator import Generator
from components.rewriting.guards import ThreatClassifier, reasons_to_decline
from components.rewriting.markup import as_shown, protect
from components.rewriting.safe_edits import SafeEdits
from components.rewriting.sentence import RewritingLanguage, Sentence
from components.rewriting.settings import RewriterSettings
from components.runs.folder import RunFolder
from components.runs.references import whole_model
from components.runs.remote import local_copy
from components.storage.filesystem import read_json, write_json
from components.text.disguises import Deobfuscator
from components.text.languages import UNDETERMINED
from components.text.wordlist import WordList
from components.text.words import words

SURE_FROM = 0.9

SETTINGS_FILE = "rewriter.json"
GENERATOR, EDITOR, ROUTER = "rewriter", "editor", "router"
EMBEDDER = "embedder"
WRITING = {"prompt", "prompts", "prompt_language", "max_tokens", "beams"}


@dataclass(frozen=True)
class Rewriter:
    detector: Detector
    draft_models: DraftModels
    threats: ThreatClassifier
    routes: Mapping[str, Route] = field(default_factory=dict)

    def rewrite(
        self, texts: Sequence[str], langs: Sequence[str | None], best_effort: bool = False
    ) -> list[Rewritten]:
        """A `rewrite`, `status` and `reason` for each text. A language that is None is guessed."""
        comments, verdicts = self._read(texts, langs), VerdictCache(self.detector)
        verdicts.fetch((text, c.sentence) for c in comments for text in c.readings + c.quotations)
        is_rude = {
            c: self._is_rude(c.sentence, c.readings, verdicts) or c.has_safe_edit for c in comments
        }
        reasons = reasons_to_decline(is_rude, verdicts, self.threats)
        allowed = [c for c in comments if is_rude[c] and c not in reasons]
        rewrites = self._safe_rewrites(allowed, verdicts)
        reasons |= {
            comment: "bare_abuse" if comment.sentence.is_only_abuse else "no_safe_edit"
            for comment in allowed
            if comment not in rewrites
        }
        drafts = self._best_efforts(reasons, verdicts) if best_effort else {}

        def result(comment: Comment) -> Rewritten:
            if comment in reasons:
                return Rewritten(
                    rewrite=drafts.get(comment), status="no_safe_rewrite", reason=reasons[comment]
                )
            if comment in rewrites:
                return Rewritten(rewrite=rewrites[comment], status="rewritten", reason=None)
            if comment.is_guarded or not words(comment.typed):
                return Rewritten(rewrite=comment.typed, status="unchanged", reason=None)
            return Rewritten(rewrite=comment.typed, status="unchecked", reason="language")

        return [result(comment) for comment in comments]

    def _read(self, texts: Sequence[str], langs: Sequence[str | None]) -> list[Comment]:
        plain, editor = self._deobfuscator.deobfuscate, self.draft_models.editor
        shown, protected = [plain(as_shown(t)) for t in texts], [*map(protect, texts)]
        guesses = [self.detector.language(*both) for both in zip(shown, langs, strict=True)]
        languages = [self.draft_models.language(guess.code or UNDETERMINED) for guess in guesses]
        masked = [(own.text, language) for own, language in zip(protected, languages, strict=True)]
        rows = zip(texts, shown, protected, editor.tag(masked, plain), guesses, strict=True)
        return [
            Comment(
                typed,
                seen,
                [*dict.fromkeys([typed, seen, plain(typed)])],
                [plain(as_shown(quotation)) for quotation in own.quotations],
                own,
                sentence,
                guess,
                self._safe_edits.get(sentence.language.code),
            )
            for typed, seen, own, sentence, guess in rows
        ]

    def _is_rude(self, sentence: Sentence, readings: Sequence[str], verdicts: VerdictCache) -> bool:
        """The detector misses much casual swearing, which the word lists and the tagger know."""
        is_known = sentence.language.code in self.draft_models.editor.languages
        return (
            any(verdicts.on(text, sentence)["flagged"] for text in readings)
            or (is_known and sentence.worst_blame >= SURE_FROM)
            or any(self._has_listed_word(text, sentence.language) for text in readings)
        )

    def _has_listed_word(self, text: str, language: RewritingLanguage) -> bool:
        readings = map(self._deobfuscator.deobfuscate, {text, as_shown(text)})
        return any(language.is_rude(LITERAL.sub(" ", reading)) for reading in readings)

    def _safe_rewrites(self, comments: list[Comment], verdicts: VerdictCache) -> dict[Comment, str]:
        """For those in which safe edits leave something, and nothing rude."""
        drafts: dict[Comment, tuple[str, list[str]]] = {}
        for comment in comments:
            changes = comment.safe_changes
            draft = comment.with_sentences(changes)
            if draft and self._is_sound(comment, draft):
                # Each sentence too: among polite ones, a rude one can pass unnoticed.
                drafts[comment] = draft, [*filter(words, [as_shown(draft), *changes.values()])]
        verdicts.fetch((text, c.sentence) for c, (_, texts) in drafts.items() for text in texts)
        return {
            comment: draft
            for comment, (draft, texts) in drafts.items()
            if all(verdicts.passes(text, comment.sentence) for text in texts)
        }

    def _is_sound(self, comment: Comment, draft: str) -> bool:
        language, left = comment.language, comment.safe_changes.values()
        own_words = {unit.key for text in left for unit in units_of(text) if not unit.is_literal}
        return (
            draft != comment.typed
            and not own_words <= language.filler
            and not self._has_listed_word(draft, language)
            and len(language.negations(draft)) == len(language.negations(comment.typed))
        )

    def _best_efforts(
        self, reasons: Mapping[Comment, Reason], verdicts: VerdictCache
    ) -> dict[Comment, str]:
        """What the editor and the generator make of each. Nothing checks its grammar."""
        parts = {comment: [*comment.sentence.parts.values()] for comment in reasons}
        verdicts.fetch((part.text, part) for own in parts.values() for part in own)
        rude = {
            comment: [
                part
                for part in own
                if part.worst_blame >= self._route(part).cut
                or self._is_rude(part, [part.text], verdicts)
            ]
            for comment, own in parts.items()
        }
        hopeful = (p for c in rude if reasons[c] == "no_safe_edit" for p in rude[c])
        routes = {part: self._route(part) for part in hopeful if not part.is_only_abuse}
        best = best_candidates(routes, self.draft_models, verdicts)

        def draft(comment: Comment) -> str:
            whole = comment.with_sentences({part: change(part, comment) for part in rude[comment]})
            return comment.typed if whole is None else whole

        def change(part: Sentence, comment: Comment) -> str:
            # Among other sentences, one of bare abuse simply goes.
            if part.is_only_abuse and not comment.sentence.is_only_abuse:
                return ""
            return best.get(part) or self.draft_models.editor.edit(part, self._route(part).cut)

        return {comment: draft(comment) for comment in reasons}

    def _route(self, sentence: Sentence) -> Route:
        return self.routes.get(sentence.language.code) or Route()

    @cached_property
    def _safe_edits(self) -> dict[str, SafeEdits]:
        languages = map(self.draft_models.language, self.detector.languages)
        return {
            own.code: SafeEdits(own, own.grammar)
            for own in languages
            if own.is_guarded and own.grammar
        }

    @cached_property
    def _deobfuscator(self) -> Deobfuscator:
        """The detector's knows rude words alone, and people disguise `kill` and `Muslims` too."""
        lists = self.draft_models.wordlists
        guarded = (word for own in lists.values() for word in own.forbidden + own.identity_words)
        vocabulary = self.threats.embedder.tokenizer.get_vocab()
        return Deobfuscator([*listed_words(lists), *guarded], vocabulary)


def load_rewriter(
    model: str, threads: int | None = None, exact: bool = False, detector: Detector | None = None
) -> Rewriter:
    """`detector` is the run's, if it is loaded already."""
    run = RunFolder(local_copy(whole_model(model)))
    if not run.exists():
        raise UserError(f"{model} is not an unbarb run, and only a run has a rewriter.")
    if threads:
        torch.set_num_threads(threads)
    draft_models = load_draft_models(run)
    routes = run.summary(ROUTER)["routes"] if run.is_current(ROUTER) else {}
    chosen = {lang: Route(**route) for lang, route in routes.items()}
    embedder = run.path / EDITOR / EMBEDDER
    if not embedder.exists():
        raise UserError(
            f"{embedder} is missing, and without it threats could be rewritten. Delete "
            f"{embedder.parent}, and `unbarb run` makes it again."
        )
    threats = ThreatClassifier(SentenceEncoder(str(embedder), "mean"), embedder)
    detector = detector or load_detector(str(run.path), exact, threads)
    return Rewriter(detector.at_its_strictest(), draft_models, threats, chosen)


def load_draft_models(run: RunFolder) -> DraftModels:
    folder = run.require(GENERATOR)
    saved = read_json(folder / SETTINGS_FILE)
    return DraftModels(
        load_editor(run.require(EDITOR)),
        Generator(RewriterSettings(model=str(folder), **saved["generator"])),
        saved["languages"],
        {lang: WordList(**entries) for lang, entries in saved["wordlists"].items()},
    )


def save_guard(editor: Path, embedder: str) -> None:
    """A copy, so that the run needs no hub to tell a threat by its meaning."""
    SentenceEncoder(embedder, "mean").save(folder := editor / EMBEDDER)
    ThreatClassifier(SentenceEncoder(str(folder), "mean")).save(folder)


def save_settings(
    folder: Path, settings: RewriterSettings, wordlists: Mapping[str, WordList]
) -> None:
    saved = {
        "generator": settings.model_dump(include=WRITING),
        "languages": settings.languages,
        "wordlists": {lang: wordlist.model_dump() for lang, wordlist in wordlists.items()},
    }
    write_json(folder / SETTINGS_FILE, saved)
