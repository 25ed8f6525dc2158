"""What the levels of a correlation study share, and the levels made of segments."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.stats.correlation import ByGroup, Sample
from paraeval.stats.draws import Resampling
from paraeval.stats.grouped import Grouped
from paraeval.stats.metric_tests import BothWays, perm_both, swap_test, williams
from paraeval.stats.resampling import interval
from paraeval.stats.ties import calibrate_ties
from paraeval.studies.correlate.rows import Labels
from paraeval.studies.scores import MetricScores
from paraeval_client.results import studies
from paraeval_client.results.statistics import Interval
from paraeval_client.results.studies import Agreement

COMMON_STATISTICS = ("pearson", "spearman", "kendall", "kendall_c", "kendall_23", "accuracy")
_WHY_NOT_AT_THIS_LEVEL = {
    "kendall_like": "it is defined within items only",
    "soft_accuracy": "it is defined at system level only",
    "calibrated_accuracy": "it is defined on segments only",
}


class Draws(NamedTuple):
    """How often each item and each system was drawn. One row stands for all draws alike."""

    items: Floats  # [draws or 1, items]
    systems: Floats  # [draws or 1, systems]


Evaluate = Callable[[Draws, Sequence[str]], dict[str, Floats]]
"""Gives each named statistic's values, [draws or 1]."""


@dataclass(frozen=True)
class Design:
    """The judged rows, and how to analyse them."""

    human: MetricScores
    systems: Labels
    items: Labels
    pairs: Labels
    plan: Resampling
    resample: studies.Resampled
    test: studies.MetricTestName
    undefined_groups: studies.UndefinedGroups
    human_gap: float

    @property
    def whole(self) -> Draws:
        """The original data, as one draw that has every item and system once."""
        return Draws(np.ones((1, self.items.count)), np.ones((1, self.systems.count)))

    def intervals(self, evaluate: Evaluate, statistics: Sequence[str]) -> dict[str, Interval]:
        axes = {"items": self.items.count, "systems": self.systems.count}
        drawn = {name: count for name, count in axes.items() if self.resample in (name, "both")}
        drawn = {name: count for name, count in drawn.items() if count > 1}
        if not (drawn and statistics and self.plan.resamples):
            return {}
        rows = len(self.human.segments)
        streams: list[Iterator[Floats]] = [
            self.plan.counts(count, stream=stream, rows=rows)
            if name in drawn
            else repeat(np.ones((1, count)))
            for stream, (name, count) in enumerate(axes.items())
        ]
        blocks = [evaluate(draws, statistics) for draws in map(Draws, *streams)]
        found = {
            statistic: interval(
                np.concatenate([block[statistic] for block in blocks]),
                min(drawn.values()),
                self.plan.confidence,
            )
            for statistic in statistics
        }
        return {statistic: each for statistic, each in found.items() if each}


class Level(ABC):
    """One way to set scores side by side: across systems, within items or groups, or pooled."""

    def __init__(self, design: Design, groups: Labels, statistics: Sequence[str]) -> None:
        self.design, self.groups, self.statistics = design, groups, statistics
        self._swapped_together: Ints | None = None

    @abstractmethod
    def cells(self, scored: MetricScores) -> Floats:
        """The scores that this level correlates, negated if need be so that higher is better."""

    @abstractmethod
    def agreement(self, metric: MetricScores) -> Agreement:
        """Every statistic with its interval, or with the reason why it has no value."""

    @abstractmethod
    def by_group(self, sample: Sample, statistic: str) -> ByGroup:
        """Apply this level's rules on which groups count, and for how much."""

    @abstractmethod
    def why_undefined(self, statistic: str) -> str:
        """Explain why a statistic of this level came out as NaN."""

    def can_test(self, statistic: str) -> bool:
        if self.design.test == "williams":
            return statistic == "pearson" and self.groups.count == 1
        return statistic in self.statistics

    def test(self, statistic: str, first: MetricScores, second: MetricScores) -> BothWays:
        human, one, other = map(self.cells, (self.design.human, first, second))
        if self.design.test == "williams":
            return williams(human, one, other)

        def judge(rows: Grouped, weights: Floats) -> Floats:
            return self.by_group(Sample(rows, weights, gap=self.design.human_gap), statistic).mean()

        return perm_both(
            human, one, other, self.groups.codes, judge, self.design.plan, self._swapped_together
        )

    def _grouped(self, metric: MetricScores) -> Grouped:
        return Grouped(self.cells(self.design.human), self.cells(metric), self.groups.codes)

    def _summarise(
        self, evaluate: Evaluate, observed: dict[str, Floats], rows: Grouped, **more: Any
    ) -> Agreement:
        values: dict[str, Any] = {
            name: float(each[0]) for name, each in observed.items() if np.isfinite(each[0])
        }
        pearson = self.by_group(Sample(rows, np.ones((1, len(rows.order)))), "pearson")
        return Agreement(
            **values | more,
            groups=int(np.isfinite(pearson.values).sum()),
            intervals=self.design.intervals(evaluate, list(values)),
            undefined={
                name: self.why_undefined(name) if name in observed else _WHY_NOT_AT_THIS_LEVEL[name]
                for name in studies.STATISTICS
                if name not in values
            },
        )

    def _constant_side(self, where: str) -> str:
        if constant_within(self.cells(self.design.human), self.groups):
            return f"the human scores are constant{where}"
        return f"the metric is constant{where}"


class SegmentLevel(Level):
    """Correlates the rows within each `unit`, which is "item", "group", or "" for all at once."""

    def __init__(self, design: Design, groups: Labels, unit: str) -> None:
        own = ["kendall_like"] if unit == "item" else []
        super().__init__(design, groups, [*COMMON_STATISTICS, *own, "calibrated_accuracy"])
        self.unit = unit
        if design.test == "perm-items":
            self._swapped_together = design.items.codes
        # An item that makes up a group, when drawn twice, counts that group twice.
        self._axes = [
            (axis.codes[groups.first_rows()], True)
            if constant_within(axis.codes, groups)
            else (axis.codes, False)
            for axis in (design.items, design.systems)
        ]

    def cells(self, scored: MetricScores) -> Floats:
        return scored.sign * scored.segments

    def by_group(self, sample: Sample, statistic: str) -> ByGroup:
        found = sample.by_group(statistic)
        if self.unit and self.design.undefined_groups == "zero":
            return found._replace(values=np.nan_to_num(found.values))
        return found

    def agreement(self, metric: MetricScores) -> Agreement:
        rows = self._grouped(metric)
        epsilon = calibrate_ties(rows, self.design.plan.seed)

        def evaluate(draws: Draws, statistics: Sequence[str]) -> dict[str, Floats]:
            of_rows, of_groups = self._weights(draws)
            sample = Sample(rows, of_rows, epsilon, self.design.human_gap)
            return {name: self.by_group(sample, name).mean(of_groups) for name in statistics}

        observed = evaluate(self.design.whole, self.statistics)
        return self._summarise(evaluate, observed, rows, epsilon=epsilon)

    def can_test(self, statistic: str) -> bool:
        return super().can_test(statistic) and (
            statistic != "calibrated_accuracy" or self.unit == "item"
        )

    def test(self, statistic: str, first: MetricScores, second: MetricScores) -> BothWays:
        if statistic != "calibrated_accuracy":
            return super().test(statistic, first, second)
        # WMT swaps single pairs' verdicts. Pairs that share a row are not independent, so we swap
        # those of a whole item at once, which keeps the test at its level.
        one, other = self._calibrated_by_item(first), self._calibrated_by_item(second)
        return swap_test(
            self.groups.count,
            lambda swaps: ByGroup(np.where(swaps, other, one)).mean(),
            self.design.plan,
        )

    def why_undefined(self, statistic: str) -> str:
        if statistic == "kendall_like":
            return f"no two outputs for an item are {self.design.human_gap:g} human points apart"
        return self._constant_side(f" within each {self.unit}" if self.unit else "")

    def _calibrated_by_item(self, metric: MetricScores) -> Floats:
        rows = self._grouped(metric)
        epsilon = calibrate_ties(rows, self.design.plan.seed)
        return Sample(rows, np.ones((1, len(rows.order))), epsilon).calibrated_accuracy().values

    def _weights(self, draws: Draws) -> tuple[Floats, Floats]:
        of_rows, of_groups = np.ones((1, len(self.groups.codes))), np.ones((1, self.groups.count))
        for counts, (codes, weighs_groups) in zip(draws, self._axes, strict=True):
            if weighs_groups:
                of_groups = of_groups * counts.take(codes, axis=1)
            else:
                of_rows = of_rows * counts.take(codes, axis=1)
        return of_rows, of_groups


def unsupported(reason: str) -> Agreement:
    return Agreement(undefined=dict.fromkeys(studies.STATISTICS, reason))


def constant_within(values: Floats | Ints, groups: Labels) -> bool:
    return bool((values == values[groups.first_rows()][groups.codes]).all())
