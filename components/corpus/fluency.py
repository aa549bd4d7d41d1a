"""Fluency as a masked language model sees it, in place of XCOMET."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForMaskedLM

from components.batching import by_length
from components.errors import UserError
from components.pretrained import best_device, load_model, load_tokenizer

# Each pass hides every fourth token. Hiding one at a time would cost a pass for each token.
PASSES = 4
MAX_TOKENS = 128


class Fluency:
    def __init__(self, model: str) -> None:
        self.tokenizer = load_tokenizer(model)
        self.model, loaded = load_model(AutoModelForMaskedLM, model, output_loading_info=True)
        if loaded["missing_keys"]:
            raise UserError(f"'{model}' is not a masked language model: it has no head for words.")
        self.model.to(best_device())

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> list[float]:
        """The geometric mean of the probability of each token, given the visible ones."""
        ids = [self.tokenizer(t, truncation=True, max_length=MAX_TOKENS).input_ids for t in texts]
        scores = [0.0] * len(texts)
        for group in by_length([len(tokens) for tokens in ids], token_budget=256):
            inputs = self.tokenizer.pad({"input_ids": [ids[i] for i in group]}, return_tensors="pt")
            inputs = inputs.to(self.model.device)
            tokens, places = inputs.input_ids, inputs.attention_mask.cumsum(1)
            scored = (places > 1) & (places < places[:, -1:])
            log_chances = torch.zeros(tokens.shape, device=tokens.device)
            for turn in range(PASSES):
                hidden = scored & (places % PASSES == turn)
                log_chances[hidden] = self._log_chances(tokens, inputs.attention_mask, hidden)
            means = log_chances.sum(1) / scored.sum(1).clamp_min(1)
            for index, score in zip(group, means.exp().tolist(), strict=True):
                scores[index] = score
        return scores

    def _log_chances(
        self, tokens: torch.Tensor, mask: torch.Tensor, hidden: torch.Tensor
    ) -> torch.Tensor:
        # The projection onto the vocabulary costs more than the encoder, so it gets only the
        # hidden places.
        projection = self.model.get_output_embeddings()
        with projection.register_forward_pre_hook(lambda _, states: (states[0][hidden],)):
            masked = tokens.masked_fill(hidden, self.tokenizer.mask_token_id)
            logits = self.model(input_ids=masked, attention_mask=mask).logits
        return -torch.nn.functional.cross_entropy(logits, tokens[hidden], reduction="none")
