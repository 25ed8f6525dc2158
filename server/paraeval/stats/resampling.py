"""Bootstrap intervals and paired tests over units, such as segments, documents or queries.

A system is given in one of two ways:

- `rows` [units, width] of additive statistics, with a `score` that turns [draws, width] sums into
  [draws] scores, or [draws, measures]. Sums have the type of the rows.
- For `recompute`, a `measure` that turns [draws, units] counts of how often each
  unit was drawn into [draws] or [draws, measures] values.

A result is a list with an entry per measure. An entry is None if the measure is undefined (NaN),
if there are no resamples, or if there are too few units.
"""

from collections.abc import Callable, Sequence
from itertools import repeat, starmap
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraeval.arrays import Floats
from paraeval.stats.draws import Resampling
from paraeval_client.results.statistics import Interval, PairedTest

Rows = NDArray[Any]
Score = Callable[[Rows], Floats]
Measure = Callable[[Floats], Floats]
Tests = list[PairedTest | None]

ROUNDING = 1e-11
"""Values that differ by less than this share of their size are tied."""
FEWEST_UNITS = 10
"""On fewer, a bootstrap's interval misses the true value far more often than it claims."""
_STUDENT_SERIES = [
    ([1, 1], 4),
    ([5, 16, 3], 96),
    ([3, 19, 17, -15], 384),
    ([79, 776, 1482, -1920, -945], 92160),
]
"""Fisher's expansion of Student's quantile, in the square of the normal one."""
_FREEDOM_PER_SQUARE = 2.3
"""With so many degrees of freedom for each unit of that square, it is right to five places."""


class Bootstrap(NamedTuple):
    """One system's values on the data and on its resamples."""

    observed: Floats  # [measures]
    drawn: Floats  # [resamples, measures]
    units: int

    def intervals(self, confidence: float) -> list[Interval | None]:
        return [interval(drawn, self.units, confidence) for drawn in self.drawn.T]

    def against(self, baseline: "Bootstrap", differing_units: int, widened: float = 1) -> Tests:
        """The paired bootstrap test: how often the difference strays from itself by its own size.

        On a few units the bootstrap sees too little spread, so p is never put below the chance
        that all the units that differ favour one side. The spread can also be `widened`.
        """
        observed = self.observed - baseline.observed
        strayed = widened * (self.drawn - baseline.drawn - observed)
        extreme = _count_extreme(strayed, self.observed, baseline.observed)
        draws = np.isfinite(strayed).sum(axis=0)
        floor = min(1.0, 2.0 ** (1 - differing_units))
        return _tests(observed, np.maximum((extreme + 1) / (draws + 1), floor), draws, exact=False)


def randomization(baseline: Rows, rows: Rows, score: Score, plan: Resampling) -> Tests:
    """Approximate randomisation, which is exact when few enough units differ."""
    return randomize_pairs([baseline, rows], [(0, 1)], score, plan)[0]


def bootstrap(systems: Sequence[Rows], score: Score, plan: Resampling) -> list[Bootstrap]:
    """Resample all the systems with the same draws."""
    return bootstrap_each([(systems, score)], plan)[0]


def bootstrap_each(
    metrics: Sequence[tuple[Sequence[Rows], Score]], plan: Resampling
) -> list[list[Bootstrap]]:
    """`bootstrap` under several metrics. Drawing costs more than summing, so it is done once."""

    def additive(systems: Sequence[Rows], score: Score) -> Measure:
        summed = _summing(systems)
        return lambda counts: np.hstack([_columns(score(sums)) for sums in summed(counts)])

    units, count = len(metrics[0][0][0]), len(metrics[0][0])
    return [
        list(map(Bootstrap, np.split(observed, count), np.hsplit(drawn, count), repeat(units)))
        for observed, drawn, _ in recompute(units, list(starmap(additive, metrics)), plan)
    ]


def recompute(units: int, measures: Sequence[Measure], plan: Resampling) -> list[Bootstrap]:
    """Apply all the measures to the same draws."""
    blocks = [[_columns(measure(np.ones((1, units))))] for measure in measures]
    for counts in plan.counts(units) if units else ():
        for values, measure in zip(blocks, measures, strict=True):
            values.append(_columns(measure(counts)))
    return [Bootstrap(values[0], values[1:], units) for values in map(np.concatenate, blocks)]


def randomize_pairs(
    systems: Sequence[Rows], pairs: Sequence[tuple[int, int]], score: Score, plan: Resampling
) -> list[Tests]:
    """Test each (baseline, system) pair of places in `systems`, all with the same swaps."""
    totals = [rows.sum(axis=0) for rows in systems]
    if plan.is_exact(len(few := differing(systems))):
        systems = [rows[few] for rows in systems]
    if not pairs:
        return []
    summed, units = _summing(systems), len(systems[0])
    observed = np.array([_columns(score(total[np.newaxis]))[0] for total in totals])
    baselines, others = (observed[list(side)] for side in zip(*pairs, strict=True))
    extreme, draws = np.zeros_like(others), np.zeros_like(others)  # [pairs, measures]
    for traded in map(summed, plan.swaps(units)):
        for at, (first, second) in enumerate(pairs):
            gained = traded[second] - traded[first]
            differences = _columns(score(totals[second] - gained) - score(totals[first] + gained))
            extreme[at] += _count_extreme(differences, others[at], baselines[at])
            draws[at] += np.isfinite(differences).sum(axis=0)
    exact = plan.is_exact(units)
    # Trying every swap includes the data as they are; random draws add them.
    p_values = extreme / np.maximum(draws, 1) if exact else (extreme + 1) / (draws + 1)
    return [_tests(*pair, exact) for pair in zip(others - baselines, p_values, draws, strict=True)]


def differing(systems: Sequence[Rows]) -> Rows:
    """The places of the units on which the systems are not all alike."""
    return np.flatnonzero(np.any([(rows != systems[0]).any(axis=1) for rows in systems], axis=0))


def interval(drawn: Floats, units: float, confidence: float) -> Interval | None:
    """Hesterberg's expanded percentile interval, which keeps its coverage on few units."""
    defined = drawn[np.isfinite(drawn)]
    if units < 2 or len(defined) < max(2, len(drawn) / 2):
        return None
    normal = NormalDist()
    tail = normal.cdf(widening(units, confidence) * normal.inv_cdf((1 - confidence) / 2))
    low, high = np.quantile(defined, [tail, 1 - tail]).tolist()
    return Interval(low, high)


def widening(units: float, confidence: float) -> float:
    """By what factor a bootstrap of so many units underrates an interval's width."""
    tail, freedom = (1 - confidence) / 2, units - 1
    normal = NormalDist().inv_cdf(tail)
    if freedom < max(FEWEST_UNITS - 1, _FREEDOM_PER_SQUARE * normal**2):
        from scipy.special import stdtrit  # It takes longer to load than most runs do to resample.

        ratio = stdtrit(freedom, tail) / normal
    else:
        terms = [np.polyval(factors, normal**2) / divisor for factors, divisor in _STUDENT_SERIES]
        ratio = 1 + sum(term / freedom**power for power, term in enumerate(terms, 1))
    return float(np.sqrt(units / freedom) * ratio)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust a family of p-values, so that the chance of any false rejection stays at the level."""
    given = np.array(p_values, np.float64)
    order = given.argsort()
    adjusted = np.empty_like(given)
    adjusted[order] = np.maximum.accumulate(given[order] * np.arange(len(given), 0, -1))
    return [min(1.0, value) for value in adjusted.tolist()]


def _summing(systems: Sequence[Rows]) -> Callable[[Floats], list[Rows]]:
    """Return a function that sums each system's rows under [draws, units] weights."""
    values, kind = np.hstack(systems, dtype=np.float64), systems[0].dtype
    return lambda weights: [
        sums.astype(kind, "C") for sums in np.hsplit(weights @ values, len(systems))
    ]


def _count_extreme(differences: Floats, system: Floats, baseline: Floats) -> Rows:
    slack = ROUNDING * np.maximum(np.abs(system), np.abs(baseline))
    extreme: Rows = (np.abs(differences) >= np.abs(system - baseline) - slack).sum(axis=0)
    return extreme


def _tests(differences: Floats, p_values: Floats, draws: Rows, exact: bool) -> Tests:
    return [
        PairedTest(difference, p_value, exact) if count and np.isfinite(difference) else None
        for difference, p_value, count in zip(
            differences.tolist(), p_values.tolist(), draws, strict=True
        )
    ]


def _columns(values: Floats) -> Floats:
    return np.asarray(values, np.float64).reshape(len(values), -1)
