"""Calls a second of the generating stage, with 200 ms replies and 64 calls allowed at once.

python benchmarks/llm_throughput.py [--calls N] [--distilabel PYTHON]

PYTHON is an interpreter that has `distilabel[openai]`, `beautifulsoup4` and `requests`.
"""

# ruff: noqa: E402
import argparse
import asyncio
import subprocess
import tempfile
from pathlib import Path

import aiohttp
import llm_server
from comments import comments

from components.config import load_config
from components.corpus.pairs import as_table, factory_inputs
from components.runs.folder import RunFolder
from components.runs.summaries import Summary
from ray_jobs.runtime.launcher import configure_ray

# Before the stages import Ray.
configure_ray(on_cluster=False)

from ray_jobs.pipeline import run_stages
from ray_jobs.runtime.data import from_table
from ray_jobs.runtime.llm import endpoints_of, llm_services, prompt_builder, write_through
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.data.sources import SOURCES

DELAY, AT_ONCE = 0.2, 64


def toxify_only(run: Run, _: Work) -> Summary:
    """The factory's own writing step, with its ledger, journal and cap, and no classifiers."""
    inputs = factory_inputs(run.data.tables["unlabelled"], [], run.config.corpus)
    rows = from_table(as_table(list(inputs)), run.placement)
    with llm_services(run, endpoints_of(run.config)) as services:
        prompts = prompt_builder(run.config, run.wordlists, [])
        written = write_through(rows, "pair", run, services, prompts).take_all()
    assert all(row["toxic"] for row in written)
    return {}


def unbarb(url: str, texts: Path) -> None:
    llm = f"{{base_url: '{url}', model: m, concurrency: {AT_ONCE}, max_cost: 99}}"
    overrides = [f"data.unlabelled.sample={{path: {texts}, lang: en}}", f"llm={llm}"]
    config = load_config("quickstart", [*overrides, "llm.price={input: 0.3, output: 1.2}"])
    stage = Stage("benchmark", lambda _: None, toxify_only)
    run_stages([SOURCES, stage], config, RunFolder(texts.parent / "run"))


async def bare_client(url: str, texts: Path) -> None:
    """The most that this server and machine allow: no journal, no cap, one process."""
    waiting = texts.read_text().splitlines()

    async def work(session: aiohttp.ClientSession) -> None:
        while waiting:
            body = {"messages": [{"role": "user", "content": waiting.pop()}]}
            async with session.post(f"{url}/chat/completions", json=body) as answer:
                await answer.json()

    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(work(session) for _ in range(AT_ONCE)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=10_000)
    parser.add_argument("--distilabel", metavar="PYTHON")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, llm_server.running(DELAY) as url:
        texts = Path(folder, "comments.txt")
        texts.write_text("\n".join(comments(options.calls)))
        clients = {
            "bare aiohttp": lambda: asyncio.run(bare_client(url, texts)),
            "unbarb": lambda: unbarb(url, texts),
        }
        if options.distilabel:
            script = Path(__file__).with_name("with_distilabel.py")
            command = [options.distilabel, script, url, texts, str(AT_ONCE)]
            clients["distilabel"] = lambda: subprocess.run(command, check=True, capture_output=True)
        for name, client in clients.items():
            client()
            calls, rate = llm_server.measured(url).values()
            share = rate * DELAY / AT_ONCE
            print(f"{name}: {calls} calls, {rate:.0f} a second, {share:.1%} of the limit")


if __name__ == "__main__":
    main()
