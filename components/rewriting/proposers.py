"""The models that propose rewrites, and the languages that they know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from components.languages.wordlist import WordList
from components.rewriting.editor import Editor
from components.rewriting.generator import Generator
from components.rewriting.language import NO_WORDS, RewritingLanguage
from components.rewriting.sentence import Sentence
from components.rewriting.units import spaced_like


@dataclass(frozen=True)
class Proposers:
    editor: Editor
    generator: Generator
    generator_languages: Sequence[str]
    wordlists: Mapping[str, WordList]

    def language(self, code: str) -> RewritingLanguage:
        return self._languages.get(code) or RewritingLanguage(code, NO_WORDS)

    def generated(self, sentences: Sequence[Sentence]) -> dict[Sentence, list[str]]:
        """For those in a language that the generator writes."""
        writable = [s for s in sentences if s.language.code in self.generator_languages]
        proposals = self.generator.propose([(s.text, s.language.code) for s in writable])
        return {
            sentence: [spaced_like(sentence.text, text) for text in texts]
            for sentence, texts in zip(writable, proposals, strict=True)
        }

    @cached_property
    def _languages(self) -> dict[str, RewritingLanguage]:
        return {code: RewritingLanguage(code, words) for code, words in self.wordlists.items()}
