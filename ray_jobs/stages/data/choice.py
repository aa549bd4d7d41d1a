"""`sources: auto`: pick and weigh the labelled languages for the targets."""

from collections import Counter
from typing import Any

from components.core.errors import UserError
from components.core.rows import FEWEST_OF_A_LABEL, Row
from components.core.settings import fingerprint
from components.runs.summaries import ChoiceSummary, TargetChoice
from components.transfer.similarity import (
    FEWEST_TEXTS,
    draw_training_rows,
    quotas,
    weigh,
)
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.languages import LANGUAGES, sources_of, texts_of

# A small source is repeated to make up its weight, but not until it is learned by heart.
MOST_REPEATS = 3


def choose(run: Run, _: Work) -> ChoiceSummary:
    found, labelled = LANGUAGES.summary(run), run.data.tables["labelled"]
    targets: dict[str, TargetChoice] = {}
    weights: dict[str, float] = {}
    for target in _targets(run):
        measure = found["ranked_by"][target]
        similarity = {s: found["similarity"][measure][target][s] for s in found["labelled"]}
        own = weigh(similarity, found["labelled"], run.config.languages.most_sources)
        targets[target] = {"measure": measure, "similarity": similarity, "weights": own}
        weights |= {lang: weights.get(lang, 0) + weight for lang, weight in own.items()}
    available = Counter(row["lang"] for row in labelled)
    total = min(sum(available[lang] for lang in weights), _rows_read(run))
    rows = quotas(labelled, weights, total, MOST_REPEATS)
    return {
        "targets": targets,
        "rows": rows,
        "available": dict(available.most_common()),
        "content": fingerprint(sorted(rows.items())),
    }


def choice_stages(run: Run) -> list[Stage]:
    return [CHOICE] if run.config.sources == "auto" else []


def training_rows(run: Run) -> list[Row]:
    """The labelled rows that teachers and students learn from."""
    rows = run.data.tables["labelled"]
    if not choice_stages(run):
        return rows
    return draw_training_rows(rows, CHOICE.summary(run)["rows"], run.config.seed)


def _targets(run: Run) -> list[str]:
    unlabelled = sorted(texts_of(run).keys() - set(run.data.languages("labelled")))
    return run.config.languages.targets or unlabelled


def _rows_read(run: Run) -> int:
    """By the longest training. More would only thin out the small sources."""
    config = run.config
    tuned = [teacher for teacher in (config.teacher, *config.advisers.values()) if teacher.tune]
    return max(model.steps * model.batch_size for model in (*tuned, config.detector))


def _inputs(run: Run) -> Any:
    return [_targets(run), run.config.languages.most_sources, _rows_read(run)]


def _check(run: Run) -> None:
    if not sources_of(run):
        raise UserError(
            f"sources=auto needs a language with {FEWEST_OF_A_LABEL} toxic and {FEWEST_OF_A_LABEL} "
            "harmless rows in data.labelled, which is not one of languages.targets."
        )
    if not _targets(run):
        raise UserError(
            f"sources=auto has no target: no language has {FEWEST_TEXTS} unlabelled rows and no "
            "labels. Name one, as in languages.targets=[tr]."
        )


CHOICE = Stage("data/choice", _inputs, choose, lambda run: [LANGUAGES], _check, uses_ray=False)
