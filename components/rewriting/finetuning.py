"""Fine-tuning a generator on (toxic, neutral) pairs, in full or with LoRA."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from components.models.pretrained import autocast, dtype_of
from components.rewriting.generator import PromptFormat
from components.rewriting.settings import RewriterSettings
from components.training.large_models import compile_layers, recompute_layers, with_lora
from components.training.objective import Batch, Objective

ANSWER = "answer"
# Gemma 3 comes with these, and text never passes through them.
FOR_IMAGES = ("vision_tower", "multi_modal_projector")

IGNORED = -100
ROW_TOKENS = 512
Tokenised = tuple[list[int], list[int]]
"""A question and its answer."""


class GeneratorObjective(Objective):
    """Reads any number of streams. A row has the toxic `text`, its `neutral` twin and `lang`."""

    def __init__(self, settings: RewriterSettings) -> None:
        super().__init__()
        self.settings = settings
        self.prompt_format = PromptFormat(settings)
        rank = settings.lora_rank
        model = self.prompt_format.load_model(
            dtype_of(settings.precision) if rank else torch.float32
        )
        frozen = {
            name: module
            for name, module in model.named_modules()
            if (settings.freeze_encoder and "encoder" in name.split("."))
            or any(part in name for part in FOR_IMAGES)
        }
        for module in frozen.values():
            module.requires_grad_(False)
        self.model = with_lora(model, rank, list(frozen)) if rank else model
        if settings.activation_checkpointing:
            recompute_layers(model)
        if settings.compile:
            compile_layers(model)

    def regrouped(self, batch: Batch) -> Batch:
        return {ANSWER: [row for stream in batch.values() for row in stream]}

    def share(self, term: str, part: Batch, whole: Batch) -> float:
        def tokens(batch: Batch) -> int:
            return sum(len(self.prompt_format.answer(row["neutral"])) for row in batch[term])

        return tokens(part) / tokens(whole) if len(part[term]) < len(whole[term]) else 1

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        inputs = self.encode(self.regrouped(batch)[ANSWER])
        with autocast(self.settings.precision, self.model.device):
            return {ANSWER: self.model(**inputs, use_cache=False).loss}

    def encode(self, rows: list[dict[str, str]]) -> dict[str, Tensor]:
        prompt_format, pad = self.prompt_format, self.prompt_format.tokenizer.pad_token_id
        examples = [
            (prompt_format.question(r["text"], r["lang"]), prompt_format.answer(r["neutral"]))
            for r in rows
        ]
        if prompt_format.is_decoder:
            inputs = for_decoder(examples, pad, self.settings.packing)
        else:
            inputs = for_encoder_decoder(examples, pad)
        return {name: tensor.to(self.model.device) for name, tensor in inputs.items()}

    def export(self, folder: Path) -> None:
        # Merged, the model needs neither peft nor the hub.
        model = self.model.merge_and_unload() if self.settings.lora_rank else self.model
        model.save_pretrained(folder)
        self.prompt_format.tokenizer.save_pretrained(folder)


def for_encoder_decoder(examples: Sequence[Tokenised], pad: int) -> dict[str, Tensor]:
    questions, answers = zip(*examples, strict=True)
    return {
        "input_ids": _padded(questions, pad),
        "attention_mask": _padded([[1] * len(question) for question in questions], 0),
        "labels": _padded(answers, IGNORED),
    }


def for_decoder(examples: Sequence[Tokenised], pad: int, packing: bool) -> dict[str, Tensor]:
    """With no attention mask, transformers lets no token look past a position that restarts."""
    rows = _packed(examples) if packing else [[example] for example in examples]
    return {
        "input_ids": _padded([[t for q, a in row for t in q + a] for row in rows], pad),
        "position_ids": _padded(
            [[n for q, a in row for n in range(len(q + a))] for row in rows], 0
        ),
        "labels": _padded(
            [[t for q, a in row for t in [IGNORED] * len(q) + a] for row in rows], IGNORED
        ),
    }


def _packed(examples: Sequence[Tokenised]) -> list[list[Tokenised]]:
    """The longest first, each into the emptiest row, so that the rows end nearly together."""
    ordered = sorted(((len(q + a), (q, a)) for q, a in examples), reverse=True)
    count = min(len(examples), -(-sum(size for size, _ in ordered) // ROW_TOKENS))
    rows: list[list[Tokenised]] = [[] for _ in range(count)]
    sizes = [0] * count
    for size, example in ordered:
        emptiest = sizes.index(min(sizes))
        rows[emptiest].append(example)
        sizes[emptiest] += size
    return rows


def _padded(rows: Sequence[Sequence[int]], value: int) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], True, value)
