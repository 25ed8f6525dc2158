"""Scoring pairs that are observed already, as a fit does with each set of parameters it tries."""

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.grading.columns import Observations
from paraeval.grading.parameters import Parameters
from paraeval.grading.weighing import VALUES, rate
from paraeval.runtime.kernels import kernel


@kernel
def rate_observed(seen: Observations, bounds: Ints, fit: Parameters) -> Floats:
    """Return [pairs, VALUES]. `bounds` cuts `seen` into each pair's hypothesis and reference."""
    values = np.empty((len(bounds) // 2, VALUES))
    for pair in range(len(values)):
        start, middle, end = bounds[2 * pair], bounds[2 * pair + 1], bounds[2 * pair + 2]
        rate(seen[start:middle], seen[middle:end], fit, values[pair])
    return values
