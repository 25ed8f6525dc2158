"""The training loop, which resumes from its last checkpoint."""

import itertools
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from paraeval.models.rater import Rater
from tools.adapter.batches import Lesson
from tools.adapter.loss import Loss

_LESSONS_PER_STEP = 2
"""A lesson's pairs have one length, and so are often of one kind. Two vary a step."""
_SECONDS_PER_CHECKPOINT = 180


class Settings(NamedTuple):
    examples: int = 65_000
    """Where training ends. A resumed run may move this."""
    rate: float = 4e-4
    tokens: int = 800
    """In a lesson. About as many as stay in a core's cache."""
    rank: int = 32
    precision: str = "bfloat16"
    """float32 is the faster on a processor that has no instructions for bfloat16."""
    seed: int = 0


def rate_factor(seen: int, examples: int) -> float:
    """It rises, stays level, and falls over the last two fifths.

    Until the fall begins, moving the end gives the run that would have been planned with it.
    """
    return min((seen + 20) / 1000, 1, (examples - seen) / (0.4 * examples))


class Trainer:
    def __init__(self, network: Rater, loss: Loss, settings: Settings) -> None:
        self.network, self.loss, self.settings = network, loss, settings
        self.steps = self.seen = self.tokens = 0
        adapters = list(network.layers.parameters())
        new = [p for name, p in network.named_parameters() if not name.startswith("layers.")]
        self.optimiser = torch.optim.AdamW(
            [
                {"params": adapters, "speed": 1},
                {"params": new, "speed": 2},
                {"params": loss.parameters(), "speed": 5},
            ],
            betas=(0.9, 0.98),
            fused=True,
        )

    def run(self, lessons: Iterator[Lesson], checkpoint: Path) -> None:
        """`lessons` must start from the beginning, and be the same at every call."""
        if checkpoint.exists():
            self._restore(checkpoint)
        lessons = itertools.islice(lessons, self.steps * _LESSONS_PER_STEP, None)
        while self.seen < self.settings.examples:
            deadline, before = time.monotonic() + _SECONDS_PER_CHECKPOINT, self.seen
            losses = self._step(lessons)
            while self.seen < self.settings.examples and time.monotonic() < deadline:
                losses += self._step(lessons)
            self._save(checkpoint)
            means = " ".join(f"{each:.3f}" for each in losses / (self.seen - before))
            counts = f"{self.seen:,} examples, {self.tokens:,} tokens"
            print(f"{time.strftime('%X')}  {counts}, losses {means}", flush=True)

    def _step(self, lessons: Iterator[Lesson]) -> Tensor:
        factor = rate_factor(self.seen, self.settings.examples)
        for group in self.optimiser.param_groups:
            group["lr"] = self.settings.rate * group["speed"] * factor
        total = torch.zeros(())
        for lesson in itertools.islice(lessons, _LESSONS_PER_STEP):
            losses = self.loss(self.network(lesson.batch), lesson)
            # Between a sum and a mean: a lesson of many short pairs counts for somewhat more.
            (losses.sum() / (12 * len(lesson.targets)) ** 0.5).backward()
            total = total + losses.detach()
            self.seen += len(lesson.targets)
            self.tokens += int(lesson.batch.present.sum())
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self.optimiser.step()
        self.optimiser.zero_grad()
        self.steps += 1
        return total

    def _fixed(self) -> list[object]:
        """What a resumed run must share with the run that it continues."""
        return list(self.settings._replace(examples=0))

    def _save(self, checkpoint: Path) -> None:
        state = {
            "fixed": self._fixed(),
            "counts": (self.steps, self.seen, self.tokens),
            "network": self.network.state_dict(),
            "loss": self.loss.state_dict(),
            "optimiser": self.optimiser.state_dict(),
        }
        # A run that is killed while it writes keeps its last checkpoint.
        partial = checkpoint.with_name(f"{checkpoint.name}.partial")
        torch.save(state, partial)
        partial.replace(checkpoint)

    def _restore(self, checkpoint: Path) -> None:
        state = torch.load(checkpoint, weights_only=True)
        if state["fixed"] != self._fixed():
            raise ValueError(f"{checkpoint} has other settings; only `examples` may change")
        self.steps, self.seen, self.tokens = state["counts"]
        self.network.load_state_dict(state["network"])
        self.loss.load_state_dict(state["loss"])
        self.optimiser.load_state_dict(state["optimiser"])
