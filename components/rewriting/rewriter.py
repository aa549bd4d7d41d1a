"""The checked rewrite: propose sentence by sentence, and give one only if it passes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import regex

from components.detection.detector import Detector, load_detector
from components.errors import UserError
from components.files.writing import read_json, write_json
from components.languages.codes import language_code
from components.languages.identify import identify_language
from components.languages.wordlist import WordList
from components.languages.words import words
from components.rewriting.checks import is_faithful, may_be_rewritten
from components.rewriting.deletion import delete_words
from components.rewriting.generator import Generator
from components.rewriting.settings import RewriterSettings
from components.runs.folder import RunFolder

SETTINGS_FILE = "rewriter.json"
SENTENCE = regex.compile(r"\S(?:[^\r\n]*?(?:[.!?…]+(?=\s)|\S(?=\s*?(?:[\r\n]|\Z))))?")
NO_WORDS = WordList.model_construct(insults=[])


@dataclass(frozen=True)
class Comment:
    text: str
    lang: str
    wordlist: WordList


@dataclass(frozen=True)
class Rewriter:
    detector: Detector
    generator: Generator
    generator_languages: Sequence[str]
    wordlists: Mapping[str, WordList]

    def rewrite(
        self, texts: Sequence[str], langs: Sequence[str | None], best_effort: bool = False
    ) -> list[dict[str, Any]]:
        """A `rewrite` and a `status` for each text. A language that is None is guessed."""
        comments = [self._comment(text, lang) for text, lang in zip(texts, langs, strict=True)]
        flagged = self._flagged([(comment.text, comment.lang) for comment in comments])
        rude = [comment for comment, flag in zip(comments, flagged, strict=True) if flag]
        outcomes = self._rewrite_rude(rude, best_effort)
        return [
            next(outcomes) if flag else self._passed(comment)
            for comment, flag in zip(comments, flagged, strict=True)
        ]

    def _comment(self, text: str, stated: str | None) -> Comment:
        if stated and stated.strip():
            lang = language_code(stated) or stated
        else:
            lang = identify_language(text, self.detector.languages)
        return Comment(text, lang, self.wordlists.get(lang, NO_WORDS))

    def _passed(self, comment: Comment) -> dict[str, Any]:
        judged = comment.lang in self.detector.languages or not words(comment.text)
        return {"rewrite": comment.text, "status": "unchanged" if judged else "unchecked"}

    def _rewrite_rude(self, comments: list[Comment], best_effort: bool) -> Iterator[dict[str, Any]]:
        drafts = self._drafts(comments)
        flagged = self._flagged([(d, c.lang) for d, c in zip(drafts, comments, strict=True)])
        for comment, draft, flag in zip(comments, drafts, flagged, strict=True):
            if (
                not flag
                and comment.lang in self.detector.languages
                and may_be_rewritten(comment.text, comment.wordlist)
                and is_faithful(comment.text, draft, comment.wordlist)
            ):
                yield {"rewrite": draft, "status": "rewritten"}
            else:
                yield {"rewrite": draft if best_effort else None, "status": "no_safe_rewrite"}

    def _drafts(self, comments: list[Comment]) -> list[str]:
        """Each comment with its rude sentences replaced, and all else as typed."""
        sentences = list(
            dict.fromkeys((s, c.lang) for c in comments for s in SENTENCE.findall(c.text))
        )
        flagged = self._flagged(sentences)
        parts = (self._comment(text, lang) for text, lang in sentences)
        rude = [
            part
            for part, flag in zip(parts, flagged, strict=True)
            if flag or part.wordlist.has_rude_word(part.text)
        ]
        best = {(s.text, s.lang): b for s, b in zip(rude, self._best_rewrites(rude), strict=True)}

        def draft(comment: Comment) -> str:
            return SENTENCE.sub(
                lambda s: best.get((s[0], comment.lang), s[0]), comment.text
            ).strip()

        return [draft(comment) for comment in comments]

    def _best_rewrites(self, sentences: list[Comment]) -> list[str]:
        writable = [s.text for s in sentences if s.lang in self.generator_languages]
        proposals = dict(zip(writable, self.generator.propose(writable), strict=True))
        candidates = [
            [*proposals.get(s.text, []), delete_words(s.text, s.wordlist.deletable)]
            for s in sentences
        ]
        choices = list(zip(sentences, candidates, strict=True))
        distinct = list(dict.fromkeys((text, s.lang) for s, texts in choices for text in texts))
        flagged = dict(zip(distinct, self._flagged(distinct), strict=True))

        def best(sentence: Comment, texts: list[str]) -> str:
            faithful = [t for t in texts if is_faithful(sentence.text, t, sentence.wordlist)]
            passing = (t for t in faithful if not flagged[t, sentence.lang])
            return next(passing, (faithful or texts[-1:])[0])

        return [best(*choice) for choice in choices]

    def _flagged(self, texts_and_langs: Sequence[tuple[str, str]]) -> list[bool]:
        texts, langs = ([pair[side] for pair in texts_and_langs] for side in (0, 1))
        return [verdict["flagged"] for verdict in self.detector.score(texts, langs)]


def load_rewriter(model: str, detector: Detector | None = None) -> Rewriter:
    run = RunFolder(model)
    if not run.exists():
        raise UserError(f"{model} is not an unbarb run, and only a run has a rewriter.")
    folder = run.require("rewriter")
    saved = read_json(folder / SETTINGS_FILE)
    return Rewriter(
        detector or load_detector(model),
        Generator(folder, **saved["generator"]),
        saved["languages"],
        {lang: WordList(**entries) for lang, entries in saved["wordlists"].items()},
    )


def save_settings(
    folder: Path, settings: RewriterSettings, wordlists: Mapping[str, WordList]
) -> None:
    saved = {
        "generator": settings.model_dump(include={"prompt", "max_tokens", "beams"}),
        "languages": settings.languages,
        "wordlists": {lang: wordlist.model_dump() for lang, wordlist in wordlists.items()},
    }
    write_json(folder / SETTINGS_FILE, saved)
