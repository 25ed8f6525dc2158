"""Running a correlation study's levels over its metrics, and ranking the metrics."""

import itertools
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

import numpy as np

from paraeval.engine import Engine
from paraeval.report.terminal import progress
from paraeval.runtime.caller import borrow
from paraeval.stats.clusters import rank_clusters
from paraeval.stats.metric_tests import BothWays
from paraeval.studies import memory
from paraeval.studies.correlate.levels import Design, Level, SegmentLevel, unsupported
from paraeval.studies.correlate.system_level import SystemLevel, SystemTotals
from paraeval.studies.scores import MetricScores
from paraeval.studies.units import Labels
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.results.studies import LEVELS, Agreement, MetricAgreement, MetricTest

BASELINES = LENGTH, CONSTANT = "length", "constant"
Kind = Literal["text", "outside", "baseline"]
ByLevel = dict[str, Agreement]
Outcome = TypeVar("Outcome")

_NO_LENGTH = MetricAgreement(
    kind="baseline",
    signature=LENGTH,
    higher_is_better=True,
    system_scores=[],
    segments=[],
    **dict.fromkeys(LEVELS, unsupported("the rows have no hypotheses")),
)


class Ranker:
    def __init__(self, design: Design, rank_by: Sequence[str], engine: Engine) -> None:
        self._judged, self._design, self._engine = design.rows, design, engine
        self._settings, levels = design.settings, levels_of(design)
        asks_for_systems = self._settings.resample in ("systems", "both")
        if asks_for_systems and isinstance(reason := levels["system"], str):
            raise InputError(f"systems cannot be resampled, as {reason}")
        self._levels = {name: each for name, each in levels.items() if isinstance(each, Level)}
        self._unsupported = {
            name: unsupported(each) for name, each in levels.items() if isinstance(each, str)
        }
        self.ranked_by = {}
        for name, level in self._levels.items():
            usual = ["auc", "kendall" if name == "pooled" else "pearson"]
            self.ranked_by[name] = next(filter(level.can_test, [*rank_by, *usual]), "pearson")

    def rank(
        self, scored: dict[str, MetricScores], outside: Container[str]
    ) -> tuple[dict[str, MetricAgreement], list[MetricTest]]:
        """Study the metrics beside the baselines, and test every pair of them at every level."""
        scored = scored | self._baselines()
        found = dict(zip(scored, self._agreements(list(scored.values())), strict=True))
        tests = [test for level in self._levels for test in self._rank_level(level, scored, found)]
        described = {
            name: self._describe(
                "baseline" if name in BASELINES else "outside" if name in outside else "text",
                scored[name],
                by_level,
            )
            for name, by_level in found.items()
        }
        constant = described.pop(CONSTANT)
        described.setdefault(LENGTH, _NO_LENGTH)
        return described | {CONSTANT: constant}, tests

    def against(
        self, variant: MetricScores, usual: MetricScores
    ) -> tuple[MetricAgreement, dict[str, float]]:
        """Study a variant of a text metric, with p-values for the usual form being the better."""
        [by_level] = self._agreements([variant])
        levels = [level for level in self._levels if self._value(level, by_level) is not None]
        outcomes = [self._tests(level, [(usual, variant)])[0] for level in levels]
        p_values = {level: each[0] for level, each in zip(levels, outcomes, strict=True) if each}
        return self._describe("text", variant, by_level), p_values

    def notes(self) -> list[str]:
        return self._design.notes([level.drawn for level in self._levels.values()])

    def system_names(self) -> list[str]:
        if "system" not in self._levels:
            return []
        return list(map(self._judged.system_name, self._design.systems.first_rows().tolist()))

    def system_scores(self, scored: MetricScores) -> list[float]:
        if "system" not in self._levels:
            return []
        return list(SystemTotals(self._design, scored).scores(self._design.whole.items)[0].tolist())

    def _baselines(self) -> dict[str, MetricScores]:
        """Length counts in whichever direction agrees with people, to be a fair baseline."""
        constant = {CONSTANT: MetricScores.averaged(np.zeros(len(self._judged)), CONSTANT, True)}
        if not self._judged.hypotheses:
            return constant
        letters = ("".join(compose(text).split()) for text in self._judged.hypotheses)
        lengths = np.fromiter(map(len, letters), np.float64)
        human = self._design.human.sign * self._design.human.segments
        longer = bool((lengths - lengths.mean()) @ (human - human.mean()) > 0)
        signature = f"{LENGTH}|of:hypothesis|unit:characters|better:{'more' if longer else 'fewer'}"
        return {LENGTH: MetricScores.averaged(lengths, signature, longer)} | constant

    def _agreements(self, metrics: list[MetricScores]) -> list[ByLevel]:
        levels = self._levels.values()
        jobs = [(level, partial(level.agreement, metric)) for metric in metrics for level in levels]
        done = iter(run_jobs("correlations", jobs, self._engine))
        return [{level: next(done) for level in self._levels} for _ in metrics]

    def _value(self, level: str, by_level: ByLevel) -> float | None:
        value: float | None = getattr(by_level[level], self.ranked_by[level])
        return value

    def _tests(self, name: str, pairs: list[tuple[MetricScores, MetricScores]]) -> list[BothWays]:
        level, statistic = self._levels[name], self.ranked_by[name]
        can_run = self._settings.plan.resamples or self._settings.test == "williams"
        if not (can_run and level.can_test(statistic)):
            return [None] * len(pairs)
        jobs = [(level, partial(level.test, statistic, *pair)) for pair in pairs]
        return run_jobs(f"tests at {name} level", jobs, self._engine)

    def _rank_level(
        self, level: str, scored: dict[str, MetricScores], found: dict[str, ByLevel]
    ) -> list[MetricTest]:
        """Return the level's tests, and put the ranks that follow from them into `found`."""
        # A baseline can split a rank, and WMT has none.
        ranked = [name for name in found if name not in BASELINES or self._settings.test != "wmt"]
        values = {
            name: value for name in ranked if (value := self._value(level, found[name])) is not None
        }
        pairs = list(itertools.combinations(values, 2))
        outcomes = self._tests(level, [(scored[one], scored[other]) for one, other in pairs])
        tests = [
            MetricTest(level, metric, other, p_value, p_value <= self._settings.plan.level)
            for pair, outcome in zip(pairs, outcomes, strict=True)
            if outcome
            for (metric, other), p_value in zip([pair, pair[::-1]], outcome, strict=True)
        ]
        wins = {(test.metric, test.other) for test in tests if test.significant}
        for name, rank in rank_clusters(values, wins).items() if tests else ():
            found[name][level] = replace(found[name][level], rank=rank)
        return tests

    def _describe(self, kind: Kind, scored: MetricScores, by_level: ByLevel) -> MetricAgreement:
        return MetricAgreement(
            kind=kind,
            signature=scored.signature,
            higher_is_better=scored.higher_is_better,
            system_scores=self.system_scores(scored),
            segments=scored.segments.tolist() if scored.has_segments else [],
            **by_level | self._unsupported,
        )


def run_jobs(
    label: str, jobs: Sequence[tuple[Level, Callable[[], Outcome]]], engine: Engine
) -> list[Outcome]:
    """Each job works at its level on one metric or one pair of them, once there is the memory."""

    def run(job: tuple[Level, Callable[[], Outcome]]) -> Outcome:
        level, work = job
        engine.report(0)  # A cancelled call stops here, even with no resamples.
        sizes, resamples = np.bincount(level.groups.codes), level.settings.plan.resamples
        with borrow.get()(lambda: memory.of_level(sizes, level.spread, resamples)):
            outcome = work()
        advance(1)
        return outcome

    with progress(label, len(jobs)) as advance:
        return list(engine.map(run, jobs))


def levels_of(design: Design) -> dict[str, Level | str]:
    """Each level, or the reason why the rows cannot support it."""
    judged = design.rows
    groups = Labels.of(judged.groups) if judged.groups else design.pairs
    levels: dict[str, Level | str] = {
        "system": "there is only one system" if judged.systems else "the rows name no systems",
        "item": "each item has only one judged output"
        if judged.items
        else "the rows name no items",
        "group": "the rows have no groups",
        "pooled": SegmentLevel(design, Labels(np.zeros(len(judged), np.int64), 1), ""),
    }
    if design.systems.count > design.pairs.count:
        levels["system"] = SystemLevel(design)
    if design.items.count < len(judged):
        levels["item"] = SegmentLevel(design, design.items, "item")
    if groups.count == len(judged):
        levels["group"] = "each group has only one row"
    elif judged.groups or groups.count > 1:
        levels["group"] = SegmentLevel(design, groups, "group")
    return levels
