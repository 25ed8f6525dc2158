"""The system level of a correlation study, within each language pair."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from paraeval.arrays import Floats, Ints
from paraeval.stats.correlation import ByGroup, Sample
from paraeval.stats.grouped import Grouped
from paraeval.stats.metric_tests import BothWays, standardized, swap_test
from paraeval.stats.soft_accuracy import SystemPairs
from paraeval.studies.correlate.levels import COMMON_STATISTICS, Design, Draws, Level
from paraeval.studies.correlate.rows import Labels
from paraeval.studies.scores import MetricScores
from paraeval_client.results.studies import Agreement

MAX_SOFT_SYSTEMS = 200
_POOLED_OVER_PAIRS = ("accuracy", "kendall_23")
_SOFT = "soft_accuracy"


class SystemTotals:
    """Turns counts of drawn items into each system's score."""

    def __init__(self, design: Design, scored: MetricScores) -> None:
        self._scored, self._width = scored, scored.rows.shape[1]
        cells = design.systems.codes[:, np.newaxis] * self._width + np.arange(self._width)
        self._by_item = csr_array(
            (scored.rows.ravel(), (cells.ravel(), design.items.codes.repeat(self._width))),
            dtype=np.float64,
        )

    def sums(self, items: Floats) -> Floats:
        """Return each system's summed statistics, `[draws, systems, width]`."""
        sums: Floats = (self._by_item @ items.T).T.reshape(len(items), -1, self._width)
        return sums

    def scores(self, items: Floats) -> Floats:
        """Return each system's score, `[draws, systems]`."""
        sums = self.sums(items).reshape(-1, self._width).astype(self._scored.rows.dtype, "C")
        return self._scored.score(sums).reshape(len(items), -1)

    def cells(self, items: Floats) -> Floats:
        """Return scores in which higher is better, rounded so that float error breaks no tie."""
        scale = self._scored.sign * float(np.abs(self._scored.segments).max() or 1)
        return (self.scores(items) / scale).round(12)


class CompleteRows(NamedTuple):
    """One language pair's rows, for the items on which all of its systems were judged."""

    rows: Ints  # [systems, items]
    pairs: SystemPairs


class SystemLevel(Level):
    def __init__(self, design: Design) -> None:
        pairs = Labels(design.pairs.codes[design.systems.first_rows()], design.pairs.count)
        super().__init__(design, pairs, [*COMMON_STATISTICS, _SOFT])
        self._sizes = np.bincount(pairs.codes)
        self._human = SystemTotals(design, design.human)
        matrices = (
            complete_rows(rows, design.systems.codes, design.items.codes)
            for rows in design.pairs.members()
        )
        self._complete = [
            CompleteRows(rows, SystemPairs(len(rows)))
            for rows in matrices
            if rows.size and 1 < len(rows) <= MAX_SOFT_SYSTEMS
        ]

    def cells(self, scored: MetricScores) -> Floats:
        return SystemTotals(self.design, scored).cells(self.design.whole.items).ravel()

    def by_group(self, sample: Sample, statistic: str) -> ByGroup:
        values = sample.by_group(statistic).values.reshape(-1, self.groups.count)
        if statistic in _POOLED_OVER_PAIRS:
            return ByGroup(values, sample.counts.pairs.reshape(values.shape))
        return ByGroup(np.where(self._sizes > 2, values, np.nan))

    def agreement(self, metric: MetricScores) -> Agreement:
        totals, segments = SystemTotals(self.design, metric), metric.sign * metric.segments

        def evaluate(draws: Draws, statistics: Sequence[str]) -> dict[str, Floats]:
            sample = self._sample(totals, draws)
            return {
                name: self._soft_by_draw(segments, draws)
                if name == _SOFT
                else self.by_group(sample, name).mean()
                for name in statistics
            }

        observed = evaluate(self.design.whole, COMMON_STATISTICS) | {_SOFT: self._soft(segments)}
        return self._summarise(evaluate, observed, self._grouped(metric))

    def test(self, statistic: str, first: MetricScores, second: MetricScores) -> BothWays:
        if statistic != _SOFT:
            return super().test(statistic, first, second)
        one, other = (standardized(each.sign * each.segments) for each in (first, second))

        def judge(swaps: Floats) -> Floats:
            mixtures = np.where(swaps, other, one)
            return np.concatenate(
                [self._soft_by_draw(each, self.design.whole) for each in mixtures]
            )

        return swap_test(len(one), judge, self.design.plan)

    def why_undefined(self, statistic: str) -> str:
        if statistic == _SOFT:
            too_many = self._sizes.max() > MAX_SOFT_SYSTEMS
            return (
                f"it is computed for at most {MAX_SOFT_SYSTEMS} systems"
                if too_many
                else "no item was judged for every system"
            )
        if self._sizes.max() == 2:
            return "two systems are too few for a correlation"
        return self._constant_side(" across systems")

    def _sample(self, metric: SystemTotals, draws: Draws) -> Sample:
        """Scores change with the draw, so each draw's language pairs are groups of their own."""
        was_judged = self._human.sums(draws.items)[:, :, -1] > 0
        human, scores, weights = np.broadcast_arrays(
            self._human.cells(draws.items), metric.cells(draws.items), was_judged * draws.systems
        )
        groups = np.arange(len(weights))[:, np.newaxis] * self.groups.count + self.groups.codes
        rows = Grouped(human.ravel(), scores.ravel(), groups.ravel())
        return Sample(rows, weights.reshape(1, -1))

    def _soft(self, metric: Floats) -> Floats:
        human = self.design.human.sign * self.design.human.segments
        by_pair = [
            pairs.soft_accuracy(
                pairs.flipped_p_values(human[rows]),
                pairs.flipped_p_values(metric[rows]),
                np.ones(len(rows)),
            )
            for rows, pairs in self._complete
        ]
        return ByGroup(np.array([by_pair])).mean()

    def _soft_by_draw(self, metric: Floats, draws: Draws) -> Floats:
        human = self.design.human.sign * self.design.human.segments
        count = max(map(len, draws))
        values = np.empty((count, len(self._complete)))
        for place, (rows, pairs) in enumerate(self._complete):
            sides = human[rows], metric[rows]
            items = draws.items[:, self.design.items.codes[rows[0]]]
            systems = draws.systems[:, self.design.systems.codes[rows[:, 0]]]
            for draw in range(count):
                people, scores = (pairs.normal_p_values(s, items[draw % len(items)]) for s in sides)
                values[draw, place] = pairs.soft_accuracy(
                    people, scores, systems[draw % len(systems)]
                )
        return ByGroup(values).mean()


def complete_rows(rows: Ints, systems: Ints, items: Ints) -> Ints:
    """Arrange `rows` as [systems, items], for the items that every one of their systems has."""
    count = len(np.unique(systems[rows]))
    _, item_of_row, outputs = np.unique(items[rows], return_inverse=True, return_counts=True)
    kept: Ints = rows[outputs[item_of_row] == count]
    return kept[np.lexsort((items[kept], systems[kept]))].reshape(count, -1)
