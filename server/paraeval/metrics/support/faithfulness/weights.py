"""The fitted numbers that turn a claim's features into the chance that it is supported."""

import functools
import hashlib
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats
from paraeval.metrics.support.faithfulness.features import INFERRED, LEXICAL

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_SEEN_BY_MODEL = {"mostly_absent": 3.0, "close_conflict": 3.0}
"""The model notices these faults too, so their least costs are lower beside it."""
FEATURES = {"faithfulness": LEXICAL, "faithfulness-deep": LEXICAL | _SEEN_BY_MODEL | INFERRED}


class Weights(NamedTuple):
    bias: float
    costs: Floats  # [features], in log odds

    def probabilities(self, features: Floats) -> Floats:
        # No matrix product: its last digit would depend on the other rows.
        log_odds = self.bias - (features * self.costs).sum(axis=1)
        probabilities: Floats = np.exp(-np.logaddexp(0, -log_odds))
        return probabilities

    @property
    def checksum(self) -> str:
        return hashlib.sha256(repr([self.bias, *self.costs.tolist()]).encode()).hexdigest()[:8]


@functools.cache
def fitted_weights(metric: str) -> Weights:
    fitted = json.loads(WEIGHTS_FILE.read_text("utf-8"))[metric]
    return Weights(fitted["bias"], np.array([fitted[name] for name in FEATURES[metric]]))
