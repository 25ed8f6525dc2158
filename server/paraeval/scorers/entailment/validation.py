"""Choosing a recogniser's settings by cross-validation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.runtime.caller import check_caller
from paraeval.text.batch import find_distinct

Setting = TypeVar("Setting")

FOLDS = 10


class Examples(NamedTuple):
    features: Floats  # [examples, features]
    labels: Bools
    weights: Floats  # 1 for a real pair, and less for one that was made up
    folds: Ints

    def among(self, chosen: Bools) -> "Examples":
        return Examples._make(column[chosen] for column in self)


def deal_folds(texts: list[str]) -> Ints:
    """Pairs that share a text share a fold."""
    distinct, places = find_distinct(texts)
    return np.random.default_rng(0).permutation(len(distinct))[places] % FOLDS


def choose(
    examples: Examples,
    settings: Sequence[Setting],
    fit: Callable[[Examples, Setting], Callable[[Floats], Floats]],
) -> tuple[Setting, float]:
    """Return the setting with the least Brier loss on held-out real pairs, and its accuracy."""
    held_out = np.empty((len(settings), len(examples.labels)))
    for fold in np.unique(examples.folds):
        out = examples.folds == fold
        for at, setting in enumerate(settings):
            check_caller.get()()
            held_out[at, out] = fit(examples.among(~out), setting)(examples.features[out])
    real = examples.weights == 1
    probabilities, labels = held_out[:, real], examples.labels[real]
    best = ((probabilities - labels) ** 2).sum(axis=1).argmin()
    return settings[best], float(((probabilities[best] > 0.5) == labels).mean())
