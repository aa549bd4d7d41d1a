"""Translate-train: an LLM translates the labelled rows, and each keeps its labels."""

from collections import Counter
from functools import cache

import pyarrow as pa
import pyarrow.parquet as pq

from components.config import Config
from components.core.errors import UserError
from components.core.rows import Row
from components.corpus.pairs import as_table, new_row
from components.corpus.selection import explain_drops
from components.llm.prompting import LLMCalls, PromptTemplates
from components.llm.settings import Endpoint, Role, resolve_roles
from components.runs.summaries import TranslatedSummary
from ray_jobs.runtime.data import from_table, stream
from ray_jobs.runtime.llm import check_llms, llm_services, prompt_builder, write_through
from ray_jobs.runtime.stage import Run, Stage, Work

ROWS_FILE = "rows.parquet"


def translation_stages(run: Run) -> list[Stage]:
    return [_translation_into(lang) for lang in dict.fromkeys(run.config.detector.translate_into)]


def translated_rows(run: Run) -> list[Row]:
    files = (run.folder.path / stage.name / ROWS_FILE for stage in translation_stages(run))
    return [row for file in files for row in pq.read_table(file).to_pylist()]


@cache
def _translation_into(lang: str) -> Stage[TranslatedSummary]:
    def translate(run: Run, work: Work) -> TranslatedSummary:
        rows = run.data.tables["labelled"]
        asked = [
            new_row(r["id"], lang, r["source"], "labelled", **{_side(r): r["text"]}) for r in rows
        ]
        with llm_services(run, _translators(run.config)) as services:
            dataset = from_table(as_table(asked), run.placement)
            prompts = prompt_builder(run.config, run.wordlists, [])
            dataset = write_through(dataset, "translate_labelled", run, services, prompts)
            tables = stream(dataset, run, "translating", len(rows))
            written = [row for table in tables for row in table.to_pylist()]
        outcomes = Counter(row["dropped"] or "kept" for row in written)
        if not outcomes["kept"]:
            raise UserError(f"No row was translated into '{lang}'. {explain_drops(outcomes)}")
        kept = [
            row | {"text": new[_side(row)], "lang": lang}
            for row, new in zip(rows, written, strict=True)
            if not new["dropped"]
        ]
        pq.write_table(pa.Table.from_pylist(kept), work.draft / ROWS_FILE)
        return {"outcomes": outcomes}

    def inputs(run: Run) -> object:
        endpoints = {
            role: endpoint.fingerprint_fields()
            for role, endpoint in _translators(run.config).items()
        }
        prompt = PromptTemplates(run.config.llm.prompts).texts["translate"]
        return [run.data.digests["labelled"], endpoints, prompt]

    def llm_calls(run: Run) -> LLMCalls:
        prompts, rows = prompt_builder(run.config, run.wordlists, []), run.data.tables["labelled"]
        asked = (prompts.translate_labelled(r["text"], lang, bool(r["label"])) for r in rows)
        return LLMCalls(_translators(run.config), ((request, 1) for request in asked))

    return Stage(
        f"data/translated/{lang}",
        inputs,
        translate,
        check=lambda run: check_llms(run, _translators(run.config)),
        llm_calls=llm_calls,
    )


def _translators(config: Config) -> dict[Role, Endpoint]:
    return resolve_roles(config.llm, ["translate", "translate_toxic"])


def _side(row: Row) -> str:
    return "toxic" if row["label"] else "neutral"
