"""The backends that hold the model themselves, and answer a batch at a time."""

import os
from itertools import groupby
from typing import Any

import torch
from transformers import AutoModelForCausalLM

from components.llm.calls import TEMPLATE_TOKENS, Reply, Request
from components.llm.settings import Endpoint
from components.models.pretrained import (
    best_device,
    explain_load_failure,
    load_model,
    load_tokenizer,
)

NO_THINKING = {"enable_thinking": False}
TOO_LONG = Reply(fault="too_long", tokens=(0, 0))


class TransformersEngine:
    def __init__(self, endpoint: Endpoint) -> None:
        self.tokenizer = load_tokenizer(endpoint.model)
        self.tokenizer.padding_side = "left"
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        device = best_device()
        dtype = "auto" if device.type == "cuda" else torch.float32
        self.model = load_model(AutoModelForCausalLM, endpoint.model, dtype=dtype).to(device)

    def generate(self, requests: list[Request]) -> list[Reply]:
        prompts = [
            self.tokenizer.apply_chat_template(
                r.messages, add_generation_prompt=True, return_dict=False, **NO_THINKING
            )
            for r in requests
        ]
        room = self.model.config.get_text_config().max_position_embeddings
        fitting = [n for n, r in enumerate(requests) if len(prompts[n]) + r.max_tokens <= room]

        def sampling(index: int) -> tuple[float, int]:
            return requests[index].temperature, requests[index].max_tokens

        replies = [TOO_LONG] * len(requests)
        for settings, members in groupby(sorted(fitting, key=sampling), key=sampling):
            group = list(members)
            answers = self._sample([prompts[index] for index in group], *settings)
            for index, reply in zip(group, answers, strict=True):
                replies[index] = reply
        return replies

    @torch.inference_mode()
    def _sample(self, prompts: list[list[int]], temperature: float, limit: int) -> list[Reply]:
        inputs = self.tokenizer.pad({"input_ids": prompts}, return_tensors="pt")
        chance = {"do_sample": True, "temperature": temperature}
        outputs = self.model.generate(
            **inputs.to(self.model.device),
            **(chance if temperature else {"do_sample": False}),
            max_new_tokens=limit,
            pad_token_id=self.tokenizer.pad_token_id,
        )[:, inputs.input_ids.shape[1] :]
        ends = torch.tensor(self.model.generation_config.eos_token_id, device=outputs.device)
        return [
            _reply(
                self.tokenizer.decode(output, skip_special_tokens=True),
                finished=bool(torch.isin(output, ends).any()),
                tokens=(len(prompt), int((output != self.tokenizer.pad_token_id).sum())),
            )
            for prompt, output in zip(prompts, outputs, strict=True)
        ]


class VllmEngine:
    def __init__(self, endpoint: Endpoint) -> None:
        os.environ["VLLM_NO_USAGE_STATS"] = "1"
        from vllm import LLM

        with explain_load_failure(endpoint.model):
            self.llm = LLM(endpoint.model, **({"load_format": "safetensors"} | endpoint.options))

    def generate(self, requests: list[Request]) -> list[Reply]:
        from vllm import SamplingParams

        # One prompt that is too long would fail the whole batch.
        fits = [self._fits(request) for request in requests]
        batch = [request for request, fit in zip(requests, fits, strict=True) if fit]
        if not batch:
            return [TOO_LONG] * len(requests)
        results = self.llm.chat(
            [request.messages for request in batch],
            [SamplingParams(temperature=r.temperature, max_tokens=r.max_tokens) for r in batch],
            use_tqdm=False,
            chat_template_kwargs=NO_THINKING,
        )
        replies = map(self._read, results)
        return [next(replies) if fit else TOO_LONG for fit in fits]

    def _fits(self, request: Request) -> bool:
        tokenizer = self.llm.get_tokenizer()
        words = sum(len(tokenizer.encode(turn["content"])) for turn in request.messages)
        needed = words + 2 * TEMPLATE_TOKENS + request.max_tokens
        return bool(needed <= self.llm.model_config.max_model_len)

    @staticmethod
    def _read(result: Any) -> Reply:
        output = result.outputs[0]
        tokens = len(result.prompt_token_ids), len(output.token_ids)
        return _reply(output.text, output.finish_reason == "stop", tokens)


ENGINES: dict[str, type[TransformersEngine | VllmEngine]] = {
    "transformers": TransformersEngine,
    "vllm": VllmEngine,
}


def _reply(text: str, finished: bool, tokens: tuple[int, int]) -> Reply:
    if not finished:
        return Reply(fault="cut_off", tokens=tokens)
    return Reply(text.strip() or None, None if text.strip() else "empty_reply", tokens=tokens)
