"""Similarity in meaning, as the cosine of two sentence embeddings."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoModel

from components.models.pretrained import best_device, by_length, load_model, load_tokenizer


class SentenceEncoder:
    def __init__(self, model: str, pooling: str, max_tokens: int = 256) -> None:
        self.tokenizer = load_tokenizer(model)
        self.model = load_model(AutoModel, model).to(best_device())
        self.pooling = pooling
        self.max_tokens = max_tokens

    def __call__(self, first: Sequence[str], second: Sequence[str]) -> list[float]:
        return list((self.embed(first) * self.embed(second)).sum(1).tolist())

    def embed(self, texts: Sequence[str]) -> Tensor:
        """Unit vectors, as rows."""
        vectors = self._embed(list(dict.fromkeys(texts)))
        return torch.stack([vectors[text] for text in texts])

    def save(self, folder: Path) -> None:
        """Ends its use: it is stored in half precision."""
        self.model.half().save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    @torch.inference_mode()
    def _embed(self, texts: list[str]) -> dict[str, Tensor]:
        ids = self.tokenizer(texts, truncation=True, max_length=self.max_tokens).input_ids
        vectors: dict[str, Tensor] = {}
        for group in by_length([len(tokens) for tokens in ids]):
            inputs = self.tokenizer.pad({"input_ids": [ids[i] for i in group]}, return_tensors="pt")
            output = self.model(**inputs.to(self.model.device))
            if self.pooling == "pooler":
                pooled = output.pooler_output
            else:
                pooled = (output.last_hidden_state * inputs.attention_mask[..., None]).sum(1)
            unit = torch.nn.functional.normalize(pooled)
            vectors.update(zip((texts[index] for index in group), unit, strict=True))
        return vectors
