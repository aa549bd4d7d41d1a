"""The tuned sequence-to-sequence model, proposing rewrites of single sentences."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM

from components.batching import by_length
from components.pretrained import best_device, load_model, load_tokenizer

TOKENS_PER_BATCH = 512
ROOM_TO_GROW = 8


class Generator:
    def __init__(self, folder: Path, prompt: str, max_tokens: int, beams: int) -> None:
        self.tokenizer = load_tokenizer(str(folder))
        self.model = load_model(AutoModelForSeq2SeqLM, str(folder)).to(best_device())
        self.prompt = prompt
        self.max_tokens = max_tokens
        self.beams = beams

    @torch.inference_mode()
    def propose(self, sentences: Sequence[str]) -> list[list[str]]:
        """Best first. None for a sentence that the model would have to cut or cannot spell."""
        encoded = [self.tokenizer(self.prompt + sentence).input_ids for sentence in sentences]
        usable = [
            index
            for index, ids in enumerate(encoded)
            if len(ids) <= self.max_tokens and self.tokenizer.unk_token_id not in ids
        ]
        proposals: list[list[str]] = [[] for _ in sentences]
        for group in by_length([len(encoded[index]) for index in usable], TOKENS_PER_BATCH):
            indices = [usable[member] for member in group]
            inputs = self.tokenizer.pad(
                {"input_ids": [encoded[index] for index in indices]}, return_tensors="pt"
            ).to(self.model.device)
            outputs = self.model.generate(
                **inputs,
                do_sample=False,
                num_beams=self.beams,
                num_return_sequences=self.beams,
                max_new_tokens=inputs.input_ids.shape[1] + ROOM_TO_GROW,
            )
            for index, beams in zip(indices, outputs.split(self.beams), strict=True):
                finished = [beam for beam in beams if self.tokenizer.eos_token_id in beam[1:]]
                decoded = (self.tokenizer.decode(b, skip_special_tokens=True) for b in finished)
                proposals[index] = [text.strip() for text in decoded if text.strip()]
        return proposals
