"""Run one of `compare.rewriters`. `submit` runs them too."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from actors.llm import ChatActor
from actors.rewriting import GeneratorActor
from components.core.rows import Row, group_by
from components.llm.prompting import LLMCalls, PromptRequest, PromptTemplates
from components.llm.settings import Endpoint, Role, resolve_roles
from components.metrics.rewriting import with_references
from components.rewriting.generator import PromptFormat
from components.rewriting.prompted import RewritingPrompts
from components.rewriting.settings import RewriterArm, RewriterSettings
from components.runs.references import model_version
from components.runs.summaries import GeneratorSummary, Summary
from components.storage.filesystem import write_json
from ray_jobs.runtime.data import map_rows
from ray_jobs.runtime.llm import check_llms, llm_placement, llm_services
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.detector import DETECTOR
from ray_jobs.stages.evaluation.rewriter import by_deleting, by_the_cascade
from ray_jobs.stages.rewriter import generator_stage
from ray_jobs.stages.router import ROUTER

ROLES = ("development_pairs", "test_pairs")
WRITTEN_FILE = "outputs.json"


@dataclass(frozen=True)
class System:
    name: str
    arm: RewriterArm
    run: Run

    def outputs(self, rows: list[Row]) -> list[str]:
        """For rows with `toxic` and `lang`. Where it has no answer, the output is the input."""
        methods: dict[str, Callable[[list[Row]], Sequence[str | None]]] = {
            "copy": lambda rows: [None] * len(rows),
            "delete": lambda rows: by_deleting(rows, self.run),
            "cascade": lambda rows: [row["output"] for row in by_the_cascade(rows, self.run)],
            "ready": lambda rows: self._generated(rows, self._settings),
            "tuned": self._by_tuned_models,
            "prompting": lambda rows: self._asked([*map(self._prompts().structured, rows)]),
            "back_translation": self._through_english,
        }
        outputs = methods[self.arm.method](rows)
        return [row["toxic"] if o is None else o for row, o in zip(rows, outputs, strict=True)]

    def needs(self) -> list[Stage]:
        if self.arm.method == "cascade":
            return [DETECTOR, ROUTER]
        return list(self._tuned().values())

    def inputs(self) -> Any:
        digests, prompts = self.run.data.digests, PromptTemplates(self.run.config.llm.prompts)
        endpoints = {
            role: endpoint.fingerprint_fields() for role, endpoint in self._endpoints().items()
        }
        return [
            self.arm.method,
            [self._settings, model_version(self._settings.model)] if self.arm.is_ready else None,
            [digests["lexicon"], self.run.wordlists] if self.arm.method == "delete" else None,
            [endpoints, prompts.texts, digests["pairs"]] if endpoints else None,
        ]

    def check(self) -> None:
        check_llms(self.run, self._endpoints())
        if self.arm.is_ready:
            PromptFormat(self._settings).load_model("auto")

    def llm_calls(self, rows: list[Row]) -> LLMCalls:
        asked = self._prompts().likely(rows, self.arm.method)
        return LLMCalls(self._endpoints(), ((request, 1) for request in asked))

    @property
    def _settings(self) -> RewriterSettings:
        return self.arm.settings(self.run.config.rewriter)

    def _tuned(self) -> dict[str | None, Stage]:
        """By language, or under None if one model serves them all."""
        languages = self._settings.languages if self.arm.per_language else [None]
        return {lang: _tuning(self.name, lang) for lang in languages if self.arm.method == "tuned"}

    def _by_tuned_models(self, rows: list[Row]) -> list[str | None]:
        outputs: dict[int, str | None] = {}
        for lang, stage in self._tuned().items():
            places = [place for place, row in enumerate(rows) if lang in (None, row["lang"])]
            settings = self._settings.model_copy(
                update={"model": f"{self.run.folder.location}/{stage.name}"}
            )
            written = self._generated([rows[place] for place in places], settings)
            outputs.update(zip(places, written, strict=True))
        return [outputs.get(place) for place in range(len(rows))]

    def _generated(self, rows: list[Row], settings: RewriterSettings) -> list[str | None]:
        written = map_rows(GeneratorActor, rows, self.run, "rewriting", settings=settings)
        return [row["output"] or None for row in written]

    def _through_english(self, rows: list[Row]) -> list[str | None]:
        prompts = self._prompts()
        english = self._asked([prompts.into_english(row) for row in rows])
        asked = [
            {"toxic": (row["toxic"] if row["lang"] == "en" else text) or "", "lang": "en"}
            for row, text in zip(rows, english, strict=True)
        ]
        polite = [
            text if question["toxic"] else None
            for question, text in zip(asked, self._generated(asked, self._settings), strict=True)
        ]
        both = list(zip(rows, polite, strict=True))
        back = self._asked([prompts.out_of_english(text, row["lang"]) for row, text in both])
        return [
            own if row["lang"] == "en" else text
            for (row, own), text in zip(both, back, strict=True)
        ]

    def _asked(self, requests: Sequence[PromptRequest | None]) -> list[str | None]:
        rows = [
            {
                "role": request.role,
                "messages": json.dumps(request.messages),
                "subject": request.subject,
            }
            for request in requests
            if request
        ]
        endpoints = self._endpoints()
        placement = llm_placement(self.run, endpoints)
        with llm_services(self.run, endpoints) as services:
            replies = map_rows(
                ChatActor, rows, replace(self.run, placement=placement), "asking", services=services
            )
        if faults := [reply["fault"] for reply in replies if reply["fault"]]:
            self.run.terminal.say(f"  {len(faults)} replies were unusable, such as: {faults[0]}")
        texts = (None if reply["fault"] else reply["text"] for reply in replies)
        return [next(texts) if request else None for request in requests]

    def _prompts(self) -> RewritingPrompts:
        return RewritingPrompts(
            PromptTemplates(self.run.config.llm.prompts), self.run.data.tables["pairs"]
        )

    def _endpoints(self) -> dict[Role, Endpoint]:
        return resolve_roles(self.run.config.llm, self.arm.roles)


def systems_of(run: Run) -> dict[str, System]:
    return {name: System(name, arm, run) for name, arm in run.config.compare.rewriters.items()}


@cache
def _tuning(name: str, lang: str | None) -> Stage[GeneratorSummary]:
    def settings(run: Run) -> RewriterSettings:
        own = run.config.compare.rewriters[name].settings(run.config.rewriter)
        return own.model_copy(update={"languages": [lang]} if lang else {})

    return generator_stage(f"rewriters/{name}/models/{lang or 'all'}", settings)


@cache
def outputs_stage(name: str) -> Stage[Summary]:
    def write(run: Run, work: Work) -> Summary:
        write_json(work.draft / WRITTEN_FILE, systems_of(run)[name].outputs(compared_pairs(run)))
        return {}

    return Stage(
        f"rewriters/{name}/outputs",
        lambda run: [systems_of(run)[name].inputs(), compared_pairs(run)],
        write,
        lambda run: systems_of(run)[name].needs(),
        lambda run: systems_of(run)[name].check(),
        llm_calls=lambda run: systems_of(run)[name].llm_calls(compared_pairs(run)),
    )


def compared_pairs(run: Run) -> list[Row]:
    settings = run.config.compare
    return [
        row | {"role": role}
        for role in ROLES
        for rows in group_by(with_references(run.data.tables[role]), "source", "lang").values()
        for row in rows[: settings.rows_per_set]
        if row["source"] in settings.pair_sets or not settings.pair_sets
    ]
