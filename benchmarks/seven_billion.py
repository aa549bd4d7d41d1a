"""The rewriter's training step and the scorer, at 7B shape with random weights, on a GPU.

python benchmarks/seven_billion.py PAIRS COMMENTS TOKENIZER

PAIRS has `toxic` and `neutral`, COMMENTS has `text`, and TOKENIZER is a folder. Shares of the peak
count 4 operations for each weight and real token in training, since LoRA needs no gradient for the
weights themselves, and 2 in scoring. Padding and attention count for nothing.
"""

import argparse
import tempfile
import time
from itertools import islice

import torch
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

from components.detection.classifier import new_classifier
from components.files.read import read_rows
from components.models.pretrained import best_device
from components.rewriting.finetuning import GeneratorObjective
from components.rewriting.settings import RewriterSettings
from components.training.large_models import compile_layers
from components.training.optimisation import Optimisation, training_batches

WARM_UP, STEPS = 3, 8


def timed(work) -> float:
    torch.cuda.synchronize()
    torch.cuda.reset_peak_memory_stats()
    started = time.perf_counter()
    work()
    torch.cuda.synchronize()
    return time.perf_counter() - started


def report(name: str, tokens: int, operations: float, seconds: float, peak: float) -> None:
    print(
        f"{name}: {tokens / seconds:,.0f} tokens a second, "
        f"{tokens * operations / seconds / peak / 1e12:.1%} of the peak, "
        f"{torch.cuda.max_memory_allocated() / 1e9:.1f} GB"
    )


def train(
    name: str, objective: GeneratorObjective, batches: list, weights: int, peak: float
) -> None:
    optimisation, prompt_format = (
        Optimisation(objective, objective.settings),
        objective.prompt_format,
    )

    def steps(batches):
        for rows in batches:
            optimisation.step(objective, {"pairs": rows})

    steps(batches[:WARM_UP])
    rows = [row for rows in batches[WARM_UP:] for row in rows]
    tokens = sum(
        len(prompt_format.question(r["text"], "en") + prompt_format.answer(r["neutral"]))
        for r in rows
    )
    report(name, tokens, 4 * weights, timed(lambda: steps(batches[WARM_UP:])), peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("pairs", "comments", "tokenizer"):
        parser.add_argument(name)
    parser.add_argument("--batch", type=int, default=96)
    parser.add_argument("--peak", type=float, default=989, help="In TFLOP/s; 989 is an H100's.")
    parser.add_argument("--only-compiled", action="store_true", help="It needs least memory.")
    options = parser.parse_args()
    pairs = [row | {"text": row["toxic"]} for row in read_rows(options.pairs, "toxic")]
    batches = list(islice(training_batches(lambda: pairs, options.batch, 0), WARM_UP + STEPS))
    texts = [row["text"] for row in islice(read_rows(options.comments), 1000)]
    with tempfile.TemporaryDirectory() as folder:
        tokenizer = AutoTokenizer.from_pretrained(options.tokenizer)
        tokenizer.chat_template = None
        tokenizer.save_pretrained(folder)
        with best_device():
            model = LlamaForCausalLM._from_config(
                LlamaConfig(vocab_size=len(tokenizer)), dtype=torch.bfloat16
            )
        weights = model.num_parameters(exclude_embeddings=True)
        model.save_pretrained(folder)
        del model

        scorer = new_classifier(folder, ["toxicity"], 512, torch.bfloat16).to(best_device())
        scorer.predict_logits(texts[:100])
        tokens = sum(map(len, tokenizer(texts).input_ids))
        operations = 2 * scorer.model.num_parameters(exclude_embeddings=True)
        report(
            "scoring", tokens, operations, timed(lambda: scorer.predict_logits(texts)), options.peak
        )
        scorer = None

        settings = RewriterSettings(model=folder, precision="bf16", learning_rate=1e-5)
        objective = GeneratorObjective(settings).to(best_device())
        for packing in () if options.only_compiled else (False, True):
            objective.settings = settings.model_copy(update={"packing": packing})
            train("packed" if packing else "padded", objective, batches, weights, options.peak)
        compile_layers(objective.model)
        train("packed and compiled", objective, batches, weights, options.peak)


if __name__ == "__main__":
    main()
