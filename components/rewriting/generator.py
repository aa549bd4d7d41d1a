"""An encoder-decoder or a decoder that proposes rewrites, and how it is prompted."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM

from components.models.pretrained import (
    best_device,
    by_length,
    dtype_of,
    load_model,
    load_model_config,
    load_tokenizer,
)
from components.rewriting.settings import RewriterSettings
from components.storage.yaml import read_yaml

TOKENS_PER_BATCH = 512
ROOM_TO_GROW = 8

QUESTION, ANSWER = "\ue000", "\ue001"


class Generator:
    def __init__(self, settings: RewriterSettings) -> None:
        self.prompt_format = PromptFormat(settings)
        device = best_device()
        dtype = dtype_of("auto" if device.type == "cuda" else "fp32")
        self.model = self.prompt_format.load_model(dtype).to(device)
        self.beams = settings.beams

    @torch.inference_mode()
    def propose(self, sentences: Sequence[tuple[str, str]]) -> list[list[str]]:
        """For each text and its language, best first. None for one that it would cut or garble."""
        prompt_format = self.prompt_format
        usable = [
            index for index, (text, _) in enumerate(sentences) if prompt_format.is_whole(text)
        ]
        questions = [prompt_format.question(*sentences[index]) for index in usable]
        proposals: list[list[str]] = [[] for _ in sentences]
        for group in by_length([*map(len, questions)], TOKENS_PER_BATCH):
            longest = max(
                len(prompt_format.answer(sentences[usable[member]][0])) for member in group
            )
            written = self._write([questions[member] for member in group], longest + ROOM_TO_GROW)
            for member, beams in zip(group, written.split(self.beams), strict=True):
                ended = [
                    ids[: ids.index(prompt_format.end)]
                    for ids in beams.tolist()
                    if prompt_format.end in ids
                ]
                texts = (
                    prompt_format.tokenizer.decode(ids, skip_special_tokens=True) for ids in ended
                )
                proposals[usable[member]] = [text.strip() for text in texts if text.strip()]
        return proposals

    def _write(self, questions: list[list[int]], most_tokens: int) -> torch.Tensor:
        tokenizer, is_decoder = self.prompt_format.tokenizer, self.prompt_format.is_decoder
        side = "left" if is_decoder else "right"
        inputs = tokenizer.pad({"input_ids": questions}, padding_side=side, return_tensors="pt")
        outputs = self.model.generate(
            **inputs.to(self.model.device),
            do_sample=False,
            num_beams=self.beams,
            num_return_sequences=self.beams,
            max_new_tokens=most_tokens,
            eos_token_id=self.prompt_format.end,
            pad_token_id=tokenizer.pad_token_id,
        )
        return outputs[:, inputs.input_ids.shape[1] if is_decoder else 1 :]


class PromptFormat:
    """How a generator is asked and how it answers, the same in training and in use."""

    def __init__(self, settings: RewriterSettings) -> None:
        self.settings = settings
        self.is_decoder = not load_model_config(settings.model).is_encoder_decoder
        self.tokenizer = load_tokenizer(settings.model)
        if self.tokenizer.pad_token is None:
            self.tokenizer.pad_token = self.tokenizer.eos_token
        self.opening, self.turn, self.end = self._frame()

    def load_model(self, dtype: torch.dtype | str) -> Any:
        kind = AutoModelForCausalLM if self.is_decoder else AutoModelForSeq2SeqLM
        return load_model(kind, self.settings.model, dtype=dtype)

    def question(self, text: str, lang: str) -> list[int]:
        own = _own_prompts().get(lang) if self.settings.prompt_language == "own" else None
        prompt = self.settings.prompts.get(lang, own or self.settings.prompt)
        return [*self.opening, *self._ids(prompt + text), *self.turn]

    def answer(self, text: str) -> list[int]:
        return [*([] if self.is_decoder else self.opening), *self._ids(text), self.end]

    def is_whole(self, text: str) -> bool:
        """Whether the model can spell it, within `max_tokens`."""
        ids = self._ids(text)
        return len(ids) <= self.settings.max_tokens and self.tokenizer.unk_token_id not in ids

    def _frame(self) -> tuple[list[int], list[int], int]:
        """The tokens before the question, those after it, and the one that ends an answer."""
        tokenizer = self.tokenizer
        if not self.is_decoder:
            *opening, end = tokenizer("").input_ids
            return opening, [end], end
        if not tokenizer.chat_template:
            return tokenizer("").input_ids[:1], self._ids("\n=>\n"), tokenizer.eos_token_id
        chat = [{"role": "user", "content": QUESTION}, {"role": "assistant", "content": ANSWER}]
        parts = tokenizer.apply_chat_template(chat, tokenize=False).replace(ANSWER, QUESTION)
        opening, turn, closing = tokenizer(
            parts.split(QUESTION), add_special_tokens=False
        ).input_ids
        special = (token for token in closing if token in tokenizer.added_tokens_decoder)
        return opening, turn, next(special, tokenizer.eos_token_id)

    def _ids(self, text: str) -> list[int]:
        # A comment that spells out a control token is still only text.
        return self.tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)


@cache
def _own_prompts() -> dict[str, str]:
    return read_yaml(str(Path(__file__).parent / "prompts.yaml"))
