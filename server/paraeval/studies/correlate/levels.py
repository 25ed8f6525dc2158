"""What the levels of a correlation study share, and the levels made of segments."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import repeat
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.stats import metric_tests, ties
from paraeval.stats.correlation import ByGroup, Sample
from paraeval.stats.draws import Resampling
from paraeval.stats.grouped import Grouped, Weights
from paraeval.stats.metric_tests import BothWays, Leads
from paraeval.stats.resampling import interval
from paraeval.studies.correlate.rows import StudyRows
from paraeval.studies.scores import MetricScores
from paraeval.studies.units import Labels, Units
from paraeval_client.results import studies
from paraeval_client.results.statistics import Interval
from paraeval_client.results.studies import Agreement

COMMON_STATISTICS = ("pearson", "spearman", "kendall", "kendall_c", "kendall_23", "accuracy")
FEWEST_SYSTEMS = 5
"""That an interval may resample."""
NO_SEGMENTS = "it has scores for whole systems only"
_CALIBRATED, _BALANCED = "calibrated_accuracy", "balanced_accuracy"
_WHY_NOT_AT_THIS_LEVEL = {
    "kendall_like": "it is defined within items only",
    "soft_accuracy": "it is defined at system level only",
    _CALIBRATED: "it is defined on segments only",
} | dict.fromkeys(["auc", _BALANCED], "it is defined on segments with yes-or-no labels only")


class Draws(NamedTuple):
    """How often each item or document, and each system, was drawn. One row stands for all draws."""

    items: Floats  # [draws or 1, units]
    systems: Floats  # [draws or 1, systems]


Evaluate = Callable[[Draws, Sequence[str]], dict[str, Floats]]
"""Gives each named statistic's values, [draws or 1]."""


class Settings(NamedTuple):
    plan: Resampling
    resample: studies.Resampled
    test: studies.MetricTestName
    undefined_groups: studies.UndefinedGroups
    human_gap: float


class Design:
    """The judged rows, and how to analyse them."""

    def __init__(self, rows: StudyRows, human: MetricScores, settings: Settings) -> None:
        self.rows, self.human, self.settings = rows, human, settings
        self.systems, self.items = rows.system_labels(), rows.item_labels()
        self.pairs = Labels.of(rows.pairs)
        self.units = Units.of(self.items, rows.document_labels(), "item")
        self.whole = Draws(np.ones((1, self.units.labels.count)), np.ones((1, self.systems.count)))
        self.is_yes_or_no = len(np.unique(human.segments)) == 2

    def drawn(self, *, across_systems: bool) -> dict[str, float]:
        """What intervals resample at a level, and how many units each is worth: 0 if too few."""
        systems, resample = self.systems.count, self.settings.resample
        if resample == "auto":
            resample = "both" if across_systems else "items"
        axes = {"items": self.units.worth(), "systems": systems * (systems >= FEWEST_SYSTEMS)}
        if resample == "both" and (self.items.count == 1 or systems == len(self.rows)):
            resample = "systems"  # The rows are whole systems.
        return {name: worth for name, worth in axes.items() if resample in (name, "both")}

    def notes(self, drawn: list[dict[str, float]]) -> list[str]:
        """Why intervals are lacking, or narrow, given what each level has `drawn`."""
        resamples = self.settings.plan.resamples
        notes = self.units.notes(resamples) if any("items" in own for own in drawn) else []
        if resamples and any(own.get("systems") == 0 for own in drawn):
            notes.append(
                f"No intervals that resample systems: they need {FEWEST_SYSTEMS}. Resampling items "
                "alone gives intervals that hold for these systems."
            )
        return notes


class Level(ABC):
    """One way to set scores side by side: across systems, within items or groups, or pooled."""

    def __init__(
        self, design: Design, groups: Labels, statistics: Sequence[str], drawn: dict[str, float]
    ) -> None:
        self.design, self.groups, self.statistics, self.drawn = design, groups, statistics, drawn
        self.settings = design.settings
        self.spread = len(design.rows)
        """How many values each draw makes."""

    @abstractmethod
    def cells(self, scored: MetricScores) -> Floats:
        """The scores that this level correlates, negated if need be so that higher is better."""

    @abstractmethod
    def value(self, statistic: str, metric: MetricScores) -> float:
        """One statistic alone, or NaN."""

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
        if self.settings.test == "williams":
            return statistic == "pearson" and self.groups.count == 1
        return statistic in self.statistics

    def test(self, statistic: str, first: MetricScores, second: MetricScores) -> BothWays:
        if self.settings.test == "williams":
            return metric_tests.williams(*map(self.cells, (self.design.human, first, second)))
        return self.leads(statistic, first, second).p_values()

    def leads(self, statistic: str, first: MetricScores, second: MetricScores) -> Leads:
        human, one, other = map(self.cells, (self.design.human, first, second))
        plan, blocks = self.settings.plan, self._swapped_together(statistic)
        if statistic == "pearson" and self.groups.count == 1:
            return metric_tests.pearson_leads(human, one, other, blocks, plan)

        def judge(rows: Grouped, weights: Weights) -> Floats:
            sample = Sample(rows, weights, gap=self.settings.human_gap)
            return self.by_group(sample, statistic).mean()

        return metric_tests.perm_both(human, one, other, self.groups.codes, blocks, judge, plan)

    def _swapped_together(self, statistic: str) -> Ints:
        return np.arange(len(self.groups.codes))

    def _intervals(self, evaluate: Evaluate, statistics: Sequence[str]) -> dict[str, Interval]:
        plan, worth = self.settings.plan, min(self.drawn.values())
        if not (worth and statistics and plan.resamples):
            return {}
        streams: list[Iterator[Floats]] = [
            plan.counts(once.size, stream=stream, rows=self.spread)
            if name in self.drawn
            else repeat(once)
            for stream, (name, once) in enumerate(self.design.whole._asdict().items())
        ]
        blocks = [evaluate(draws, statistics) for draws in map(Draws, *streams)]
        drawn = {name: np.concatenate([block[name] for block in blocks]) for name in statistics}
        found = {name: interval(each, worth, plan.confidence) for name, each in drawn.items()}
        return {name: each for name, each in found.items() if each}

    def _summarise(
        self, evaluate: Evaluate, observed: dict[str, float], pearson: ByGroup, **more: Any
    ) -> Agreement:
        values: dict[str, Any] = {
            name: float(each) for name, each in observed.items() if np.isfinite(each)
        }
        return Agreement(
            **values | more,
            groups=int(np.isfinite(pearson.values).sum()),
            intervals=self._intervals(evaluate, list(values)),
            undefined={
                name: self.why_undefined(name) if name in observed else _WHY_NOT_AT_THIS_LEVEL[name]
                for name in studies.STATISTICS
                if name not in values
            },
        )

    def _constant_side(self, where: str) -> str:
        if self.groups.share(self.cells(self.design.human)):
            return f"the human scores are constant{where}"
        return f"the metric is constant{where}"


class SegmentLevel(Level):
    """Correlates the rows within each `unit`, which is "item", "group", or "" for all at once."""

    def __init__(self, design: Design, groups: Labels, unit: str) -> None:
        own = ["kendall_like"] * (unit == "item") + ["auc", _BALANCED] * design.is_yes_or_no
        statistics = [*COMMON_STATISTICS, *own, _CALIBRATED]
        super().__init__(design, groups, statistics, design.drawn(across_systems=False))
        self.unit = unit
        # An item that makes up a group, when drawn twice, counts that group twice. Any other
        # draw weighs rows, and those with the same weight in every draw are one unit.
        axes = {"items": design.units.labels, "systems": design.systems}
        axes = {name: axes[name] for name in self.drawn}
        self._of_groups = {
            name: axis.codes[groups.first_rows()]
            for name, axis in axes.items()
            if groups.share(axis.codes)
        }
        of_rows = {name: axes[name].codes for name in axes if name not in self._of_groups}
        keys = np.zeros_like(groups.codes)
        for codes in of_rows.values():
            keys = keys * len(keys) + codes
        _, firsts, self._units = np.unique(keys, return_index=True, return_inverse=True)
        self._of_units = {name: codes[firsts] for name, codes in of_rows.items()}
        self._once = np.ones((1, len(firsts)))

    def cells(self, scored: MetricScores) -> Floats:
        return scored.sign * scored.segments

    def by_group(self, sample: Sample, statistic: str) -> ByGroup:
        found = sample.by_group(statistic)
        if self.unit and self.settings.undefined_groups == "zero" and statistic != "auc":
            return found._replace(values=np.nan_to_num(found.values))
        return found

    def value(self, statistic: str, metric: MetricScores) -> float:
        if not metric.has_segments:
            return np.nan
        return float(self.by_group(self._sample(metric, statistic), statistic).mean()[0])

    def agreement(self, metric: MetricScores) -> Agreement:
        if not metric.has_segments:
            return unsupported(NO_SEGMENTS)
        whole, scores = self._sample(metric, _CALIBRATED), self.cells(metric)
        fitted, verdicts = {"epsilon": whole.epsilon}, whole.rows
        if _BALANCED in self.statistics:
            threshold = ties.best_threshold(self.cells(self.design.human), scores)
            fitted["threshold"] = metric.sign * threshold
            verdicts = self._grouped((scores >= threshold).astype(np.float64))

        def by_group(weights: Floats, statistics: Sequence[str]) -> dict[str, ByGroup]:
            sample = replace(whole, weights=weights)
            # Balanced accuracy is the area under the curve of a metric that says yes or no.
            return {
                name: Sample(verdicts, weights).auc()
                if name == _BALANCED
                else self.by_group(sample, name)
                for name in statistics
            }

        def evaluate(draws: Draws, statistics: Sequence[str]) -> dict[str, Floats]:
            own = by_group(_product(draws, self._of_units), statistics) if self._of_units else once
            counts = _product(draws, self._of_groups) if self._of_groups else None
            return {name: own[name].mean(counts) for name in statistics}

        once = by_group(self._once, self.statistics)
        observed = {name: each.mean()[0] for name, each in once.items()}
        return self._summarise(evaluate, observed, once["pearson"], **fitted)

    def can_test(self, statistic: str) -> bool:
        is_fitted = statistic == _BALANCED or (statistic == _CALIBRATED and self.unit != "item")
        return super().can_test(statistic) and not is_fitted

    def leads(self, statistic: str, first: MetricScores, second: MetricScores) -> Leads:
        plan, blocks = self.settings.plan, self._swapped_together(statistic)
        if not self.groups.share(blocks):
            return super().leads(statistic, first, second)
        samples = [self._sample(metric, statistic) for metric in (first, second)]
        is_listed = ties.count_pairs(samples[0].rows.sizes) <= ties.MAX_LISTED_PAIRS
        if statistic == _CALIBRATED and self.settings.test == "wmt" and is_listed:
            (one, shares), (other, _) = (ties.pair_verdicts(s.rows, s.epsilon) for s in samples)
            return metric_tests.verdict_leads(one, other, shares, plan)
        values, others = (self.by_group(sample, statistic) for sample in samples)
        return metric_tests.group_leads(values, others, blocks[self.groups.first_rows()], plan)

    def why_undefined(self, statistic: str) -> str:
        if statistic == "kendall_like":
            return f"no two outputs for an item are {self.settings.human_gap:g} human points apart"
        return self._constant_side(f" within each {self.unit}" if self.unit else "")

    def _swapped_together(self, statistic: str) -> Ints:
        """Each metric has its own epsilon, so calibrated accuracy cannot mix them in an item."""
        if self.settings.test == "perm-items":
            return self.design.units.labels.codes
        is_by_item = statistic == _CALIBRATED
        return self.groups.codes if is_by_item else super()._swapped_together(statistic)

    def _grouped(self, scores: Floats) -> Grouped:
        return Grouped(self.cells(self.design.human), scores, self.groups.codes, self._units)

    def _sample(self, metric: MetricScores, statistic: str) -> Sample:
        rows, seed = self._grouped(self.cells(metric)), self.settings.plan.seed
        epsilon = ties.calibrate_ties(rows, seed) if statistic == _CALIBRATED else 0.0
        return Sample(rows, self._once, epsilon, self.settings.human_gap)


def unsupported(reason: str) -> Agreement:
    return Agreement(undefined=dict.fromkeys(studies.STATISTICS, reason))


def _product(draws: Draws, codes: dict[str, Ints]) -> Floats:
    counts: list[Floats] = [getattr(draws, axis).take(own, axis=1) for axis, own in codes.items()]
    return reduce(mul, counts)
