"""LoRA fine-tuning of a sequence-to-sequence model on (toxic, neutral) pairs."""

from pathlib import Path

from peft import LoraConfig, get_peft_model
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM

from components.pretrained import load_model, load_tokenizer
from components.rewriting.settings import RewriterSettings
from components.training.objective import Batch, Objective

IGNORED_BY_LOSS = -100


class Rewriting(Objective):
    """Reads any number of streams, whose rows hold the toxic `text` and its `neutral` twin."""

    def __init__(self, settings: RewriterSettings) -> None:
        super().__init__()
        self.settings = settings
        self.tokenizer = load_tokenizer(settings.model)
        rank = settings.lora_rank
        self.model = get_peft_model(
            load_model(AutoModelForSeq2SeqLM, settings.model),
            LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear"),
        ).eval()

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        rows = [row for stream in batch.values() for row in stream]
        encoded = self.tokenizer(
            [self.settings.prompt + row["text"] for row in rows],
            text_target=[row["neutral"] for row in rows],
            padding=True,
            truncation=True,
            max_length=self.settings.max_tokens,
            return_tensors="pt",
        ).to(self.model.device)
        encoded["labels"][encoded["labels"] == self.tokenizer.pad_token_id] = IGNORED_BY_LOSS
        return {"answer": self.model(**encoded, use_cache=False).loss}

    def export(self, folder: Path) -> None:
        # Merged, the model needs neither peft nor the hub.
        self.model.merge_and_unload().save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
