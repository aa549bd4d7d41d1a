"""Any text classifier, reduced to log-odds: of toxicity first, then of each kind that it knows."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from components.batching import by_length
from components.detection.labels import TOXICITY
from components.detection.reader import OVERLAP

LONGEST_WINDOW = 512
# In one batch. A GPU would spend a small one waiting for its next instruction.
TOKENS_ON_A_CPU, TOKENS_ON_A_GPU = 2048, 8192
Inputs = dict[str, Tensor]


class Classifier(nn.Module):
    def __init__(
        self,
        model: Any,
        tokenizer: Any,
        toxic: list[int],
        independent: bool,
        kinds: Mapping[str, int],
    ) -> None:
        super().__init__()
        self.model = model
        self.tokenizer = tokenizer
        self.toxic = toxic
        self.independent = independent or model.config.num_labels == 1
        # Among exclusive classes, a comment that is mostly a threat would not be an insult.
        self.kinds = dict(kinds) if self.independent else {}
        self.attributes = [TOXICITY, *self.kinds]
        if tokenizer.pad_token is None:
            tokenizer.pad_token = tokenizer.eos_token
        # A decoder's head finds the last token by this.
        model.config.pad_token_id = tokenizer.pad_token_id
        tokenizer.padding_side = "right"
        positions = getattr(model.config, "max_position_embeddings", LONGEST_WINDOW)
        self.window = min(tokenizer.model_max_length, positions, LONGEST_WINDOW)
        self.eval()

    def log_odds(self, logits: Tensor) -> Tensor:
        """Shaped (text, attribute)."""
        logits = logits.float()
        toxic = logits[:, self.toxic]
        if self.independent:
            return torch.column_stack([toxic.amax(-1), logits[:, list(self.kinds.values())]])
        rest = [index for index in range(logits.shape[1]) if index not in self.toxic]
        return (toxic.logsumexp(-1) - logits[:, rest].logsumexp(-1))[:, None]

    def encode(self, texts: Sequence[str], max_tokens: int) -> Inputs:
        """The first tokens of each text, for training."""
        return self._pad(self._tokenize(texts, min(max_tokens, self.window)).input_ids)

    def forward(self, inputs: Inputs) -> Tensor:
        return self.log_odds(self.model(**inputs).logits)

    @torch.inference_mode()
    def read(self, texts: Iterable[str]) -> Tensor:
        """The log-odds of whole texts. Of a long text's overlapping windows, the worst counts."""
        texts = list(texts)
        worst = torch.full((len(texts), len(self.attributes)), -torch.inf)
        if not texts:
            return worst
        windows = self._tokenize(
            texts, self.window, stride=int(self.window * OVERLAP), return_overflowing_tokens=True
        )
        owners = torch.tensor(windows.overflow_to_sample_mapping)
        budget = TOKENS_ON_A_GPU if self.model.device.type == "cuda" else TOKENS_ON_A_CPU
        for group in by_length([len(ids) for ids in windows.input_ids], budget):
            log_odds = self(self._pad([windows.input_ids[index] for index in group])).cpu()
            worst.scatter_reduce_(0, owners[group, None].expand_as(log_odds), log_odds, "amax")
        return worst

    def score(self, texts: Sequence[str]) -> list[float]:
        """Toxicity from 0 to 1."""
        return self.read(texts)[:, 0].sigmoid().tolist()

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def _tokenize(self, texts: Sequence[str], limit: int, **options: Any) -> Any:
        # A comment that spells out a control token, such as `</s>`, is still only text.
        return self.tokenizer(
            list(texts), truncation=True, max_length=limit, split_special_tokens=True, **options
        )

    def _pad(self, ids: list[list[int]]) -> Inputs:
        padded = self.tokenizer.pad({"input_ids": ids}, return_tensors="pt")
        return {
            name: padded[name].to(self.model.device) for name in ("input_ids", "attention_mask")
        }
