"""A logistic model, and its form in a file of weights."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from paraeval.arrays import Floats


class Logistic(NamedTuple):
    bias: float
    weights: Floats  # [features]

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any], names: Collection[str] = ()) -> Self:
        """Weights are keyed by the features' names, or listed in order if there are none.

        A feature that is newer than the file has no weight.
        """
        weights = fields["weights"]
        if names:
            if unknown := weights.keys() - names:
                raise ValueError(f"the feature {min(unknown)!r} is unknown to this release")
            weights = [weights.get(name, 0) for name in names]
        return cls(checked_number(fields["bias"]), np.array(list(map(checked_number, weights))))

    def fields(self, decimals: int, names: Collection[str] = ()) -> dict[str, object]:
        listed = (self.weights.round(decimals) + 0.0).tolist()  # The sum turns -0.0 into 0.0.
        weights = dict(zip(names, listed, strict=True)) if names else listed
        return {"bias": round(self.bias, decimals), "weights": weights}

    def log_odds(self, features: Floats) -> Floats:
        # No matrix product: its last digit would depend on the other rows.
        log_odds: Floats = self.bias + (features * self.weights).sum(axis=1)
        return log_odds

    def probabilities(self, features: Floats) -> Floats:
        probabilities: Floats = np.exp(-np.logaddexp(0, -self.log_odds(features)))
        return probabilities


def checked_number(value: object) -> float:
    """Check a number from a model's file."""
    if not isinstance(value, int | float) or not abs(value) < 1e9:
        raise ValueError(f"{value!r:.40} is not a usable number")
    return float(value)
