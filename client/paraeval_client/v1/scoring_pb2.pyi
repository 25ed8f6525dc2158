from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ScoreRequest(_message.Message):
    __slots__ = ("hypotheses", "references", "reference_counts", "metrics", "reference_set", "rows", "partial", "sources", "source_places", "language_sample", "force")
    HYPOTHESES_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_COUNTS_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_SET_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_PLACES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_SAMPLE_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    hypotheses: _containers.RepeatedScalarFieldContainer[str]
    references: _containers.RepeatedScalarFieldContainer[str]
    reference_counts: _containers.RepeatedScalarFieldContainer[int]
    metrics: _containers.RepeatedScalarFieldContainer[str]
    reference_set: str
    rows: _containers.RepeatedScalarFieldContainer[int]
    partial: bool
    sources: _containers.RepeatedScalarFieldContainer[str]
    source_places: _containers.RepeatedScalarFieldContainer[int]
    language_sample: _containers.RepeatedScalarFieldContainer[str]
    force: bool
    def __init__(self, hypotheses: _Optional[_Iterable[str]] = ..., references: _Optional[_Iterable[str]] = ..., reference_counts: _Optional[_Iterable[int]] = ..., metrics: _Optional[_Iterable[str]] = ..., reference_set: _Optional[str] = ..., rows: _Optional[_Iterable[int]] = ..., partial: bool = ..., sources: _Optional[_Iterable[str]] = ..., source_places: _Optional[_Iterable[int]] = ..., language_sample: _Optional[_Iterable[str]] = ..., force: bool = ...) -> None: ...

class ScoreResponse(_message.Message):
    __slots__ = ("results", "default_metrics")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_METRICS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    default_metrics: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ..., default_metrics: _Optional[_Iterable[str]] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("score", "segments", "details", "signature", "sacrebleu_signature", "statistics")
    class Detail(_message.Message):
        __slots__ = ("name", "value")
        NAME_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        name: str
        value: float
        def __init__(self, name: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    SACREBLEU_SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    STATISTICS_FIELD_NUMBER: _ClassVar[int]
    score: float
    segments: _containers.RepeatedScalarFieldContainer[float]
    details: _containers.RepeatedCompositeFieldContainer[Result.Detail]
    signature: str
    sacrebleu_signature: str
    statistics: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, score: _Optional[float] = ..., segments: _Optional[_Iterable[float]] = ..., details: _Optional[_Iterable[_Union[Result.Detail, _Mapping]]] = ..., signature: _Optional[str] = ..., sacrebleu_signature: _Optional[str] = ..., statistics: _Optional[_Iterable[int]] = ...) -> None: ...

class FinalizeRequest(_message.Message):
    __slots__ = ("metric", "statistics")
    METRIC_FIELD_NUMBER: _ClassVar[int]
    STATISTICS_FIELD_NUMBER: _ClassVar[int]
    metric: str
    statistics: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, metric: _Optional[str] = ..., statistics: _Optional[_Iterable[int]] = ...) -> None: ...

class RegisterReferencesRequest(_message.Message):
    __slots__ = ("references", "reference_counts", "then_score", "sources", "source_places")
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_COUNTS_FIELD_NUMBER: _ClassVar[int]
    THEN_SCORE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_PLACES_FIELD_NUMBER: _ClassVar[int]
    references: _containers.RepeatedScalarFieldContainer[str]
    reference_counts: _containers.RepeatedScalarFieldContainer[int]
    then_score: ScoreRequest
    sources: _containers.RepeatedScalarFieldContainer[str]
    source_places: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, references: _Optional[_Iterable[str]] = ..., reference_counts: _Optional[_Iterable[int]] = ..., then_score: _Optional[_Union[ScoreRequest, _Mapping]] = ..., sources: _Optional[_Iterable[str]] = ..., source_places: _Optional[_Iterable[int]] = ...) -> None: ...

class RegisterReferencesResponse(_message.Message):
    __slots__ = ("id", "scores")
    ID_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    id: str
    scores: ScoreResponse
    def __init__(self, id: _Optional[str] = ..., scores: _Optional[_Union[ScoreResponse, _Mapping]] = ...) -> None: ...

class PairwiseRequest(_message.Message):
    __slots__ = ("hypotheses", "references", "metric", "sources", "force")
    HYPOTHESES_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    hypotheses: _containers.RepeatedScalarFieldContainer[str]
    references: _containers.RepeatedScalarFieldContainer[str]
    metric: str
    sources: _containers.RepeatedScalarFieldContainer[str]
    force: bool
    def __init__(self, hypotheses: _Optional[_Iterable[str]] = ..., references: _Optional[_Iterable[str]] = ..., metric: _Optional[str] = ..., sources: _Optional[_Iterable[str]] = ..., force: bool = ...) -> None: ...

class PairwiseResponse(_message.Message):
    __slots__ = ("rows", "signature")
    class Row(_message.Message):
        __slots__ = ("scores",)
        SCORES_FIELD_NUMBER: _ClassVar[int]
        scores: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, scores: _Optional[_Iterable[float]] = ...) -> None: ...
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[PairwiseResponse.Row]
    signature: str
    def __init__(self, rows: _Optional[_Iterable[_Union[PairwiseResponse.Row, _Mapping]]] = ..., signature: _Optional[str] = ...) -> None: ...

class MbrRequest(_message.Message):
    __slots__ = ("hypotheses", "references", "weights", "metric", "sources", "language_sample", "force")
    class Samples(_message.Message):
        __slots__ = ("texts",)
        TEXTS_FIELD_NUMBER: _ClassVar[int]
        texts: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, texts: _Optional[_Iterable[str]] = ...) -> None: ...
    class Weights(_message.Message):
        __slots__ = ("values",)
        VALUES_FIELD_NUMBER: _ClassVar[int]
        values: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, values: _Optional[_Iterable[float]] = ...) -> None: ...
    HYPOTHESES_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_SAMPLE_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    hypotheses: _containers.RepeatedScalarFieldContainer[str]
    references: MbrRequest.Samples
    weights: MbrRequest.Weights
    metric: str
    sources: _containers.RepeatedScalarFieldContainer[str]
    language_sample: _containers.RepeatedScalarFieldContainer[str]
    force: bool
    def __init__(self, hypotheses: _Optional[_Iterable[str]] = ..., references: _Optional[_Union[MbrRequest.Samples, _Mapping]] = ..., weights: _Optional[_Union[MbrRequest.Weights, _Mapping]] = ..., metric: _Optional[str] = ..., sources: _Optional[_Iterable[str]] = ..., language_sample: _Optional[_Iterable[str]] = ..., force: bool = ...) -> None: ...

class MbrResponse(_message.Message):
    __slots__ = ("index", "hypothesis", "expected_scores", "signature")
    INDEX_FIELD_NUMBER: _ClassVar[int]
    HYPOTHESIS_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_SCORES_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    index: int
    hypothesis: str
    expected_scores: _containers.RepeatedScalarFieldContainer[float]
    signature: str
    def __init__(self, index: _Optional[int] = ..., hypothesis: _Optional[str] = ..., expected_scores: _Optional[_Iterable[float]] = ..., signature: _Optional[str] = ...) -> None: ...

class ExplainRequest(_message.Message):
    __slots__ = ("hypothesis", "references", "metric", "sources", "language_sample", "force")
    HYPOTHESIS_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_SAMPLE_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    hypothesis: str
    references: _containers.RepeatedScalarFieldContainer[str]
    metric: str
    sources: _containers.RepeatedScalarFieldContainer[str]
    language_sample: _containers.RepeatedScalarFieldContainer[str]
    force: bool
    def __init__(self, hypothesis: _Optional[str] = ..., references: _Optional[_Iterable[str]] = ..., metric: _Optional[str] = ..., sources: _Optional[_Iterable[str]] = ..., language_sample: _Optional[_Iterable[str]] = ..., force: bool = ...) -> None: ...

class Explanation(_message.Message):
    __slots__ = ("score", "details", "signature", "hypothesis", "references", "matches", "words", "source", "errors", "claims", "derivation", "counted_references")
    class Span(_message.Message):
        __slots__ = ("start", "end", "text")
        START_FIELD_NUMBER: _ClassVar[int]
        END_FIELD_NUMBER: _ClassVar[int]
        TEXT_FIELD_NUMBER: _ClassVar[int]
        start: int
        end: int
        text: str
        def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...
    class Match(_message.Message):
        __slots__ = ("tier", "hypothesis", "reference", "reference_index", "credit")
        TIER_FIELD_NUMBER: _ClassVar[int]
        HYPOTHESIS_FIELD_NUMBER: _ClassVar[int]
        REFERENCE_FIELD_NUMBER: _ClassVar[int]
        REFERENCE_INDEX_FIELD_NUMBER: _ClassVar[int]
        CREDIT_FIELD_NUMBER: _ClassVar[int]
        tier: str
        hypothesis: Explanation.Span
        reference: Explanation.Span
        reference_index: int
        credit: float
        def __init__(self, tier: _Optional[str] = ..., hypothesis: _Optional[_Union[Explanation.Span, _Mapping]] = ..., reference: _Optional[_Union[Explanation.Span, _Mapping]] = ..., reference_index: _Optional[int] = ..., credit: _Optional[float] = ...) -> None: ...
    class Claim(_message.Message):
        __slots__ = ("span", "side", "reference_index", "verdict", "probability", "evidence", "faults")
        SPAN_FIELD_NUMBER: _ClassVar[int]
        SIDE_FIELD_NUMBER: _ClassVar[int]
        REFERENCE_INDEX_FIELD_NUMBER: _ClassVar[int]
        VERDICT_FIELD_NUMBER: _ClassVar[int]
        PROBABILITY_FIELD_NUMBER: _ClassVar[int]
        EVIDENCE_FIELD_NUMBER: _ClassVar[int]
        FAULTS_FIELD_NUMBER: _ClassVar[int]
        span: Explanation.Span
        side: str
        reference_index: int
        verdict: str
        probability: float
        evidence: _containers.RepeatedCompositeFieldContainer[Explanation.Span]
        faults: _containers.RepeatedCompositeFieldContainer[Explanation.Span]
        def __init__(self, span: _Optional[_Union[Explanation.Span, _Mapping]] = ..., side: _Optional[str] = ..., reference_index: _Optional[int] = ..., verdict: _Optional[str] = ..., probability: _Optional[float] = ..., evidence: _Optional[_Iterable[_Union[Explanation.Span, _Mapping]]] = ..., faults: _Optional[_Iterable[_Union[Explanation.Span, _Mapping]]] = ...) -> None: ...
    class ErrorSpan(_message.Message):
        __slots__ = ("span", "side", "reference_index", "probability", "severity")
        SPAN_FIELD_NUMBER: _ClassVar[int]
        SIDE_FIELD_NUMBER: _ClassVar[int]
        REFERENCE_INDEX_FIELD_NUMBER: _ClassVar[int]
        PROBABILITY_FIELD_NUMBER: _ClassVar[int]
        SEVERITY_FIELD_NUMBER: _ClassVar[int]
        span: Explanation.Span
        side: str
        reference_index: int
        probability: float
        severity: str
        def __init__(self, span: _Optional[_Union[Explanation.Span, _Mapping]] = ..., side: _Optional[str] = ..., reference_index: _Optional[int] = ..., probability: _Optional[float] = ..., severity: _Optional[str] = ...) -> None: ...
    class WordCredit(_message.Message):
        __slots__ = ("span", "side", "reference_index", "weight", "credit", "notes", "losses", "cost")
        SPAN_FIELD_NUMBER: _ClassVar[int]
        SIDE_FIELD_NUMBER: _ClassVar[int]
        REFERENCE_INDEX_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FIELD_NUMBER: _ClassVar[int]
        CREDIT_FIELD_NUMBER: _ClassVar[int]
        NOTES_FIELD_NUMBER: _ClassVar[int]
        LOSSES_FIELD_NUMBER: _ClassVar[int]
        COST_FIELD_NUMBER: _ClassVar[int]
        span: Explanation.Span
        side: str
        reference_index: int
        weight: float
        credit: float
        notes: _containers.RepeatedScalarFieldContainer[str]
        losses: _containers.RepeatedCompositeFieldContainer[Result.Detail]
        cost: float
        def __init__(self, span: _Optional[_Union[Explanation.Span, _Mapping]] = ..., side: _Optional[str] = ..., reference_index: _Optional[int] = ..., weight: _Optional[float] = ..., credit: _Optional[float] = ..., notes: _Optional[_Iterable[str]] = ..., losses: _Optional[_Iterable[_Union[Result.Detail, _Mapping]]] = ..., cost: _Optional[float] = ...) -> None: ...
    SCORE_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    HYPOTHESIS_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    DERIVATION_FIELD_NUMBER: _ClassVar[int]
    COUNTED_REFERENCES_FIELD_NUMBER: _ClassVar[int]
    score: float
    details: _containers.RepeatedCompositeFieldContainer[Result.Detail]
    signature: str
    hypothesis: str
    references: _containers.RepeatedScalarFieldContainer[str]
    matches: _containers.RepeatedCompositeFieldContainer[Explanation.Match]
    words: _containers.RepeatedCompositeFieldContainer[Explanation.WordCredit]
    source: str
    errors: _containers.RepeatedCompositeFieldContainer[Explanation.ErrorSpan]
    claims: _containers.RepeatedCompositeFieldContainer[Explanation.Claim]
    derivation: str
    counted_references: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, score: _Optional[float] = ..., details: _Optional[_Iterable[_Union[Result.Detail, _Mapping]]] = ..., signature: _Optional[str] = ..., hypothesis: _Optional[str] = ..., references: _Optional[_Iterable[str]] = ..., matches: _Optional[_Iterable[_Union[Explanation.Match, _Mapping]]] = ..., words: _Optional[_Iterable[_Union[Explanation.WordCredit, _Mapping]]] = ..., source: _Optional[str] = ..., errors: _Optional[_Iterable[_Union[Explanation.ErrorSpan, _Mapping]]] = ..., claims: _Optional[_Iterable[_Union[Explanation.Claim, _Mapping]]] = ..., derivation: _Optional[str] = ..., counted_references: _Optional[_Iterable[int]] = ...) -> None: ...

class ListMetricsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListMetricsResponse(_message.Message):
    __slots__ = ("metrics",)
    METRICS_FIELD_NUMBER: _ClassVar[int]
    metrics: _containers.RepeatedCompositeFieldContainer[MetricInfo]
    def __init__(self, metrics: _Optional[_Iterable[_Union[MetricInfo, _Mapping]]] = ...) -> None: ...

class MetricInfo(_message.Message):
    __slots__ = ("name", "description", "options", "minimum", "maximum", "higher_is_better", "needs")
    class Option(_message.Message):
        __slots__ = ("name", "default_value")
        NAME_FIELD_NUMBER: _ClassVar[int]
        DEFAULT_VALUE_FIELD_NUMBER: _ClassVar[int]
        name: str
        default_value: str
        def __init__(self, name: _Optional[str] = ..., default_value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    MINIMUM_FIELD_NUMBER: _ClassVar[int]
    MAXIMUM_FIELD_NUMBER: _ClassVar[int]
    HIGHER_IS_BETTER_FIELD_NUMBER: _ClassVar[int]
    NEEDS_FIELD_NUMBER: _ClassVar[int]
    name: str
    description: str
    options: _containers.RepeatedCompositeFieldContainer[MetricInfo.Option]
    minimum: float
    maximum: float
    higher_is_better: bool
    needs: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., description: _Optional[str] = ..., options: _Optional[_Iterable[_Union[MetricInfo.Option, _Mapping]]] = ..., minimum: _Optional[float] = ..., maximum: _Optional[float] = ..., higher_is_better: bool = ..., needs: _Optional[_Iterable[str]] = ...) -> None: ...

class ListTablesRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListTablesResponse(_message.Message):
    __slots__ = ("tables",)
    TABLES_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[TableInfo]
    def __init__(self, tables: _Optional[_Iterable[_Union[TableInfo, _Mapping]]] = ...) -> None: ...

class TableInfo(_message.Message):
    __slots__ = ("name", "language", "pairs", "checksum")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    CHECKSUM_FIELD_NUMBER: _ClassVar[int]
    name: str
    language: str
    pairs: int
    checksum: str
    def __init__(self, name: _Optional[str] = ..., language: _Optional[str] = ..., pairs: _Optional[int] = ..., checksum: _Optional[str] = ...) -> None: ...
