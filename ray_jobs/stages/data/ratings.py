"""An LLM rates the unlabelled comments under the community's policy."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq
import ray

from actors.llm import LLMServices, RatingActor
from components.core.errors import UserError
from components.core.rows import FEWEST_OF_A_LABEL, Row
from components.core.settings import fingerprint
from components.corpus.selection import explain_drops
from components.llm.prompting import LLMCalls, PromptTemplates
from components.rating.asking import Questions
from components.rating.choosing import affordable, rate_informative, requests
from components.rating.settings import RATE, read_policy
from components.runs.summaries import RatingsSummary
from ray_jobs.runtime.data import ROWS_PER_BLOCK, from_rows, map_dataset, stream
from ray_jobs.runtime.llm import check_llms, llm_services
from ray_jobs.runtime.stage import Run, Stage, Work

RATINGS_FILE, POLICY_FILE = "ratings.parquet", "policy.txt"
RATED, REFUSED = "rated", "refused"


def rate_comments(run: Run, work: Work) -> RatingsSummary:
    asking, rows, budget = questions(run), comments_to_rate(run), _budget(run)
    with llm_services(run, {RATE: asking.endpoint}) as services:
        rate = partial(_rate, run, services)
        if budget < len(rows) and run.config.rating.choice == "informative":
            keys = asking.keys([row["text"] for row in rows])
            known = ray.get(services.ledger.recall.remote(keys))
            paid_for = [row for row, key in zip(rows, keys, strict=True) if key in known]
            asked = rate_informative(rows, budget, rate, run.wordlists, paid_for)
        else:
            asked = [row | {"is_random": True} for row in rate(rows[:budget])]
        calls = ray.get(services.ledger.close.remote())
    outcomes = Counter(row.pop("fault") or RATED for row in asked)
    rated = sorted((row for row in asked if "rating" in row), key=lambda row: row["id"][::-1])
    if not rated:
        raise UserError(f"The LLM rated no comment. {explain_drops(outcomes)}")
    if unanswered := _unanswered(outcomes):
        run.terminal.say(f"  rows unanswered: {unanswered}; the same command asks for them again")
    pq.write_table(pa.Table.from_pylist(rated), work.draft / RATINGS_FILE)
    (work.draft / POLICY_FILE).write_text(f"{asking.policy}\n", encoding="utf-8")
    return {
        "model": asking.endpoint.model,
        "policy": asking.policy,
        "comments": len(rows),
        "outcomes": outcomes,
        "chosen": sum(not row["is_random"] for row in rated),
        "calls": [call for call in calls if call["role"] == RATE],
        "content": fingerprint(rated),
    }


def _rate(run: Run, services: LLMServices, rows: Sequence[Row]) -> list[Row]:
    answers = ask(RatingActor, [row["text"] for row in rows], run, services, "rating")
    return [
        row | json.loads(answer["answer"] or "{}") | {"fault": answer["fault"]}
        for row, answer in zip(rows, answers, strict=True)
    ]


def ask(
    actor: type[RatingActor], texts: list[str], run: Run, services: LLMServices, activity: str
) -> list[Row]:
    if not texts:
        return []
    asking, size = questions(run), run.config.rating.batch_size
    blocks = 2 + 2 * asking.endpoint.concurrency * size // ROWS_PER_BLOCK
    placement = replace(run.placement, blocks_at_once=blocks)
    dataset = from_rows([{"text": text} for text in texts], placement)
    dataset = map_dataset(
        dataset, actor, placement, services=services, questions=asking, batch_size=size
    )
    return [row for part in stream(dataset, run, activity, len(texts)) for row in part.to_pylist()]


def questions(run: Run) -> Questions:
    config = run.config
    assert config.rater, "only a run with an LLM to rate has this stage"
    return Questions(config.rater, PromptTemplates(config.llm.prompts), read_policy(config.policy))


def comments_to_rate(run: Run) -> list[Row]:
    """Their contacts are masked already. What people labelled needs no rating."""
    if not run.config.rater:
        return []
    sources, tables = run.config.data.unlabelled, run.data.tables
    labelled = {row["id"] for row in tables["labelled"]}
    return [
        r for r in tables["unlabelled"] if sources[r["source"]].rate and r["id"] not in labelled
    ]


def rating_stages(run: Run) -> list[Stage]:
    return [RATINGS] if comments_to_rate(run) else []


def rated_rows(run: Run) -> list[Row]:
    """The LLM's and `data.rated`. Where both rate a text, the community's own policy counts."""
    file = run.folder.path / RATINGS.name / RATINGS_FILE
    own = pq.read_table(file).to_pylist() if rating_stages(run) else []
    ids = {row["id"] for row in own}
    rows = own + [row for row in run.data.tables["rated"] if row["id"] not in ids]
    return sorted(rows, key=lambda row: row["id"][::-1])


def _budget(run: Run) -> int:
    settings, rows = run.config.rating, comments_to_rate(run)
    cap = run.config.llm.max_cost
    return affordable(rows[: settings.rows], questions(run), settings.batch_size, cap)


def _unanswered(outcomes: dict[str, int]) -> int:
    return sum(count for outcome, count in outcomes.items() if outcome not in (RATED, REFUSED))


def _inputs(run: Run) -> object:
    rows, budget = comments_to_rate(run), _budget(run)
    choice = run.config.rating.choice if budget < len(rows) else None
    return [questions(run).version, fingerprint(rows), budget, choice]


def _check(run: Run) -> None:
    check_llms(run, {RATE: questions(run).endpoint})
    if (budget := _budget(run)) < min(2 * FEWEST_OF_A_LABEL, len(comments_to_rate(run))):
        raise UserError(
            f"llm.max_cost and rating.rows leave room for {budget} ratings, too few to learn "
            "from. Raise them; --dry-run estimates the cost."
        )


def _llm_calls(run: Run) -> LLMCalls:
    asking, rows = questions(run), comments_to_rate(run)[: _budget(run) or None]
    asked = requests(rows, asking, run.config.rating.batch_size)
    return LLMCalls({RATE: asking.endpoint}, ((request, 1) for request in asked))


RATINGS: Stage[RatingsSummary] = Stage(
    "data/ratings",
    _inputs,
    rate_comments,
    check=_check,
    llm_calls=_llm_calls,
    has_unanswered=lambda run: bool(_unanswered(RATINGS.summary(run)["outcomes"])),
)
