"""Comparing and analysing systems, and correlating metrics with people."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from paraeval_client.remote import Remote
from paraeval_client.results import studies as results
from paraeval_client.results.analysis import Analysis
from paraeval_client.segments import is_table


@dataclass(frozen=True, kw_only=True)
class CompareRequest:
    """The arguments of `paraeval.compare`."""

    systems: Mapping[str, Sequence[str]] | None = None
    references: Sequence[str | Sequence[str]] | None = None
    sources: Sequence[str] | None = None
    metrics: Sequence[str] | None = None
    scores: Mapping[str, Mapping[str, Sequence[float | None]]] | None = None
    lower_is_better: Sequence[str] = ()
    documents: Sequence[object] | None = None
    baseline: str | None = None
    all_pairs: bool = False
    test: results.SystemTestName = "randomization"
    resamples: int = 10_000
    seed: int = 0
    confidence: float = 0.95
    force: bool = False

    def __post_init__(self) -> None:
        """On the wire a missing score is NaN and a label is a string."""
        vars(self).update(  # The dataclass is frozen, so attributes cannot be assigned.
            scores=_converted(self.scores, _nan_for_none, 2), documents=_converted(self.documents)
        )


@dataclass(frozen=True, kw_only=True)
class AnalyseRequest:
    """The arguments of `paraeval.analyse`."""

    systems: Mapping[str, Sequence[str]]
    references: Sequence[str | Sequence[str]] | None = None
    sources: Sequence[str] | None = None
    metrics: Sequence[str] | None = None
    scores: Mapping[str, Mapping[str, Sequence[float]]] | None = None
    lower_is_better: Sequence[str] = ()
    language: str | None = None
    glossary: Mapping[str, str | Sequence[str]] | None = None
    groups: Mapping[str, Sequence[object]] | None = None
    documents: Sequence[object] | None = None
    baseline: str | None = None
    all_pairs: bool = False
    doubtful: bool = False
    resamples: int = 1000
    seed: int = 0
    confidence: float = 0.95
    force: bool = False

    def __post_init__(self) -> None:
        vars(self).update(
            groups=_converted(self.groups, depth=1), documents=_converted(self.documents)
        )


@dataclass(frozen=True, kw_only=True)
class CorrelateRequest:
    """The arguments of `paraeval.correlate`."""

    human: Sequence[float | None]
    more_humans: Mapping[str, Sequence[float | None]] | None = None
    hypotheses: Sequence[str] | None = None
    references: Sequence[str | Sequence[str]] | None = None
    sources: Sequence[str] | None = None
    metrics: Sequence[str] | None = None
    scores: Mapping[str, Sequence[float | None]] | None = None
    system_scores: Mapping[str, Mapping[str, float]] | None = None
    lower_is_better: Sequence[str] = ()
    systems: Sequence[object] | None = None
    items: Sequence[object] | None = None
    documents: Sequence[object] | None = None
    language_pairs: Sequence[str] | None = None
    groups: Sequence[object] | None = None
    is_human: Sequence[bool] | None = None
    system_rows: Sequence[bool] | None = None
    include_humans: bool = False
    first_reference: bool = False
    system_score: results.SystemScoring = "corpus"
    undefined_groups: results.UndefinedGroups = "skip"
    human_gap: float = 25.0
    single_references: bool = False
    rank_humans: bool = False
    rank_by: Sequence[str] = ()
    tasks: results.TaskSetName | None = None
    test: results.MetricTestName = "perm-items"
    resample: results.Resampled = "auto"
    resamples: int = 1000
    seed: int = 0
    confidence: float = 0.95
    force: bool = False

    def __post_init__(self) -> None:
        columns = vars(self)
        for name in ("systems", "items", "documents", "groups"):
            columns[name] = _converted(columns[name])
        for name, depth in {"human": 0, "more_humans": 1, "scores": 1}.items():
            columns[name] = _converted(columns[name], _nan_for_none, depth)


def _nan_for_none(score: float | None) -> float:
    return math.nan if score is None else score


def _converted(column: Any, convert: Callable[[Any], object] = str, depth: int = 0) -> Any:
    """Convert columns' values, `depth` dicts down. Anything else stays, for `wire` to refuse."""
    if depth and isinstance(column, Mapping):
        return {name: _converted(each, convert, depth - 1) for name, each in column.items()}
    is_column = not depth and isinstance(column, Iterable) and not isinstance(column, str | Mapping)
    return list(map(convert, column)) if is_column and not is_table(column) else column


class StudyCalls:
    compare = Remote("studies.Studies/Compare", CompareRequest, results.Comparison)
    analyse = Remote("studies.Studies/Analyse", AnalyseRequest, Analysis)
    correlate = Remote("studies.Studies/Correlate", CorrelateRequest, results.Study)
