"""The calls of the text metrics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from paraeval_client import batches
from paraeval_client.batches import ScoreRequest
from paraeval_client.connection import Connection
from paraeval_client.references import ReferenceSet
from paraeval_client.remote import Arguments, Outcome, Remote
from paraeval_client.results.display import Rows
from paraeval_client.results.parts import Part
from paraeval_client.results.scores import (
    Explanation,
    MetricInfo,
    Result,
    Scores,
    Selection,
    TableInfo,
)
from paraeval_client.segments import DEFAULT_METRIC, ReferencesArgument


@dataclass(frozen=True, kw_only=True)
class RegisterRequest:
    references: ReferencesArgument | None = None
    sources: Iterable[str] | None = None


@dataclass(frozen=True, kw_only=True)
class FinalizeRequest:
    metric: str
    statistics: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class PairwiseRequest:
    hypotheses: Iterable[str]
    references: Iterable[str]
    sources: str | Iterable[str] | None = None
    metric: str = DEFAULT_METRIC
    force: bool = False


@dataclass(frozen=True, kw_only=True)
class MbrRequest:
    hypotheses: Iterable[str]
    references: Iterable[str] | None = None
    sources: str | Iterable[str] | None = None
    weights: Sequence[float] | None = None
    metric: str = DEFAULT_METRIC
    language_sample: Sequence[str] | None = None
    force: bool = False


@dataclass(frozen=True, kw_only=True)
class ExplainRequest:
    hypothesis: str
    references: str | Iterable[str] | None = None
    sources: str | Iterable[str] | None = None
    metric: str = DEFAULT_METRIC
    language_sample: Sequence[str] | None = None
    force: bool = False


@dataclass(frozen=True)
class ListRequest:
    """Has no arguments."""


class _Signed(Remote[Arguments, Outcome]):
    """A call whose reply carries the signature of the request's `metric`."""

    def exchange(self, connection: Connection, request: Any) -> Any:
        reply = super().exchange(connection, request)
        connection.check_signature(request.metric, reply.signature)
        return reply


def _pairwise(connection: Connection, request: PairwiseRequest) -> list[list[float]]:
    blocks = ScoringCalls.pairwise.exchange(connection, request)
    connection.check_signature(request.metric, blocks[0].signature)
    return [row.scores[:] for block in blocks for row in block.rows]


class ScoringCalls:
    score = Remote("scoring.Scoring/Score", ScoreRequest, Scores, batches.score)
    measure = Remote("scoring.Scoring/Score", ScoreRequest, dict[str, Part], batches.measure)
    register = Remote(
        "scoring.Scoring/RegisterReferences", RegisterRequest, ReferenceSet, batches.register
    )
    finalize = _Signed("scoring.Scoring/Finalize", FinalizeRequest, Result)
    pairwise = Remote("scoring.Scoring/Pairwise", PairwiseRequest, list[list[float]], _pairwise)
    mbr = _Signed("scoring.Scoring/Mbr", MbrRequest, Selection)
    explain = _Signed("scoring.Scoring/Explain", ExplainRequest, Explanation)
    list_metrics = Remote("scoring.Scoring/ListMetrics", ListRequest, Rows[MetricInfo])
    list_tables = Remote("scoring.Scoring/ListTables", ListRequest, Rows[TableInfo])
