"""Our UD-KD step beside Algorithm 1 as written, on the same batches: the loss, time and memory.

python benchmarks/udkd_step.py LABELLED UNLABELLED [--model TEACHER | --llama-7b TOKENIZER]

LABELLED and UNLABELLED are files of real comments. TEACHER is a classifier's folder; by default
it is the small encoder with a new head. --llama-7b builds LLaMA-2-7B's shape with random weights,
for LoRA in bf16 on a GPU, with the tokenizer in the folder TOKENIZER; --layers makes it shallower.
"""

import argparse
import tempfile
import time
from itertools import islice

import torch
from algorithm_1 import Algorithm1
from transformers import AutoTokenizer, LlamaConfig, LlamaForSequenceClassification

from components.core.settings import SMALL_ENCODER
from components.detection.classifier import new_classifier
from components.distillation.examples import identity_probes
from components.distillation.settings import DetectorSettings
from components.distillation.udkd import UDKD, UDKDInputs
from components.files.read import read_rows
from components.models.pretrained import best_device
from components.text.wordlist import read_wordlists
from components.training.optimisation import BATCHES_PER_POOL, Optimisation, training_batches

PAPER = {"logits": 1, "retention": 0}
LARGE = {"lora_rank": 16, "precision": "bf16", "activation_checkpointing": True}


def batches(labelled: str, unlabelled: str, steps: int, size: int) -> list[dict]:
    """From the shortest to the longest of one pool, so that a few steps stand for all lengths."""

    def stream(file: str) -> list[list[dict]]:
        rows = list(read_rows(file))
        rows = rows[:: max(1, len(rows) // (size * BATCHES_PER_POOL))]
        pool = islice(training_batches(lambda: rows, size, 0), BATCHES_PER_POOL)
        ordered = sorted(pool, key=lambda rows: sum(len(row["text"]) for row in rows))
        return [ordered[int((step + 0.5) * len(ordered) / steps)] for step in range(steps)]

    pairs = zip(stream(labelled), stream(unlabelled), strict=True)
    return [{"labelled": source, "unlabelled": target} for source, target in pairs]


def save_llama(folder: str, tokenizer_folder: str, layers: int) -> None:
    tokenizer = AutoTokenizer.from_pretrained(tokenizer_folder)
    config = LlamaConfig(
        vocab_size=len(tokenizer), num_hidden_layers=layers, id2label={0: "toxicity"}
    )
    with best_device():
        LlamaForSequenceClassification._from_config(config, dtype=torch.bfloat16).save_pretrained(
            folder
        )
    tokenizer.save_pretrained(folder)


def measure(objective, settings: DetectorSettings, work: list[dict]) -> tuple[list[dict], float]:
    optimisation = Optimisation(objective, settings)
    optimisation.step(objective, work[0])  # A warm-up.
    if torch.cuda.is_available():
        torch.cuda.reset_peak_memory_stats()
    started = time.perf_counter()
    for batch in work:
        optimisation.step(objective, batch)
    seconds = (time.perf_counter() - started) / len(work)
    peak = (
        f", peak {torch.cuda.max_memory_allocated() / 1e9:.1f} GB"
        if torch.cuda.is_available()
        else ""
    )
    print(f"{type(objective).__name__}: {seconds:.2f} s a step{peak}")
    return optimisation.history, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled")
    parser.add_argument("unlabelled")
    parser.add_argument("--model", default=SMALL_ENCODER)
    parser.add_argument("--llama-7b", metavar="TOKENIZER")
    parser.add_argument("--layers", type=int, default=32)
    parser.add_argument("--steps", type=int, default=8)
    parser.add_argument("--batch", type=int, default=16)
    options = parser.parse_args()
    work = batches(options.labelled, options.unlabelled, options.steps, options.batch)
    settings = DetectorSettings(loss=PAPER, warmup=0, **(LARGE if options.llama_7b else {}))
    with tempfile.TemporaryDirectory() as model:
        if options.llama_7b:
            save_llama(model, options.llama_7b, options.layers)
        else:
            new_classifier(options.model, ["toxicity"], 128).save(model)
        inputs = UDKDInputs(model, model, ["toxicity"], identity_probes([read_wordlists({})["en"]]))
        torch.manual_seed(0)
        ours = UDKD(settings, inputs).to(best_device())
        ours.prepare()
        our_losses, our_seconds = measure(ours, settings, work)
        subspace = ours.subspace
        del ours
        torch.manual_seed(0)
        literal = Algorithm1(model, settings, subspace).to(best_device())
        losses, seconds = measure(literal, settings, work)
    print(f"Ours is {seconds / our_seconds:.2f} times as fast.")
    for term in losses[0]:
        pairs = [(a[term], b[term]) for a, b in zip(losses, our_losses, strict=True)]
        gap, largest = max(abs(a - b) for a, b in pairs), max(a for a, _ in pairs)
        print(f"{term}: differs by at most {gap:.1e}, and is at most {largest:.1e}")


if __name__ == "__main__":
    main()
