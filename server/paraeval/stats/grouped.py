"""Correlations and pair counts within groups of rows, under many weightings of the rows at once.

A weight says how often a row is in the sample. That covers the bootstrap, and PERM-BOTH too, so
the rows are sorted once and each draw takes O(n log n) at most.
"""

from typing import NamedTuple

import numpy as np

from paraeval.arrays import FloatMatrix, Floats, Ints
from paraeval.runtime.kernels import inner_kernel, kernel


class PairCounts(NamedTuple):
    """Each is [draws, groups]. A row makes no pair with its own repeats."""

    pairs: Floats
    preferred: Floats
    """Pairs in which people prefer one row."""
    separated: Floats
    """Pairs in which the metric does."""
    concordant: Floats
    """Pairs in which both prefer the same row."""
    human_ties: Floats
    """Pairs that are tied for people alone."""
    rows: Floats
    distinct: Floats
    """The number of distinct values on the side that has fewer."""

    @property
    def discordant(self) -> Floats:
        return self.separated - self.concordant - self.human_ties

    @property
    def agreeing(self) -> Floats:
        """Concordant, or tied on both sides."""
        return self.concordant + self.pairs - self.preferred - self.human_ties


_PAIRS, _PREFERRED, _SEPARATED, _CONCORDANT, _HUMAN_TIES, _ROWS, _DISTINCT = range(7)


class Grouped:
    """Finite human and metric scores, with each row's group as a number from 0."""

    def __init__(self, human: Floats, metric: Floats, groups: Ints) -> None:
        self.order = np.lexsort((metric, groups))
        self.human, self.metric = human[self.order], metric[self.order]
        self.groups = groups[self.order]
        self.sizes = np.bincount(groups)
        self.bounds = np.append(0, self.sizes.cumsum())
        # numpy orders complex numbers by real part and then imaginary part.
        self._human_values = np.unique(self.groups + 1j * self.human)
        self._first_ranks = self._human_values.real.searchsorted(self.groups)
        self._ranks = self._values_up_to(self.human) - 1

    def correlations(self, weights: Floats, *, ranked: bool = False) -> Floats:
        """Pearson's r, or Spearman's if `ranked`: [draws, rows] weights give [draws, groups].

        It is NaN where either side is constant.
        """
        weights = np.ascontiguousarray(weights, np.float64)
        return _correlate(
            self.human, self.metric, self._ranks, self.order, self.bounds, weights, ranked
        )

    def pair_counts(self, weights: Floats, *, epsilon: float = 0, gap: float = 0) -> PairCounts:
        """The metric prefers a row by more than `epsilon`, and people by `gap` or more.

        With a gap, only `preferred` and `concordant` have a meaning.
        """
        beaten = self._values_up_to(self.human - gap) if gap else self._ranks
        weights = np.ascontiguousarray(weights, np.float64)
        counted = _count_pairs(
            self.metric, self._ranks, beaten, self.order, self.bounds, weights, float(epsilon)
        )
        return PairCounts(*counted)

    def _values_up_to(self, limits: Floats) -> Ints:
        """For each row, how many distinct human scores of its group are at most its limit."""
        places = self._human_values.searchsorted(self.groups + 1j * limits, side="right")
        return places - self._first_ranks


@inner_kernel
def _keep_drawn(weights: Floats, order: Ints, start: int, end: int, rows: Ints, w: Floats) -> int:
    """List the group's rows that have weight, in the metric's order. Returns their number."""
    count = 0
    for row in range(start, end):
        rows[count], w[count] = row, weights[order[row]]
        count += w[count] > 0
    return count


@kernel
def _correlate(
    human: Floats,
    metric: Floats,
    ranks: Ints,
    order: Ints,
    bounds: Ints,
    weights: FloatMatrix,
    ranked: bool,
) -> FloatMatrix:
    found = np.empty((len(weights), len(bounds) - 1))
    size = len(order)
    rows = np.empty(size, np.int64)
    x, y, w, by_rank = np.empty(size), np.empty(size), np.empty(size), np.empty(size)
    for draw in range(len(weights)):
        drawn = weights[draw]
        for group in range(len(bounds) - 1):
            count = _keep_drawn(drawn, order, bounds[group], bounds[group + 1], rows, w)
            for i in range(count):
                x[i], y[i] = metric[rows[i]], human[rows[i]]
            if ranked:
                _rank_sorted(x, w, count)
                _sum_by_rank(ranks, rows, w, count, bounds[group + 1] - bounds[group], by_rank)
                for i in range(count):
                    rank = ranks[rows[i]]
                    y[i] = (by_rank[rank] + (by_rank[rank - 1] if rank else 0.0)) / 2
            found[draw, group] = _pearson(x, y, w, count)
    return found


@inner_kernel
def _rank_sorted(values: Floats, w: Floats, count: int) -> None:
    """Replace sorted values by their ranks, with ties at the middle of their run."""
    start, before = 0, 0.0
    while start < count:
        end, tied = start, 0.0
        while end < count and values[end] == values[start]:
            tied += w[end]
            end += 1
        for i in range(start, end):
            values[i] = before + tied / 2
        start, before = end, before + tied


@inner_kernel
def _sum_by_rank(ranks: Ints, rows: Ints, w: Floats, count: int, size: int, sums: Floats) -> int:
    """Set `sums[r]` to the weight of the human ranks up to r. Returns how many ranks occur."""
    for rank in range(size):
        sums[rank] = 0.0
    for i in range(count):
        sums[ranks[rows[i]]] += w[i]
    distinct, total = 0, 0.0
    for rank in range(size):
        distinct += sums[rank] > 0
        total += sums[rank]
        sums[rank] = total
    return distinct


@inner_kernel
def _pearson(x: Floats, y: Floats, w: Floats, count: int) -> float:
    # Measuring from the first row makes the spread of a constant side exactly zero.
    total = mean_x = mean_y = xx = yy = xy = 0.0
    for i in range(count):
        total += w[i]
        mean_x += w[i] * (x[i] - x[0])
        mean_y += w[i] * (y[i] - y[0])
    mean_x, mean_y = mean_x / total, mean_y / total
    for i in range(count):
        dx, dy = x[i] - x[0] - mean_x, y[i] - y[0] - mean_y
        xx += w[i] * dx * dx
        yy += w[i] * dy * dy
        xy += w[i] * dx * dy
    if xx == 0 or yy == 0:
        return np.nan
    return max(-1.0, min(1.0, float(xy / np.sqrt(xx) / np.sqrt(yy))))


@kernel
def _count_pairs(
    metric: Floats,
    ranks: Ints,
    beaten: Ints,
    order: Ints,
    bounds: Ints,
    weights: FloatMatrix,
    epsilon: float,
) -> Floats:
    """People prefer a row to those whose human rank is below `beaten[row]`."""
    counted = np.empty((_DISTINCT + 1, len(weights), len(bounds) - 1))
    size = len(order)
    rows = np.empty(size, np.int64)
    w, by_rank, tree = np.empty(size), np.empty(size), np.empty(size + 1)
    for draw in range(len(weights)):
        drawn = weights[draw]
        for group in range(len(bounds) - 1):
            count = _keep_drawn(drawn, order, bounds[group], bounds[group + 1], rows, w)
            levels, distinct, total, pairs, preferred = 0, 0, 0.0, 0.0, 0.0
            for i in range(count):
                levels = max(levels, ranks[rows[i]] + 1)
                distinct += i == 0 or metric[rows[i]] != metric[rows[i - 1]]
                pairs += w[i] * total
                total += w[i]
            distinct = min(distinct, _sum_by_rank(ranks, rows, w, count, levels, by_rank))
            for i in range(count):
                preferred += w[i] * by_rank[beaten[rows[i]] - 1] if beaten[rows[i]] else 0.0
            swept = _sweep(metric, ranks, beaten, rows, w, count, levels, epsilon, by_rank, tree)
            cell = counted[:, draw, group]
            cell[_SEPARATED], cell[_CONCORDANT], cell[_HUMAN_TIES] = swept
            cell[_PAIRS], cell[_PREFERRED] = pairs, preferred
            cell[_ROWS], cell[_DISTINCT] = total, distinct
    return counted


@inner_kernel
def _sweep(
    metric: Floats,
    ranks: Ints,
    beaten: Ints,
    rows: Ints,
    w: Floats,
    count: int,
    levels: int,
    epsilon: float,
    passed: Floats,
    tree: Floats,
) -> tuple[float, float, float]:
    """Go up the metric's order, keeping the rows left behind in a Fenwick tree by human rank."""
    for rank in range(levels):
        passed[rank] = tree[rank + 1] = 0.0
    behind, total, separated, concordant, human_ties = 0, 0.0, 0.0, 0.0, 0.0
    for i in range(count):
        while metric[rows[i]] - metric[rows[behind]] > epsilon:
            node = ranks[rows[behind]] + 1
            passed[node - 1] += w[behind]
            total += w[behind]
            while node <= levels:
                tree[node] += w[behind]
                node += node & -node
            behind += 1
        node, lower = beaten[rows[i]], 0.0
        while node > 0:
            lower += tree[node]
            node -= node & -node
        separated += w[i] * total
        concordant += w[i] * lower
        human_ties += w[i] * passed[ranks[rows[i]]]
    return separated, concordant, human_ties
