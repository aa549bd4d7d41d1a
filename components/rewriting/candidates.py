"""The search for each sentence's rewrite, from the smallest edit to the generator."""

from collections.abc import Mapping, Sequence

from components.rewriting.checks import is_faithful, merit
from components.rewriting.proposers import Proposers
from components.rewriting.routes import Route
from components.rewriting.sentence import Sentence
from components.rewriting.units import keys_of
from components.rewriting.verdicts import Verdicts

BOLDER_CUTS = (0.5, 0.25)
PLAINLY_POLITE = 0.1


def best_candidates(
    routes: Mapping[Sentence, Route], proposers: Proposers, verdicts: Verdicts
) -> dict[Sentence, str]:
    """For those that have a faithful one. It passes the detector if any does."""
    edit, generated = proposers.editor.edit, proposers.generated
    tried: dict[Sentence, list[str]] = {s: [] for s in routes if _has_culprit(s, proposers)}

    def attempt(proposals: Mapping[Sentence, Sequence[str]]) -> None:
        for sentence, texts in proposals.items():
            faithful = (text for text in texts if is_faithful(sentence, text))
            # Spacing sways the detector, so of those with the same words only the first stays.
            by_words: dict[tuple[str, ...], str] = {}
            for text in (*tried[sentence], *faithful):
                by_words.setdefault(tuple(keys_of(text)), text)
            tried[sentence] = [*by_words.values()]
        verdicts.read((text, sentence) for sentence in proposals for text in tried[sentence])

    def with_none_below(toxicity: float) -> list[Sentence]:
        def will_do(text: str, s: Sentence) -> bool:
            return verdicts.passes(text, s) and verdicts.on(text, s)["toxicity"] < toxicity

        return [s for s, texts in tried.items() if not any(will_do(text, s) for text in texts)]

    def best(s: Sentence) -> str:
        return max(tried[s], key=lambda t: (verdicts.passes(t, s), merit(s, t, verdicts.on(t, s))))

    attempt(generated([s for s in tried if routes[s].generator_first]))
    attempt({s: [edit(s, routes[s].cut)] for s in with_none_below(PLAINLY_POLITE)})
    for cut in BOLDER_CUTS:
        attempt({s: [edit(s, cut)] for s in with_none_below(PLAINLY_POLITE)})
    attempt(generated([s for s in with_none_below(1) if not routes[s].generator_first]))
    return {sentence: best(sentence) for sentence, texts in tried.items() if texts}


def _has_culprit(sentence: Sentence, proposers: Proposers) -> bool:
    """With no word to blame, changing words until the detector gives in would only garble."""
    is_known = sentence.language.code in proposers.editor.languages
    return not is_known or sentence.worst_blame >= BOLDER_CUTS[-1]
