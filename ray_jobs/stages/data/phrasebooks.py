"""The LLM drafts a phrasebook for each language that has none. The user may then edit it."""

import json
from functools import cache

from actors.llm import PhrasebookActor
from components.core.rows import group_by
from components.llm.prompting import LLMCalls
from components.rating.settings import RATE
from components.runs.summaries import PhrasebookSummary
from components.storage.yaml import write_yaml
from components.text.languages import SMALLEST_SHARE, UNDETERMINED
from components.text.phrasebook import Phrasebook, read_phrasebooks
from ray_jobs.runtime.llm import check_llms, llm_services
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.data.ratings import ask, comments_to_rate, questions

PHRASEBOOK_FILE = "phrasebook.yaml"
HEADER = """\
# Model-written, and yours to edit: the next `unbarb run` learns from it as it then is.
# docs/rating.md explains each key.
"""


def phrasebook_stages(run: Run) -> dict[str, Stage]:
    rows, known = comments_to_rate(run), read_phrasebooks(run.config.data.phrasebooks)
    return {
        lang: _phrasebook_of(lang)
        for (lang,), own in group_by(rows, "lang").items()
        if lang not in (*known, UNDETERMINED) and len(own) >= SMALLEST_SHARE * len(rows)
    }


def phrasebooks(run: Run) -> dict[str, Phrasebook]:
    """The bundled ones, the user's, and the drafts that are there."""
    stages = phrasebook_stages(run).items()
    files = {lang: run.folder.path / stage.name / PHRASEBOOK_FILE for lang, stage in stages}
    drafts = {lang: str(file) for lang, file in files.items() if file.exists()}
    return read_phrasebooks(drafts | run.config.data.phrasebooks)


@cache
def _phrasebook_of(lang: str) -> Stage[PhrasebookSummary]:
    name = f"data/phrasebooks/{lang}"

    def draft(run: Run, work: Work) -> PhrasebookSummary:
        with llm_services(run, {RATE: questions(run).endpoint}) as services:
            (reply,) = ask(PhrasebookActor, [lang], run, services, "drafting")
        file = work.draft / PHRASEBOOK_FILE
        if reply["fault"]:
            run.terminal.say("  the LLM gave no usable draft; the same command asks again")
        else:
            write_yaml(file, json.loads(reply["answer"]), HEADER)
            run.terminal.say(f"  you can edit {run.folder.path / name / PHRASEBOOK_FILE}")
        # Those who read the file go by what it holds.
        return {"is_drafted": not reply["fault"], "content": lang}

    return Stage(
        name,
        # No change of settings drafts it anew, since that would lose the user's edits.
        lambda run: lang,
        draft,
        check=lambda run: check_llms(run, {RATE: questions(run).endpoint}),
        llm_calls=lambda run: LLMCalls(
            {RATE: questions(run).endpoint}, [(questions(run).phrasebook(lang), 1)]
        ),
        has_unanswered=lambda run: not (run.folder.path / name / PHRASEBOOK_FILE).exists(),
    )
