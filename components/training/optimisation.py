"""AdamW with linear warm-up and decay, and the state needed to resume it."""

from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from components.training.objective import Batch, Objective
from components.training.settings import TrainingSettings

STATE_FILE = "state.pt"


class Optimisation:
    def __init__(self, objective: Objective, settings: TrainingSettings) -> None:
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

    def step(self, forward: Callable[[Batch], dict[str, Tensor]], batch: Batch) -> None:
        terms = forward(batch)
        torch.stack(list(terms.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0, error_if_nonfinite=True)
        self.optimiser.step()
        self.schedule.step()
        self.optimiser.zero_grad()
        self.history.append({name: term.item() for name, term in terms.items()})

    def save(self, folder: Path) -> None:
        state = {
            "weights": {name: weight.detach() for name, weight in self.weights.items()},
            "optimiser": self.optimiser.state_dict(),
            "schedule": self.schedule.state_dict(),
            "history": self.history,
        }
        torch.save(state, folder / STATE_FILE)

    def restore(self, folder: Path) -> None:
        state = torch.load(folder / STATE_FILE, map_location="cpu", weights_only=True)
        for name, weight in self.weights.items():
            weight.data.copy_(state["weights"][name])
        self.optimiser.load_state_dict(state["optimiser"])
        self.schedule.load_state_dict(state["schedule"])
        self.history = state["history"]
