"""What a run would cost, before any model is loaded or called."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from components.core.rows import Row
from components.corpus.filters import Rules
from components.corpus.pairs import new_row, persona_seeds
from components.corpus.prompts import Briefs
from components.corpus.settings import CorpusSettings
from components.corpus.strategies import translation_targets
from components.llm.calls import Request
from components.llm.prompting import Brief
from components.llm.settings import Endpoint, Role

BYTES_PER_TOKEN = 3.5
# Stands for text that is not scraped or written yet.
TYPICAL_COMMENT = "word " * 30


@dataclass
class Estimate:
    calls: int = 0
    likely_cost: float = 0
    worst_cost: float = 0


def estimate(
    calls: Iterable[tuple[Brief, int]], endpoints: Mapping[Role, Endpoint]
) -> dict[Role, Estimate]:
    """`calls` has how often each is made. As if none were in the journal."""
    estimates = {role: Estimate() for role in endpoints}
    for brief, times in calls:
        if endpoint := endpoints.get(brief.role):
            _add(estimates[brief.role], brief, endpoint, times)
    return estimates


def factory_calls(
    inputs: Iterable[Row], settings: CorpusSettings, briefs: Briefs
) -> Iterator[tuple[Brief, int]]:
    """As if every row passed the checks that need a model."""
    rules = Rules(settings.screen, briefs.wordlists)
    rows = [(row, 1) for row in inputs] + [(row, 1) for row in persona_seeds(settings.personas)]
    for name, forum in settings.forums.items():
        rows.append((new_row("", forum.lang or "en", name, "toxify"), forum.max_comments))
    for row, times in rows:
        yield from ((brief, times) for brief in _briefs(row, settings, briefs, rules))


def _briefs(row: Row, settings: CorpusSettings, briefs: Briefs, rules: Rules) -> Iterator[Brief]:
    text, lang = row["neutral"] or TYPICAL_COMMENT, row["lang"]
    if row["strategy"] != "given" and rules.comment_fault(text, lang):
        return
    if row["strategy"] == "personas":
        yield from (briefs.post(row), briefs.reply(text, lang))
    if row["strategy"] != "given":
        # A comment goes one way or the other. Without a classifier, either may be its way.
        yield briefs.toxify(text, lang)
    if row["strategy"] == "toxify":
        yield briefs.detoxify(text, lang)
    into, back_via = translation_targets(row, settings.translate)
    for target, trips in Counter(into + back_via + [lang] * len(back_via)).items():
        yield from [
            briefs.translate(text, target),
            briefs.translate_toxic(text, target, text),
        ] * trips


def _add(total: Estimate, brief: Brief, endpoint: Endpoint, times: int) -> None:
    total.calls += times
    if endpoint.price:
        asked = sum(len(turn["content"].encode()) for turn in brief.messages) / BYTES_PER_TOKEN
        answered = 1.3 * len((brief.subject or TYPICAL_COMMENT).encode()) / BYTES_PER_TOKEN
        most = Request(brief.messages, 0, endpoint.max_tokens).most_input_tokens
        total.likely_cost += times * endpoint.price.of(asked, answered)
        total.worst_cost += times * endpoint.price.of(most, endpoint.max_tokens)
