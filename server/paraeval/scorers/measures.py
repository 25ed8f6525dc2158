"""Precision, recall and F1 from counts, for one total or for many draws at once."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from paraeval.arrays import Floats
from paraeval.stats.f_measure import f_measure
from paraeval_client.results.annotations import Measure


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """Divide, with 0 where the denominator is 0."""
    top, bottom = np.broadcast_arrays(numerator, denominator)
    quotient: Floats = np.divide(top, bottom, out=np.zeros(top.shape), where=bottom != 0)
    return quotient


class Rates(NamedTuple):
    precision: Floats
    recall: Floats
    f1: Floats


def rates(counts: Floats) -> Rates:
    """Of `counts[..., 4]`, which are precision's numerator and denominator, and then recall's."""
    precision = ratio(counts[..., 0], counts[..., 1])
    recall = ratio(counts[..., 2], counts[..., 3])
    return Rates(precision, recall, f_measure(precision, recall))


def measure(counts: ArrayLike) -> Measure:
    """Of one row of the four counts."""
    row = np.asarray(counts, float)
    return Measure(*map(float, (*rates(row), *row)))


def counted(ignored: Mapping[str, int]) -> dict[str, int]:
    """A result's `ignored`: the causes that occurred, by name."""
    return {cause: count for cause, count in sorted(ignored.items()) if count > 0}
