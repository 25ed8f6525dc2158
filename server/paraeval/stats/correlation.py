"""The statistics of agreement between a metric and people, averaged over groups of rows.

The definitions are those of the WMT metrics task's mt-metrics-eval.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats
from paraeval.stats.grouped import Grouped, PairCounts, Weights

DIRECT_ASSESSMENT_GAP = 25.0


class ByGroup(NamedTuple):
    """A statistic's value in each group, NaN where it is undefined."""

    values: Floats  # [draws, groups]
    shares: Floats | float = 1.0
    """Each group's weight in the mean."""

    def mean(self, counts: Floats | None = None) -> Floats:
        """Average the defined groups, each taken `counts` [draws, groups] times. Gives [draws]."""
        terms = self.terms()
        total, weight = terms.sum(axis=2) if counts is None else np.vecdot(terms, counts)
        return ratio(total, weight)

    def terms(self) -> Floats:
        """What each group adds to the mean's numerator and denominator, as [2, draws, groups]."""
        defined = np.isfinite(self.values)
        weights = defined * self.shares
        return np.array([np.where(defined, self.values, 0) * weights, weights])


@dataclass(frozen=True)
class Sample:
    """Grouped rows under their weights. Statistics that need the same counts share them."""

    rows: Grouped
    weights: Weights
    epsilon: float = 0.0
    """Metric differences up to this are ties in `calibrated_accuracy`."""
    gap: float = DIRECT_ASSESSMENT_GAP
    """The least human difference that counts in `kendall_like`."""

    @cached_property
    def counts(self) -> PairCounts:
        return self.rows.pair_counts(self.weights)

    def pearson(self) -> ByGroup:
        return ByGroup(self.rows.correlations(self.weights))

    def spearman(self) -> ByGroup:
        return ByGroup(self.rows.correlations(self.weights, ranked=True))

    def kendall(self) -> ByGroup:
        """Tau-b, which is scipy's default."""
        n = self.counts
        return ByGroup(ratio(n.concordant - n.discordant, np.sqrt(n.preferred * n.separated)))

    def kendall_c(self) -> ByGroup:
        n = self.counts
        lead = n.concordant - n.discordant
        return ByGroup(ratio(2 * lead * n.distinct, n.rows**2 * (n.distinct - 1)))

    def kendall_23(self) -> ByGroup:
        return ByGroup(2 * self.accuracy().values - 1)

    def kendall_like(self) -> ByGroup:
        """Only the pairs that people clearly tell apart count, and a metric's tie is an error."""
        n = self.rows.pair_counts(self.weights, gap=self.gap)
        return ByGroup(2 * ratio(n.concordant, n.preferred) - 1, n.preferred)

    def accuracy(self) -> ByGroup:
        """The share of pairs with the same verdict on both sides, ties included (acc-23)."""
        return ByGroup(ratio(self.counts.agreeing, self.counts.pairs))

    def calibrated_accuracy(self) -> ByGroup:
        n = (
            self.rows.pair_counts(self.weights, epsilon=self.epsilon)
            if self.epsilon
            else self.counts
        )
        return ByGroup(ratio(n.agreeing, n.pairs))

    def auc(self) -> ByGroup:
        """The share of people's preferences that the metric follows. Its ties count as half."""
        n = self.counts
        return ByGroup((1 + ratio(n.concordant - n.discordant, n.preferred)) / 2)

    def by_group(self, statistic: str) -> ByGroup:
        method: Callable[[], ByGroup] = getattr(self, statistic)
        return method()


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    return numerator / np.where(denominator > 0, denominator, np.nan)
