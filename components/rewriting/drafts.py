"""Best-effort drafts: the search from the smallest edit to the generator, and its checks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from components.core.settings import Settings, Share
from components.rewriting.comment import VerdictCache
from components.rewriting.editor import Editor
from components.rewriting.edits import LITERAL, keys_of, spaced_like
from components.rewriting.generator import Generator
from components.rewriting.sentence import NO_WORDS, RewritingLanguage, Sentence
from components.text.wordlist import WordList

BOLDER_THRESHOLDS = (0.5, 0.25)
PLAINLY_POLITE = 0.1

DEFAULT = "editor at 0.8"

MIN_WORDS_KEPT = 0.6
MAX_WORDS_ADDED = 0.5


@dataclass(frozen=True)
class DraftModels:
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


class Route(Settings):
    """Which system goes first in a language. It is chosen on development pairs."""

    cut: Share = 0.8
    """The blame from which the editor edits a word. At 1, it edits only listed words."""
    generator_first: bool = False


def best_candidates(
    routes: Mapping[Sentence, Route], draft_models: DraftModels, verdicts: VerdictCache
) -> dict[Sentence, str]:
    """For those that have a faithful one. It passes the detector if any does."""
    edit, generated = draft_models.editor.edit, draft_models.generated
    tried: dict[Sentence, list[str]] = {s: [] for s in routes if _has_culprit(s, draft_models)}

    def attempt(proposals: Mapping[Sentence, Sequence[str]]) -> None:
        for sentence, texts in proposals.items():
            faithful = (text for text in texts if is_faithful(sentence, text))
            # Spacing sways the detector, so of those with the same words only the first stays.
            by_words: dict[tuple[str, ...], str] = {}
            for text in (*tried[sentence], *faithful):
                by_words.setdefault(tuple(keys_of(text)), text)
            tried[sentence] = [*by_words.values()]
        verdicts.fetch((text, sentence) for sentence in proposals for text in tried[sentence])

    def with_none_below(toxicity: float) -> list[Sentence]:
        def will_do(text: str, s: Sentence) -> bool:
            return verdicts.passes(text, s) and verdicts.toxicity(text, s) < toxicity

        return [s for s, texts in tried.items() if not any(will_do(text, s) for text in texts)]

    def best(s: Sentence) -> str:
        return max(
            tried[s],
            key=lambda t: (verdicts.passes(t, s), draft_score(s, t, verdicts.toxicity(t, s))),
        )

    attempt(generated([s for s in tried if routes[s].generator_first]))
    attempt({s: [edit(s, routes[s].cut)] for s in with_none_below(PLAINLY_POLITE)})
    for threshold in BOLDER_THRESHOLDS:
        attempt({s: [edit(s, threshold)] for s in with_none_below(PLAINLY_POLITE)})
    attempt(generated([s for s in with_none_below(1) if not routes[s].generator_first]))
    return {sentence: best(sentence) for sentence, texts in tried.items() if texts}


def _has_culprit(sentence: Sentence, draft_models: DraftModels) -> bool:
    """With no word to blame, changing words until the detector gives in would only garble."""
    is_known = sentence.language.code in draft_models.editor.languages
    return not is_known or sentence.worst_blame >= BOLDER_THRESHOLDS[-1]


ROUTES = {f"editor at {cut}": Route(cut=cut) for cut in (0.5, 0.65, 0.8, 0.9, 0.97)}
ROUTES |= {"word list": Route(cut=1), "generator": Route(generator_first=True)}


def is_faithful(original: Sentence, candidate: str) -> bool:
    """Mostly the original's innocent words, which keeps its language too, and no listed one."""
    language, after = original.language, Counter(keys_of(candidate))
    before = Counter(unit.key for unit in original.units)
    added = after - before
    return (
        bool(after)
        # A comma more or less can tip the detector, and makes nothing politer.
        and bool(before - after)
        and (original.innocent & after).total() >= MIN_WORDS_KEPT * original.innocent.total()
        and added.total() <= MAX_WORDS_ADDED * after.total()
        and original.names <= after.keys()
        and sorted(LITERAL.findall(original.text)) == sorted(LITERAL.findall(candidate))
        and len(language.negations(original.text)) == len(language.negations(candidate))
        and not language.is_rude(LITERAL.sub(" ", candidate))
        and not language.is_sensitive(" ".join(added))
    )


def draft_score(original: Sentence, candidate: str, toxicity: float) -> float:
    """Polite, and near to what was typed."""
    likeness = SequenceMatcher(None, [u.key for u in original.units], keys_of(candidate)).ratio()
    return (1 - toxicity) * likeness
