"""Fitting the chance that a claim is supported to people's labels of claims and summaries."""

import json
from collections.abc import Iterable

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.support.judge.verdicts import FEATURES, features_of
from paraeval.stats.logistic import Logistic
from paraeval.stats.logistic_fitting import fit_logistic
from tools.fits.faithfulness.examples import SETS, Labelled, labelled

_PENALTY = 2e-3
_DECIMALS = 3


def fitted_file(metric: str) -> str:
    has_model = metric == "faithfulness-deep"
    model = fit(has_model, training_sets(has_model).values())
    return json.dumps(model.fields(_DECIMALS, FEATURES[has_model]), indent=1) + "\n"


def training_sets(has_model: bool) -> dict[str, Labelled]:
    """Only the written pairs have Markdown and other languages, which only a model can read."""
    return {name: labelled(name, has_model) for name in (*SETS, *["tuning"] * has_model)}


def fit(has_model: bool, sets: Iterable[Labelled]) -> Logistic:
    """A group is faithful just when all of its claims are. The sets count equally."""
    features, groups, labels = zip(*map(_groups, sets), strict=True)
    firsts = np.cumsum([0, *map(len, labels)])[:-1]
    greatest = -np.array(list(FEATURES[has_model].values()))
    model = fit_logistic(
        np.vstack(features),
        np.hstack(labels),
        np.hstack([np.full(len(own), 1 / len(own)) for own in labels]),
        penalty=_PENALTY,
        bounds=[(-np.inf, weight) for weight in greatest],
        groups=np.hstack([own + first for own, first in zip(groups, firsts, strict=True)]),
        start=Logistic(2.0, greatest),
    )
    return Logistic.from_fields(model.fields(_DECIMALS))


def _groups(own: Labelled) -> tuple[Floats, Ints, Bools]:
    """Return the unsettled claims' features, their groups, and whether each group is faithful.

    A claim is a group by itself where people marked the faults, and else a summary is.
    """
    kept = np.hstack([each.has_evidence & ~each.is_copy for each in own.signs])
    features = np.vstack(list(map(features_of, own.signs)))[kept]
    if own.is_marked.any():
        return features, np.arange(kept.sum()), ~own.is_marked[kept]
    rows, groups = np.unique(own.owners[kept], return_inverse=True)
    return features, groups, own.is_faithful[rows]
