"""Growing the UCD system's decision tree, in the form that a model file holds.

The paper's learner is C5.0. This is CART with the same criterion, information gain.
"""

from typing import Any

import numpy as np
from scipy.special import entr

from paraeval.arrays import Floats, Ints
from paraeval.metrics.support.recognisers.ucd_features import FEATURES
from paraeval.scorers.entailment.validation import Examples

Tree = dict[str, Any]


def grow(examples: Examples, depth: int, leaf_size: int) -> Tree:
    """A node's probability is its share of entailing pairs, with Laplace's correction."""
    pairs, positives = len(examples.labels), int(examples.labels.sum())
    node = {"probability": (positives + 1) / (pairs + 2), "pairs": pairs}
    if not (depth and 0 < positives < pairs and (split := _best_split(examples, leaf_size))):
        return node
    feature, threshold = split
    is_above = examples.features[:, feature] > threshold
    return node | {
        "feature": FEATURES[feature],
        "threshold": threshold,
        "up_to": grow(examples.among(~is_above), depth - 1, leaf_size),
        "above": grow(examples.among(is_above), depth - 1, leaf_size),
    }


def probabilities(tree: Tree, features: Floats) -> Floats:
    if "feature" not in tree:
        return np.full(len(features), tree["probability"])
    is_above = features[:, FEATURES.index(tree["feature"])] > tree["threshold"]
    up_to, above = (probabilities(tree[side], features) for side in ("up_to", "above"))
    return np.where(is_above, above, up_to)


def _best_split(examples: Examples, leaf_size: int) -> tuple[int, float] | None:
    """Of equally good splits, take the first feature's lowest threshold."""
    # In single precision, so that no split falls between values that differ only by rounding.
    columns = examples.features.T.astype(np.float32).astype(np.float64)
    order = columns.argsort(axis=1)
    values = np.take_along_axis(columns, order, axis=1)
    sizes, positives = np.arange(1, len(examples.labels)), examples.labels[order].cumsum(axis=1)
    below, above = positives[:, :-1], positives[:, -1:] - positives[:, :-1]
    allowed = (np.diff(values) > 0) & (np.minimum(sizes, sizes[::-1]) >= leaf_size)
    if not allowed.any():
        return None
    costs = np.where(allowed, _entropy(below, sizes) + _entropy(above, sizes[::-1]), np.inf)
    feature, at = divmod(int(costs.argmin()), len(sizes))
    return feature, float(values[feature, at : at + 2].mean())


def _entropy(positives: Ints, sizes: Ints) -> Floats:
    total: Floats = sizes * (entr(positives / sizes) + entr((sizes - positives) / sizes))
    return total
