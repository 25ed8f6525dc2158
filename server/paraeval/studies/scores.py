"""Text metrics and outside scores in one form, and the checks that both studies make of them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.engine import Engine, Measurement
from paraeval.metrics.defaults import default_metrics
from paraeval.report.terminal import progress
from paraeval.stats.resampling import Rows, Score
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.functions import MetricArgument
from paraeval_client.segments import ordered, text_list

MAX_METRICS = 200
_LARGEST_SCORE = 1e100
"""Sums of squares must stay finite."""


class MetricScores(NamedTuple):
    """One metric's statistics and scores for some segments."""

    rows: Rows  # [segments, width], additive
    score: Score
    segments: Floats
    signature: str
    higher_is_better: bool
    whole: Floats | None = None
    """For each segment, its system's score, where that does not follow from these rows."""
    has_segments: bool = True
    """If not, `segments` only repeats `whole`."""
    details: Mapping[str, float] = {}

    @classmethod
    def measured(cls, measurement: Measurement) -> "MetricScores":
        metric, segments = measurement.metric, measurement.segment_scores()
        return cls(
            measurement.rows, metric.score, segments, metric.signature, metric.higher_is_better
        )

    @classmethod
    def averaged(cls, segments: Floats, signature: str, higher_is_better: bool) -> "MetricScores":
        """Segment scores whose corpus score is their mean."""
        rows = np.column_stack([segments, np.ones(len(segments))])
        return cls(rows, _mean, segments, signature, higher_is_better)

    @classmethod
    def outside(cls, name: str, scores: Floats, lower_is_better: Collection[str]) -> "MetricScores":
        return cls.averaged(scores, f"{name}|outside|mean", name not in lower_is_better)

    @property
    def sign(self) -> int:
        """The factor, 1 or -1, that makes higher scores the better ones."""
        return 1 if self.higher_is_better else -1

    def corpus_score(self) -> float:
        return float(self.score(self.rows.sum(axis=0, keepdims=True))[0])

    def take(self, places: Ints) -> "MetricScores":
        whole = None if self.whole is None else self.whole[places]
        return self._replace(rows=self.rows[places], segments=self.segments[places], whole=whole)


@contextmanager
def showing_progress(engine: Engine, label: str, total: int) -> Iterator[Engine]:
    """Yield an engine whose work advances a bar, as well as telling whoever watches it already."""
    with progress(label, total) as advance:

        def report(done: int) -> None:
            engine.report(done)
            advance(done)

        yield engine.watched(report)


def numbers(scores: Any, name: str) -> Floats:
    """A caller's column of scores, with NaN where one is missing."""
    try:
        column = np.array(scores, np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputTypeError(f"{name} must be a list of numbers") from None
    if column.ndim != 1:
        raise InputTypeError(f"{name} must be a flat list of numbers, one for each segment")
    if len(huge := np.flatnonzero(np.abs(column) > _LARGEST_SCORE)):
        raise InputError(f"{name}[{huge[0]}] is {column[huge[0]]}, which is too large for a score")
    return column


def named(columns: Mapping[str, Any] | None, name: str) -> Mapping[str, Any]:
    if columns is None:
        return {}
    if not isinstance(columns, Mapping):
        raise InputTypeError(f"{name} must be a dict, not {type(columns).__name__}")
    text_list(list(columns), f"the keys of {name}")
    return columns


def text_metrics(
    metrics: Iterable[MetricArgument] | None, scores: Collection[str], language: str, engine: Engine
) -> tuple[Engine, list[str]]:
    """As `Engine.for_metrics`, with the usual ones if there would otherwise be nothing to study."""
    asked = ordered(() if metrics is None else metrics, "metrics")
    engine, specs = engine.for_metrics(asked) if asked else (engine, [])
    specs = list(dict.fromkeys(specs))
    if both := [spec for spec in specs if spec in scores]:
        raise InputError(f"{both[0]!r} names both a metric and outside scores; rename the scores")
    if len(specs) + len(scores) > MAX_METRICS:
        raise InputError(f"a study takes at most {MAX_METRICS} metrics")
    return engine, specs if specs or scores else default_metrics(language)


def check_among(given: Iterable[str], valid: Collection[str], name: str) -> None:
    for value in text_list(given, name):
        if value not in valid:
            choices = ", ".join(valid) or "the outside scores, of which there are none"
            raise InputError(f"{name} has {value!r}; choose from {choices}")


def _mean(totals: Rows) -> Floats:
    means: Floats = totals[:, 0] / np.maximum(totals[:, 1], 1)
    return means
