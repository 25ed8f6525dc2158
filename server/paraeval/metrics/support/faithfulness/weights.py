"""The fitted numbers that turn a claim's features into the chance that it is supported."""

import functools
import hashlib
import json
from pathlib import Path

from paraeval.metrics.support.faithfulness.features import INFERRED, LEXICAL
from paraeval.stats.logistic import Logistic

_SEEN_BY_MODEL = {"mostly_absent": 3.0, "close_conflict": 3.0}
"""The model notices these faults too, so their least costs are lower beside it."""
FEATURES = {"faithfulness": LEXICAL, "faithfulness-deep": LEXICAL | _SEEN_BY_MODEL | INFERRED}


def weights_file(metric: str) -> Path:
    return Path(__file__).with_name("fitted") / f"{metric}.json"


@functools.cache
def fitted_weights(metric: str) -> Logistic:
    return Logistic.from_fields(json.loads(weights_file(metric).read_bytes()), FEATURES[metric])


def weights_checksum(metric: str) -> str:
    bias, weights = fitted_weights(metric)
    costs = 0.0 - weights
    return hashlib.sha256(repr([bias, *costs.tolist()]).encode()).hexdigest()[:8]
