"""Calling LLMs from a stage: the ledger, the engines of local models, and the actors that write."""

import asyncio
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

import ray
from pydantic import SecretStr
from ray.data import Dataset

from actors.ledger import LedgerActor
from actors.llm import EngineActor, LLMServices, Step, WritingActor
from components.config import Config
from components.core.errors import UserError
from components.core.rows import Row
from components.core.settings import fingerprint
from components.corpus.filters import Rules
from components.corpus.prompts import PromptBuilder, few_shot_examples
from components.llm.chat_api import ChatApi
from components.llm.journal import JOURNAL_FILE
from components.llm.prompting import PromptTemplates
from components.llm.settings import Endpoint, Role, require_cap, resolve_roles
from components.models.pretrained import load_tokenizer
from components.text.wordlist import WordList
from ray_jobs.runtime.data import ROWS_PER_BLOCK, map_dataset
from ray_jobs.runtime.placement import Placement, on_this_node, require_room
from ray_jobs.runtime.stage import Run

# Callers wait inside these actors, and must not crowd out the calls that would release them.
WAITING_CALLS = 1_000_000
SECONDS_TO_SAVE = 20


@contextmanager
def llm_services(run: Run, endpoints: Mapping[Role, Endpoint]) -> Iterator[LLMServices]:

    if not endpoints:
        yield LLMServices(run.config.llm, endpoints, None, {}, {})
        return
    durable = {"max_restarts": -1, "max_task_retries": -1, "max_concurrency": WAITING_CALLS}
    journal = run.folder.path / JOURNAL_FILE
    keeper = ray.remote(enable_task_events=False, **durable, **on_this_node())(LedgerActor)
    ledger = keeper.remote(journal, run.config.llm, endpoints, run.folder.location)
    pools: dict[str, list[Any]] = {}
    try:
        for endpoint in _local(endpoints).values():
            if (model := _identity(endpoint)) not in pools:
                gpus = run.placement.gpus * _gpus_wanted(endpoint)
                require_room(replace(run.placement, gpus=gpus), run.terminal)
                actor = ray.remote(num_cpus=run.placement.cpus, num_gpus=gpus, **durable)(
                    EngineActor
                )
                count = run.placement.workers
                pools[model] = [actor.remote(endpoint, run.placement.threads) for _ in range(count)]
        ray.get([engine.ready.remote() for pool in pools.values() for engine in pool])
        engines = {role: pools[_identity(endpoint)] for role, endpoint in _local(endpoints).items()}
        keys = {
            e.api_key_env: SecretStr(k)
            for e in endpoints.values()
            if (k := os.getenv(e.api_key_env))
        }
        yield LLMServices(run.config.llm, endpoints, ledger, engines, keys)
    finally:
        ray.wait([ledger.save.remote()], timeout=SECONDS_TO_SAVE)
        for handle in (ledger, *(engine for pool in pools.values() for engine in pool)):
            ray.kill(handle)


def check_llms(run: Run, endpoints: Mapping[Role, Endpoint]) -> None:

    require_cap(run.config.llm, endpoints)
    local = {_identity(endpoint): endpoint for endpoint in _local(endpoints).values()}.values()
    if run.placement.on_cluster:
        return  # Its nodes may have keys, packages and routes that this machine lacks.
    for endpoint in {e.base_url: e for e in endpoints.values() if e.backend == "openai"}.values():
        asyncio.run(ChatApi(endpoint, run.config.llm.timeout_seconds).check())
    for endpoint in local:
        if endpoint.backend == "vllm" and not (find_spec("vllm") and run.placement.gpus):
            raise UserError("The vllm backend needs a GPU, and `pip install '.[vllm]'`.")
        if not load_tokenizer(endpoint.model).chat_template:
            raise UserError(f"'{endpoint.model}' has no chat template. Use an instruct model.")
    run.placement.require_gpus(sum(map(_gpus_wanted, local)))


def llm_placement(run: Run, endpoints: Mapping[Role, Endpoint]) -> Placement:
    """Enough blocks at once that the slowest reply of one does not leave slots idle."""
    calls = max((endpoint.concurrency for endpoint in endpoints.values()), default=0)
    return replace(run.placement, blocks_at_once=2 + 4 * calls // ROWS_PER_BLOCK)


def uses_engines(endpoints: Mapping[Role, Endpoint]) -> bool:
    return bool(_local(endpoints))


def _local(endpoints: Mapping[Role, Endpoint]) -> dict[Role, Endpoint]:
    return {role: e for role, e in endpoints.items() if e.backend != "openai"}


def _identity(endpoint: Endpoint) -> str:
    return fingerprint([endpoint.backend, endpoint.model, endpoint.options])


def _gpus_wanted(endpoint: Endpoint) -> int:
    return int(endpoint.options.get("tensor_parallel_size", 1))


def write_through(
    rows: Dataset, step: Step, run: Run, services: LLMServices, prompts: PromptBuilder
) -> Dataset:
    corpus = run.config.corpus
    return map_dataset(
        rows,
        WritingActor,
        llm_placement(run, services.endpoints),
        step=step,
        services=services,
        prompts=prompts,
        rules=Rules(corpus.screen, prompts.wordlists),
        translation=corpus.translate,
    )


def endpoints_of(config: Config) -> dict[Role, Endpoint]:
    return resolve_roles(config.llm, config.corpus.roles())


def prompt_builder(
    config: Config, wordlists: dict[str, WordList], pairs: list[Row]
) -> PromptBuilder:
    shown = pairs if endpoints_of(config).keys() & {"toxify", "detoxify"} else []
    examples = few_shot_examples(shown, wordlists, config.corpus.few_shot)
    return PromptBuilder(PromptTemplates(config.llm.prompts), wordlists, examples, config.seed)
