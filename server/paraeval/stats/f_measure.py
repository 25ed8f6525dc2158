"""The F measure. It is plain arithmetic, so it serves numbers, arrays and kernels alike."""

from typing import TypeVar

from paraeval.arrays import Floats
from paraeval.runtime.kernels import leaf_kernel

Rate = TypeVar("Rate", float, Floats)


@leaf_kernel
def f_measure(
    precision: Rate, recall: Rate, recall_weight: float = 1.0, precision_weight: float = 1.0
) -> Rate:
    """The weighted harmonic mean, or 0 where both are 0. `recall_weight` is beta squared."""
    spread = recall_weight * precision + precision_weight * recall
    mean: Rate = (recall_weight + precision_weight) * precision * recall / (spread + (spread == 0))
    return mean
