"""Learning the embeddings of listed words while the rest of the table is frozen."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn


class WordShifts(nn.Module):
    """A change to the embeddings of a few tokens, which spares the optimiser the whole table."""

    def __init__(
        self, table: Any, tokenizer: Any, words: Iterable[str], spared: Iterable[str]
    ) -> None:
        super().__init__()

        def tokens(texts: Iterable[str]) -> set[int]:
            return {
                t for text in texts for t in tokenizer.encode(f" {text}", add_special_tokens=False)
            }

        self.tokens = sorted(tokens(words) - tokens(spared) - set(tokenizer.all_special_ids))
        slots = torch.zeros(table.num_embeddings, dtype=torch.long)
        slots[self.tokens] = torch.arange(1, len(self.tokens) + 1)
        self.slots: Tensor
        self.register_buffer("slots", slots, persistent=False)
        zeros = torch.zeros(len(self.tokens) + 1, table.embedding_dim)
        self.shifts = nn.Embedding.from_pretrained(zeros, freeze=not self.tokens, padding_idx=0)
        # Some tables, such as Gemma's, scale what they give.
        self.scale = float(getattr(table, "embed_scale", 1))

    @contextmanager
    def applied(self, table: nn.Module) -> Iterator[None]:
        def shift(_: nn.Module, ids: tuple[Tensor], embeddings: Tensor) -> Tensor:
            return embeddings + self.scale * self.shifts(self.slots[ids[0]]).to(embeddings.dtype)

        with table.register_forward_hook(shift, prepend=True):
            yield

    def merge_into(self, table: Any) -> None:
        table.weight.data[self.tokens] += self.shifts.weight.data[1:].to(table.weight.dtype)
