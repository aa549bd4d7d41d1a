"""The steps of a training: the order of its batches, and AdamW with warm-up and decay."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from itertools import chain, count, islice

import torch
from torch import Tensor, distributed
from torch.nn.parallel import DistributedDataParallel
from transformers import get_linear_schedule_with_warmup

from components.core.rows import Row
from components.training.objective import Batch, Objective
from components.training.settings import TrainingSettings

Forward = Callable[[Batch], dict[str, Tensor]]

BATCHES_PER_POOL = 32


class Optimisation:
    def __init__(self, objective: Objective, settings: TrainingSettings) -> None:
        self.objective, self.passes = objective, settings.accumulation
        self.rank = distributed.get_rank() if distributed.is_initialized() else 0
        self.workers = distributed.get_world_size() if distributed.is_initialized() else 1
        self.weights = {name: p for name, p in objective.named_parameters() if p.requires_grad}
        by_rate: dict[float, list[Tensor]] = {}
        for name, weight in self.weights.items():
            by_rate.setdefault(objective.own_rate(name) or settings.learning_rate, []).append(
                weight
            )
        self.optimiser = torch.optim.AdamW(
            [{"params": weights, "lr": rate} for rate, weights in by_rate.items()],
            weight_decay=settings.weight_decay,
            fused=True,
        )
        warmup = int(settings.warmup * settings.steps)
        self.schedule = get_linear_schedule_with_warmup(self.optimiser, warmup, settings.steps)
        self.history: list[dict[str, float]] = []

    @property
    def steps_done(self) -> int:
        return len(self.history)

    def step(self, forward: Forward, batch: Batch) -> None:
        """Every worker is given the whole batch, and takes its own rows."""
        batch, parts = self.objective.regrouped(batch), self.workers * self.passes
        passes = []
        for index in range(self.rank, parts, self.workers):
            # DDP need only average the gradients once.
            ddp = forward if isinstance(forward, DistributedDataParallel) else None
            with ddp.no_sync() if ddp and index + self.workers < parts else nullcontext():
                part = {stream: rows[index::parts] for stream, rows in batch.items()}
                passes.append(self._backward(forward, part, batch))
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0, error_if_nonfinite=True)
        self.optimiser.step()
        self.schedule.step()
        self.optimiser.zero_grad()
        losses = torch.stack([torch.stack([*terms.values()]) for terms in passes]).sum(0)
        if self.workers > 1:
            distributed.all_reduce(losses)
        self.history.append(dict(zip(passes[0], losses.tolist(), strict=True)))

    def _backward(self, forward: Forward, part: Batch, whole: Batch) -> dict[str, Tensor]:
        # All workers must make the same passes, so one with no row reads one at no weight.
        terms = forward({stream: rows or whole[stream][:1] for stream, rows in part.items()})
        terms = {
            n: term.float() * self.objective.share(n, part, whole) for n, term in terms.items()
        }
        # The workers' gradients are averaged, where the shares already add up to one.
        (self.workers * torch.stack([*terms.values()]).sum()).backward()
        return {name: term.detach() for name, term in terms.items()}


def training_batches(
    read: Callable[[], Iterable[Row]], size: int, seed: int
) -> Iterator[list[Row]]:
    """Endless full batches of rows with similar `text` lengths. `read` gives one pass.

    The order depends on the seed alone, so a resumed run can skip ahead.
    """
    shuffler = random.Random(seed)
    rows = chain.from_iterable(_one_pass(read) for _ in count())
    while True:
        pool = list(islice(rows, size * BATCHES_PER_POOL))
        # The jitter keeps a small set's repeats of one row out of the same batch.
        pool.sort(key=lambda row: len(row["text"]) * shuffler.uniform(0.8, 1.25))
        batches = [pool[start : start + size] for start in range(0, len(pool), size)]
        shuffler.shuffle(batches)
        yield from batches


def _one_pass(read: Callable[[], Iterable[Row]]) -> Iterator[Row]:
    rows = iter(read())
    if (first := next(rows, None)) is None:
        raise ValueError("a training stream has no rows")
    return chain([first], rows)
