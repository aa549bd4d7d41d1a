"""Fine-tuning a generator on (toxic, neutral) pairs, in full or with LoRA."""

from pathlib import Path

import torch
from torch import Tensor

from components.rewriting.packing import for_decoder, for_encoder_decoder
from components.rewriting.settings import RewriterSettings
from components.rewriting.wording import Wording
from components.training.large_models import compile_layers, recompute_layers, with_lora
from components.training.objective import Batch, Objective
from components.training.precision import computing_in, dtype_of

ANSWER = "answer"
# Gemma 3 comes with these, and text never passes through them.
FOR_IMAGES = ("vision_tower", "multi_modal_projector")


class Rewriting(Objective):
    """Reads any number of streams. A row has the toxic `text`, its `neutral` twin and `lang`."""

    def __init__(self, settings: RewriterSettings) -> None:
        super().__init__()
        self.settings = settings
        self.wording = Wording(settings)
        rank = settings.lora_rank
        model = self.wording.load_model(dtype_of(settings.precision) if rank else torch.float32)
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
            return sum(len(self.wording.answer(row["neutral"])) for row in batch[term])

        return tokens(part) / tokens(whole) if len(part[term]) < len(whole[term]) else 1

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        inputs = self.encode(self.regrouped(batch)[ANSWER])
        with computing_in(self.settings.precision, self.model.device):
            return {ANSWER: self.model(**inputs, use_cache=False).loss}

    def encode(self, rows: list[dict[str, str]]) -> dict[str, Tensor]:
        wording, pad = self.wording, self.wording.tokenizer.pad_token_id
        examples = [
            (wording.question(r["text"], r["lang"]), wording.answer(r["neutral"])) for r in rows
        ]
        if wording.is_decoder:
            inputs = for_decoder(examples, pad, self.settings.packing)
        else:
            inputs = for_encoder_decoder(examples, pad)
        return {name: tensor.to(self.model.device) for name, tensor in inputs.items()}

    def export(self, folder: Path) -> None:
        # Merged, the model needs neither peft nor the hub.
        model = self.model.merge_and_unload() if self.settings.lora_rank else self.model
        model.save_pretrained(folder)
        self.wording.tokenizer.save_pretrained(folder)
