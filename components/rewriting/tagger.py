"""The model that tags each word to keep, delete or replace, and how it learns from pairs."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModelForTokenClassification

from components.core.rows import Row, group_by
from components.models.pretrained import (
    autocast,
    by_length,
    load_model,
    load_tokenizer,
    lowest_layers,
)
from components.rewriting.edits import Unit, phrase_of, units_of
from components.rewriting.sentence import DELETE, KEEP, KEPT, REPLACE, TAGS
from components.rewriting.settings import EDITOR_TOKENS, EditorSettings
from components.training.objective import Batch, Objective

SPELLING_FILE = "spelling.safetensors"
BUCKETS = 2**19
GRAMS = range(3, 7)
WORDS_AT_ONCE, LONGEST_WORD = 64, 40
Chunk = tuple[str, Sequence[Unit]]
"""A text and some of its words."""

SAME_WORD_FROM = 0.8
# Below this it is a new sentence, which says nothing of the words at fault.
FEWEST_KEPT = 0.25


class Tagger(nn.Module):
    """An encoder has hardly met obscene words or their many forms, so their letters count too."""

    def __init__(self, model: str, **options: Any) -> None:
        super().__init__()
        self.tokenizer = load_tokenizer(model)
        self.model = load_model(
            AutoModelForTokenClassification, model, id2label=dict(enumerate(TAGS)), **options
        )
        self.window = min(EDITOR_TOKENS, self.model.config.max_position_embeddings - 2)
        file = Path(model) / SPELLING_FILE
        table = load_file(file)["weight"] if file.exists() else torch.zeros(BUCKETS, len(TAGS))
        self.spelling = nn.EmbeddingBag.from_pretrained(table, freeze=False, mode="sum")
        self.eval()

    def forward(self, chunks: Sequence[Chunk]) -> Tensor:
        """Logits for all the words, one piece after another."""
        return self._from_context(chunks) + self._from_spelling(chunks)

    @torch.inference_mode()
    def predict(self, texts: Sequence[Chunk]) -> list[list[list[float]]]:
        """For each text, the probabilities of each word's tags. A long one is read in pieces."""
        chunks = [
            (text, own[start : start + WORDS_AT_ONCE])
            for text, own in texts
            for start in range(0, len(own), WORDS_AT_ONCE)
        ]
        read: dict[int, Tensor] = {}
        for group in by_length([own[-1].end - own[0].start for _, own in chunks], 4096):
            shares = self([chunks[index] for index in group]).softmax(-1).cpu()
            read.update(zip(group, shares.split([len(chunks[i][1]) for i in group]), strict=True))
        joined = torch.cat([torch.empty(0, len(TAGS)), *(read[i] for i in range(len(chunks)))])
        return (
            [own.tolist() for own in joined.split([len(units) for _, units in texts])]
            if texts
            else []
        )

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_file(self.spelling.state_dict(), folder / SPELLING_FILE)

    def _from_context(self, chunks: Sequence[Chunk]) -> Tensor:
        # Lower case, as most pairs are; letter by letter, which keeps each one's place.
        texts = ["".join(c.lower()[0] for c in t[u[0].start : u[-1].end + 1]) for t, u in chunks]
        inputs = self.tokenizer(
            texts,
            padding=True,
            truncation=True,
            max_length=self.window,
            split_special_tokens=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets = inputs.pop("offset_mapping")
        logits = self.model(**inputs.to(self.model.device)).logits.float()
        means = []
        for (_, units), (starts, ends), own in zip(chunks, offsets.mT, logits, strict=True):
            spans = torch.tensor([unit[:2] for unit in units]) - units[0].start
            covers = ((starts < spans[:, 1:]) & (ends > spans[:, :1])).to(own)
            means.append(covers @ own / covers.sum(1, keepdim=True).clamp_min(1))
        return torch.cat(means)

    def _from_spelling(self, chunks: Sequence[Chunk]) -> Tensor:
        bags = [bag for _, units in chunks for bag in _features([unit.key for unit in units])]
        device = self.spelling.weight.device
        sizes = torch.tensor([*map(len, bags)], device=device)
        buckets = torch.tensor([crc32(f.encode()) % BUCKETS for bag in bags for f in bag])
        return self.spelling(buckets.to(device), sizes.cumsum(0) - sizes) / sizes[:, None].sqrt()


class TaggerObjective(Objective):
    """Reads streams of rows with a `text`. One without `tags` is polite, and all its words stay."""

    def __init__(self, settings: EditorSettings) -> None:
        super().__init__()
        self.settings = settings
        self.tagger = Tagger(settings.model, **lowest_layers(settings.model, settings.layers))
        self.tagger.window = min(self.tagger.window, settings.max_tokens)
        self.tagger.model.base_model.embeddings.requires_grad_(False)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        losses = {}
        for stream, rows in batch.items():
            chunks = [(row["text"], units_of(row["text"])[:WORDS_AT_ONCE]) for row in rows]
            tags = [
                shares
                for row, (_, units) in zip(rows, chunks, strict=True)
                for shares in (row.get("tags") or [KEPT] * len(units))[: len(units)]
            ]
            with autocast(self.settings.precision, self.tagger.model.device):
                logits = self.tagger(chunks)
            targets = torch.tensor(tags, device=logits.device)
            losses[stream] = nn.functional.cross_entropy(logits, targets)
        return losses

    def share(self, term: str, part: Batch, whole: Batch) -> float:
        """Every word counts the same, whichever stream it is from."""

        def words(rows: Sequence[Row]) -> int:
            return sum(len(units_of(row["text"])[:WORDS_AT_ONCE]) for row in rows)

        return words(part[term]) / sum(map(words, whole.values()))

    def export(self, folder: Path) -> None:
        self.tagger.save(folder)

    def own_rate(self, weight: str) -> float | None:
        return self.settings.spelling_learning_rate if ".spelling." in weight else None


def _features(keys: Sequence[str]) -> list[list[str]]:
    """Each word, its runs of letters, and the word with each neighbour."""
    marked = ["", *(f"<{key[:LONGEST_WORD]}>" for key in keys), ""]
    return [
        [word, f"{before} {word}+", f"+{word} {after}"]
        + [word[start : start + n] for n in GRAMS for start in range(len(word) - n + 1)]
        for before, word, after in zip(marked, marked[1:], marked[2:], strict=False)
    ]


class Change(NamedTuple):
    places: range
    old: str
    new: str


def changes(before: Sequence[Unit], after: Sequence[Unit]) -> Iterator[Change]:
    """A word whose spelling was only mended is no change."""
    matcher = SequenceMatcher(None, [u.key for u in before], [u.key for u in after], autojunk=False)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind in ("delete", "replace"):
            while start < end and first < last and _alike(before[start].key, after[first].key):
                start, first = start + 1, first + 1
            while start < end and first < last and _alike(before[end - 1].key, after[last - 1].key):
                end, last = end - 1, last - 1
            old, new = phrase_of(before[start:end]), phrase_of(after[first:last])
            if old and _letters(old) != _letters(new):
                yield Change(range(start, end), old, new)


def align_pairs(pairs: Sequence[Row]) -> Iterator[Row]:
    """One row for each rude `text`. Its `tags` are each word's shares over the rewrites."""
    for (lang, text), alike in group_by(pairs, "lang", "toxic").items():
        units = units_of(text)
        rewrites = [list(changes(units, units_of(pair["neutral"]))) for pair in alike]
        most = (1 - FEWEST_KEPT) * len(units)
        rewrites = [r for r in rewrites if 0 < sum(len(change.places) for change in r) <= most]
        tags = np.full((len(rewrites), len(units)), KEEP)
        for own, rewrite in zip(tags, rewrites, strict=True):
            for change in rewrite:
                own[change.places] = REPLACE if change.new else DELETE
        if rewrites:
            made = [[change.old, change.new] for rewrite in rewrites for change in rewrite]
            shares = np.eye(len(TAGS))[tags].mean(0).tolist()
            yield {"lang": lang, "text": text, "tags": shares, "changes": made}


def _alike(first: str, second: str) -> bool:
    return SequenceMatcher(None, first, second).ratio() >= SAME_WORD_FROM


def _letters(phrase: str) -> str:
    return "".join(filter(str.isalnum, phrase))
