"""Maximising agreement over parameters.

Scoring every judged row is slow, and scores are nearly linear in the parameters. So each round
measures the slopes once, and optimises on the straight-line model within a shrinking step.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from paraeval.arrays import Floats, Ints
from paraeval.grading.parameters import Parameters

Bounds = Mapping[str, tuple[float, float]]

_STEPS = (0.5, 0.3, 0.15, 0.05)
_NUDGE = 1e-3
_LEAST_SPREAD = 0.003
"""Keeps a group whose scores are all but equal from steering the fit."""
_SOFTNESS = 0.15
"""How blurred the line between winning and losing is, relative to the spread of the margins."""


class Goal(Protocol):
    scores: Callable[[Parameters], Floats]

    def gain(self, scores: Floats) -> tuple[float, Floats]:
        """What these scores are worth, and its gradient."""


class Agreement:
    """The square root of mean Pearson's r within groups, so that a set with low r counts too."""

    def __init__(
        self, scores: Callable[[Parameters], Floats], human: Floats, groups: Ints, weight: float
    ) -> None:
        self.scores, self._weight = scores, weight
        self._groups = np.unique(groups, return_inverse=True)[1]
        self._sizes = np.bincount(self._groups)
        centred = self._centred(human)
        norms = np.sqrt(np.bincount(self._groups, centred**2))
        self._is_defined = norms > 1e-9
        self._human = centred / np.where(self._is_defined, norms, np.inf)[self._groups]

    @property
    def is_defined(self) -> bool:
        return bool(self._is_defined.any())

    def gain(self, scores: Floats) -> tuple[float, Floats]:
        centred, groups = self._centred(scores), self._groups
        norms = np.sqrt(np.bincount(groups, centred**2) + self._sizes * _LEAST_SPREAD**2)
        each = np.bincount(groups, centred * self._human) / norms
        gradient = (self._human - (each / norms)[groups] * centred) / norms[groups]
        root = np.sqrt(max(each.sum(), 1e-9) / self._is_defined.sum())
        return 4 * self._weight * root, 2 * self._weight / root * gradient / self._is_defined.sum()

    def _centred(self, values: Floats) -> Floats:
        return values - (np.bincount(self._groups, values) / self._sizes)[self._groups]


class Preference:
    """A cost if the first half of the scores beats the second half less often than is wanted."""

    def __init__(
        self, scores: Callable[[Parameters], Floats], wanted: float, weight: float
    ) -> None:
        self.scores, self._wanted, self._weight = scores, wanted, weight

    def gain(self, scores: Floats) -> tuple[float, Floats]:
        better, worse = np.split(scores, 2)
        softness = _SOFTNESS * (better - worse).std()
        wins = expit((better - worse) / softness)
        shortfall = max(0.0, self._wanted - wins.mean())
        slope = 2 * self._weight * shortfall * wins * (1 - wins) / softness / len(wins)
        return -self._weight * shortfall**2, np.concatenate([slope, -slope])


def optimise(goals: Sequence[Goal], bounds: Bounds, pull: float) -> Parameters:
    """`pull` holds each parameter near the middle of its bounds, which helps on unseen sets."""
    lows, highs = np.array(list(bounds.values())).T
    free = np.flatnonzero(highs > lows)

    def parameters(shares: Floats) -> Parameters:
        values = lows.astype(float)
        values[free] += shares * (highs - lows)[free]
        return Parameters(**dict(zip(bounds, values.tolist(), strict=True)))

    shares = np.full(len(free), 0.5)
    for step in _STEPS:
        nudged = [parameters(shares + nudge) for nudge in _NUDGE * np.eye(len(free))]
        starts = [goal.scores(parameters(shares)) for goal in goals]
        slopes = [
            (np.array(list(map(goal.scores, nudged))) - start) / _NUDGE
            for goal, start in zip(goals, starts, strict=True)
        ]
        shares = _best_step(list(zip(goals, starts, slopes, strict=True)), shares, step, pull)
    return Parameters(*(round(value, 2) for value in parameters(shares)))


def _best_step(
    models: list[tuple[Goal, Floats, Floats]], origin: Floats, step: float, pull: float
) -> Floats:
    def loss(shares: Floats) -> tuple[float, Floats]:
        value, gradient = pull * ((shares - 0.5) ** 2).sum(), 2 * pull * (shares - 0.5)
        for goal, start, slopes in models:
            gain, by_score = goal.gain(start + (shares - origin) @ slopes)
            value, gradient = value - gain, gradient - slopes @ by_score
        return value, gradient

    limits = np.clip(np.column_stack([origin - step, origin + step]), 0, 1)
    best: Floats = minimize(loss, origin, jac=True, bounds=limits, options={"maxiter": 40}).x
    return best
