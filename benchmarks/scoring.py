"""`unbarb score` and `unbarb serve` against Detoxify's multilingual architecture, in one run.

python benchmarks/scoring.py RUN DATA [MINUTES_OF_OVERLOAD]
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter

import numpy as np
import pandas as pd
import torch
from http_load import closed_loop, memory, open_loop, running_server
from sklearn.metrics import roc_auc_score
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import unbarb

BASELINE = "FacebookAI/xlm-roberta-base"
ONE_IN, ROUNDS = 60, 3


@torch.inference_mode()
def baseline_rate(texts: list[str]) -> float:
    """As `Detoxify.predict` does, in fp32 and cut at 512 tokens, at its best batch setting."""
    tokenizer = AutoTokenizer.from_pretrained(BASELINE)
    model = AutoModelForSequenceClassification.from_pretrained(BASELINE, num_labels=16)

    def rate(batches: list[list[str]]) -> float:
        started = time.perf_counter()
        for batch in batches:
            model(**tokenizer(batch, return_tensors="pt", truncation=True, padding=True))
        return sum(map(len, batches)) / (time.perf_counter() - started)

    rate([texts[:2]])  # A warm-up.
    # Evenly spread over the lengths, so that the sample costs what the whole would.
    sample = sorted(texts, key=lambda text: len(tokenizer.tokenize(text)))[ONE_IN // 2 :: ONE_IN]
    rates = {
        size: rate([sample[start : start + size] for start in range(0, len(sample), size)])
        for size in (1, 4, 8)
    }
    print(
        "The baseline, sorted by length, by batch size:", {k: round(v, 1) for k, v in rates.items()}
    )
    return max(rates.values())


def command_rate(run: str, texts: list[str]) -> tuple[float, list[float]]:
    """Of the whole command, its start included."""
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
        pd.DataFrame({"text": texts}).to_json(file.name, orient="records", lines=True)
        started = time.perf_counter()
        lines = subprocess.check_output(
            [sys.executable, "-m", "unbarb", "score", file.name, "--model", run],
            stderr=subprocess.DEVNULL,
        ).splitlines()
        rate = len(texts) / (time.perf_counter() - started)
    return rate, [json.loads(line)["toxicity"] for line in lines]


def print_fidelity(run: str, rows: pd.DataFrame) -> None:
    rows["exact"] = [r["toxicity"] for r in unbarb.load(run, exact=True).score(rows.text)]
    for lang, own in rows.groupby("lang"):
        fast, exact = (100 * roc_auc_score(own.label, own[name]) for name in ("fast", "exact"))
        print(f"AUC in {lang}: {fast:.2f}, and {exact:.2f} in fp32.")
    gaps = (rows.fast - rows.exact).abs()
    print(f"From fp32, scores differ by {gaps.mean():.4f} on average, {gaps.max():.3f} at most.")
    model, sample = unbarb.load(run), rows[::ONE_IN]
    alone = [model.score([text])[0]["toxicity"] for text in sample.text]
    print(f"With the batch, they move by at most {np.abs(sample.fast - alone).max():.4f}.")


def main(run: str, data: str, minutes_of_overload: str = "0") -> None:
    files = (f"{data}/detect/{lang}_jigsaw.parquet" for lang in ("tr", "ru", "it"))
    rows = pd.concat(map(pd.read_parquet, files)).sample(frac=1, random_state=0)
    texts = list(rows.text)
    rounds = []
    # In turns, since a shared machine's speed drifts.
    for _ in range(ROUNDS):
        baseline = baseline_rate(texts)
        rate, rows["fast"] = command_rate(run, texts)
        rounds.append((rate, rate / baseline))
        print(f"unbarb score: {rate:.0f} a second, {rate / baseline:.1f} times the best of those.")
    rate, ratio = np.median(rounds, axis=0)
    print(f"The medians, on {len(texts)} comments: {rate:.0f} a second and {ratio:.1f} times.")
    with running_server(run) as server:
        served, slowest = closed_loop(server, texts, clients=32)
        print(
            f"Over HTTP: {served:.0f} a second, {served / rate:.0%} of that; p99 {slowest:.0f} ms."
        )
        for minute in range(1, int(minutes_of_overload) + 1):
            outcomes, waits = zip(*open_loop(server, texts, 2 * served, 60), strict=True)
            counts, size = dict(Counter(outcomes)), memory(server)
            print(f"Minute {minute}: {counts}, slowest {max(waits):.0f} ms, {size:.2f} GiB.")
    print_fidelity(run, rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
