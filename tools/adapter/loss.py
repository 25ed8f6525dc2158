"""What training minimises."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from paraeval.models.deberta import spread
from paraeval.models.layers import Output
from tools.adapter.batches import MAJOR, RIGHT, UNKNOWN, Lesson

_TYPICAL_SCORE = 0.8


class Loss(nn.Module):  # type: ignore[misc]
    """Raters' scales differ, so it learns a straight line from the network's scale to each.

    Scale 0 is the network's own, and stays fixed.
    """

    def __init__(self, scales: int) -> None:
        super().__init__()
        self.log_slopes = nn.Parameter(torch.zeros(scales))
        self.shifts = nn.Parameter(torch.zeros(scales))

    def forward(self, output: Output, lesson: Lesson) -> Tensor:
        """[4], summed over pairs: scores, differences within groups, errors and severities."""
        foreign = lesson.scales > 0
        slopes = (self.log_slopes[lesson.scales] * foreign).exp()
        centres = _TYPICAL_SCORE + self.shifts[lesson.scales] * foreign
        misses = centres + slopes * (output.labels[:, 0] - _TYPICAL_SCORE) - lesson.targets
        # Users compare translations of one source, so a miss that a group shares matters less.
        together = (lesson.groups[:, None] == lesson.groups).float()
        unshared = misses - together @ misses / together.sum(1)
        labels, (error, major) = (
            lesson.labels,
            spread(output.marks, lesson.batch.present).unbind(-1),
        )
        return torch.stack(
            [
                20 * _huber(misses),
                40 * _huber(unshared),
                _token_loss(error, labels > RIGHT, counted=labels != UNKNOWN),
                _token_loss(major, labels == MAJOR, counted=labels > RIGHT) / 2,
            ]
        )


def _huber(misses: Tensor) -> Tensor:
    return functional.huber_loss(misses, torch.zeros_like(misses), reduction="sum", delta=0.2)


def _token_loss(logits: Tensor, truth: Tensor, counted: Tensor) -> Tensor:
    """The mean within each pair, except that a few tokens do not weigh as much as a sentence."""
    losses = functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")
    return ((losses * counted).sum(1) / counted.sum(1).clamp(min=12)).sum()
