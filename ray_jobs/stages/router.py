"""For each language, choose on development pairs how the cascade starts."""

from statistics import fmean

from actors.rewriting import RouteActor
from components.core.rows import group_by
from components.metrics.rewriting import best_system, chrf, with_references
from components.rewriting import rewriter as loading
from components.rewriting.drafts import DEFAULT, ROUTES
from components.runs.summaries import RouterSummary, RouteScores
from ray_jobs.runtime.data import map_rows
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.editor import EDITOR
from ray_jobs.stages.rewriter import REWRITER


def choose_routes(run: Run, _: Work) -> RouterSummary:
    """By chrF alone: the checks see to politeness, and the judge must have no say."""
    rows = with_references(run.data.tables["development_pairs"])
    tried = map_rows(RouteActor, rows, run, "trying routes", folder=run.folder.location)
    routes, languages = {}, dict[str, RouteScores]()
    for (lang,), own in group_by(tried, "lang").items():
        scores = {
            name: [chrf(row[name], row["references"]) for row in own]
            for name in ROUTES
            if own[0][name] is not None
        }
        best = best_system(scores, DEFAULT)
        routes[lang] = ROUTES[best].model_dump()
        means = {name: fmean(values) for name, values in scores.items()}
        languages[lang] = {"rows": len(own), "best": best, "chrf": means}
    return {"routes": routes, "languages": languages}


ROUTER = Stage(
    loading.ROUTER,
    lambda run: run.data.digests["development_pairs"],
    choose_routes,
    lambda run: [REWRITER, EDITOR],
)
