"""Fitting a logistic model. It stands apart because scipy's optimisers are slow to import."""

from collections.abc import Iterable

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from paraeval.arrays import Bools, Floats, Ints
from paraeval.stats.logistic import Logistic

_FREE = (-np.inf, np.inf)
_BIAS_PENALTY = 1e-6
"""Keeps the bias finite where all the labels are the same."""


def fit_logistic(
    features: Floats,
    labels: Floats | Bools,
    importances: Floats,
    *,
    penalty: float,
    bounds: Iterable[tuple[float, float]] | None = None,
    groups: Ints | None = None,
    start: Logistic | None = None,
) -> Logistic:
    """Maximise the labels' weighted log likelihood, less `penalty` / 2 times the squared weights.

    A label may be a share between 0 and 1. Each weight keeps within its `bounds`. With `groups`,
    which gives each row's, labels and importances are those of groups, and a group is true just
    when all of its rows are. Without a `start`, the search begins at even odds for the mean row.
    """
    centre = np.zeros_like(start.weights) if start else features.mean(axis=0)
    design = np.column_stack([features - centre, np.ones(len(features))])
    penalties = np.append(np.full(len(centre), penalty), _BIAS_PENALTY)

    def loss(weights: Floats) -> tuple[float, Floats]:
        rows = design @ weights
        odds = rows if groups is None else _log_odds_of_all(rows, groups)
        misfit = importances @ (np.logaddexp(0, odds) - labels * odds)
        slopes = importances * (expit(odds) - labels)
        if groups is not None:
            slopes = (slopes / expit(-odds))[groups] * expit(-rows)
        return misfit + penalties @ weights**2 / 2, slopes @ design + penalties * weights

    limits = [*(bounds or [_FREE] * len(centre)), _FREE]
    first = np.append(start.weights, start.bias) if start else np.zeros(len(limits))
    best = minimize(loss, first, jac=True, method="L-BFGS-B", bounds=limits).x
    return Logistic(float(best[-1] - centre @ best[:-1]), best[:-1])


def _log_odds_of_all(rows: Floats, groups: Ints) -> Floats:
    log_chances = np.minimum(np.bincount(groups, log_expit(rows)), -1e-9)
    log_odds: Floats = log_chances - np.log(-np.expm1(log_chances))
    return log_odds
