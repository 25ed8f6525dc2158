from paraeval_client.v1 import scoring_pb2 as _scoring_pb2
from paraeval_client.v1 import statistics_pb2 as _statistics_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class StudyReferences(_message.Message):
    __slots__ = ("texts",)
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    texts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, texts: _Optional[_Iterable[str]] = ...) -> None: ...

class ScoreColumn(_message.Message):
    __slots__ = ("name", "scores")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    name: str
    scores: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, name: _Optional[str] = ..., scores: _Optional[_Iterable[float]] = ...) -> None: ...

class CompareRequest(_message.Message):
    __slots__ = ("systems", "references", "metrics", "scores", "lower_is_better", "baseline", "all_pairs", "test", "resamples", "seed", "confidence", "sources", "force", "documents")
    class System(_message.Message):
        __slots__ = ("name", "hypotheses")
        NAME_FIELD_NUMBER: _ClassVar[int]
        HYPOTHESES_FIELD_NUMBER: _ClassVar[int]
        name: str
        hypotheses: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, name: _Optional[str] = ..., hypotheses: _Optional[_Iterable[str]] = ...) -> None: ...
    class OutsideMetric(_message.Message):
        __slots__ = ("name", "systems")
        NAME_FIELD_NUMBER: _ClassVar[int]
        SYSTEMS_FIELD_NUMBER: _ClassVar[int]
        name: str
        systems: _containers.RepeatedCompositeFieldContainer[ScoreColumn]
        def __init__(self, name: _Optional[str] = ..., systems: _Optional[_Iterable[_Union[ScoreColumn, _Mapping]]] = ...) -> None: ...
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    LOWER_IS_BETTER_FIELD_NUMBER: _ClassVar[int]
    BASELINE_FIELD_NUMBER: _ClassVar[int]
    ALL_PAIRS_FIELD_NUMBER: _ClassVar[int]
    TEST_FIELD_NUMBER: _ClassVar[int]
    RESAMPLES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    systems: _containers.RepeatedCompositeFieldContainer[CompareRequest.System]
    references: _containers.RepeatedCompositeFieldContainer[StudyReferences]
    metrics: _containers.RepeatedScalarFieldContainer[str]
    scores: _containers.RepeatedCompositeFieldContainer[CompareRequest.OutsideMetric]
    lower_is_better: _containers.RepeatedScalarFieldContainer[str]
    baseline: str
    all_pairs: bool
    test: str
    resamples: int
    seed: int
    confidence: float
    sources: _containers.RepeatedScalarFieldContainer[str]
    force: bool
    documents: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, systems: _Optional[_Iterable[_Union[CompareRequest.System, _Mapping]]] = ..., references: _Optional[_Iterable[_Union[StudyReferences, _Mapping]]] = ..., metrics: _Optional[_Iterable[str]] = ..., scores: _Optional[_Iterable[_Union[CompareRequest.OutsideMetric, _Mapping]]] = ..., lower_is_better: _Optional[_Iterable[str]] = ..., baseline: _Optional[str] = ..., all_pairs: bool = ..., test: _Optional[str] = ..., resamples: _Optional[int] = ..., seed: _Optional[int] = ..., confidence: _Optional[float] = ..., sources: _Optional[_Iterable[str]] = ..., force: bool = ..., documents: _Optional[_Iterable[str]] = ...) -> None: ...

class CompareResponse(_message.Message):
    __slots__ = ("systems", "tests", "test", "resamples", "seed", "confidence", "documents", "left_out", "notes")
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    TESTS_FIELD_NUMBER: _ClassVar[int]
    TEST_FIELD_NUMBER: _ClassVar[int]
    RESAMPLES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    systems: _containers.RepeatedCompositeFieldContainer[ComparedSystem]
    tests: _containers.RepeatedCompositeFieldContainer[SystemTest]
    test: str
    resamples: int
    seed: int
    confidence: float
    documents: int
    left_out: _containers.RepeatedScalarFieldContainer[int]
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, systems: _Optional[_Iterable[_Union[ComparedSystem, _Mapping]]] = ..., tests: _Optional[_Iterable[_Union[SystemTest, _Mapping]]] = ..., test: _Optional[str] = ..., resamples: _Optional[int] = ..., seed: _Optional[int] = ..., confidence: _Optional[float] = ..., documents: _Optional[int] = ..., left_out: _Optional[_Iterable[int]] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class ComparedSystem(_message.Message):
    __slots__ = ("name", "metrics")
    class Entry(_message.Message):
        __slots__ = ("metric", "score")
        METRIC_FIELD_NUMBER: _ClassVar[int]
        SCORE_FIELD_NUMBER: _ClassVar[int]
        metric: str
        score: SystemScore
        def __init__(self, metric: _Optional[str] = ..., score: _Optional[_Union[SystemScore, _Mapping]] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    name: str
    metrics: _containers.RepeatedCompositeFieldContainer[ComparedSystem.Entry]
    def __init__(self, name: _Optional[str] = ..., metrics: _Optional[_Iterable[_Union[ComparedSystem.Entry, _Mapping]]] = ...) -> None: ...

class SystemScore(_message.Message):
    __slots__ = ("score", "signature", "details", "higher_is_better", "interval", "p_value", "adjusted_p_value", "rank", "segments")
    class Detail(_message.Message):
        __slots__ = ("name", "value")
        NAME_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        name: str
        value: float
        def __init__(self, name: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    HIGHER_IS_BETTER_FIELD_NUMBER: _ClassVar[int]
    INTERVAL_FIELD_NUMBER: _ClassVar[int]
    P_VALUE_FIELD_NUMBER: _ClassVar[int]
    ADJUSTED_P_VALUE_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    score: float
    signature: str
    details: _containers.RepeatedCompositeFieldContainer[SystemScore.Detail]
    higher_is_better: bool
    interval: _statistics_pb2.Interval
    p_value: float
    adjusted_p_value: float
    rank: int
    segments: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, score: _Optional[float] = ..., signature: _Optional[str] = ..., details: _Optional[_Iterable[_Union[SystemScore.Detail, _Mapping]]] = ..., higher_is_better: bool = ..., interval: _Optional[_Union[_statistics_pb2.Interval, _Mapping]] = ..., p_value: _Optional[float] = ..., adjusted_p_value: _Optional[float] = ..., rank: _Optional[int] = ..., segments: _Optional[_Iterable[float]] = ...) -> None: ...

class SystemTest(_message.Message):
    __slots__ = ("metric", "baseline", "system", "difference", "p_value", "adjusted_p_value", "exact", "winner")
    METRIC_FIELD_NUMBER: _ClassVar[int]
    BASELINE_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCE_FIELD_NUMBER: _ClassVar[int]
    P_VALUE_FIELD_NUMBER: _ClassVar[int]
    ADJUSTED_P_VALUE_FIELD_NUMBER: _ClassVar[int]
    EXACT_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    metric: str
    baseline: str
    system: str
    difference: float
    p_value: float
    adjusted_p_value: float
    exact: bool
    winner: str
    def __init__(self, metric: _Optional[str] = ..., baseline: _Optional[str] = ..., system: _Optional[str] = ..., difference: _Optional[float] = ..., p_value: _Optional[float] = ..., adjusted_p_value: _Optional[float] = ..., exact: bool = ..., winner: _Optional[str] = ...) -> None: ...

class AnalyseRequest(_message.Message):
    __slots__ = ("systems", "references", "sources", "metrics", "scores", "lower_is_better", "language", "glossary", "groups", "baseline", "all_pairs", "resamples", "seed", "confidence", "force", "documents", "doubtful")
    class Term(_message.Message):
        __slots__ = ("source", "translations")
        SOURCE_FIELD_NUMBER: _ClassVar[int]
        TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
        source: str
        translations: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, source: _Optional[str] = ..., translations: _Optional[_Iterable[str]] = ...) -> None: ...
    class Column(_message.Message):
        __slots__ = ("name", "labels")
        NAME_FIELD_NUMBER: _ClassVar[int]
        LABELS_FIELD_NUMBER: _ClassVar[int]
        name: str
        labels: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, name: _Optional[str] = ..., labels: _Optional[_Iterable[str]] = ...) -> None: ...
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    LOWER_IS_BETTER_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    GLOSSARY_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    BASELINE_FIELD_NUMBER: _ClassVar[int]
    ALL_PAIRS_FIELD_NUMBER: _ClassVar[int]
    RESAMPLES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    DOUBTFUL_FIELD_NUMBER: _ClassVar[int]
    systems: _containers.RepeatedCompositeFieldContainer[CompareRequest.System]
    references: _containers.RepeatedCompositeFieldContainer[StudyReferences]
    sources: _containers.RepeatedScalarFieldContainer[str]
    metrics: _containers.RepeatedScalarFieldContainer[str]
    scores: _containers.RepeatedCompositeFieldContainer[CompareRequest.OutsideMetric]
    lower_is_better: _containers.RepeatedScalarFieldContainer[str]
    language: str
    glossary: _containers.RepeatedCompositeFieldContainer[AnalyseRequest.Term]
    groups: _containers.RepeatedCompositeFieldContainer[AnalyseRequest.Column]
    baseline: str
    all_pairs: bool
    resamples: int
    seed: int
    confidence: float
    force: bool
    documents: _containers.RepeatedScalarFieldContainer[str]
    doubtful: bool
    def __init__(self, systems: _Optional[_Iterable[_Union[CompareRequest.System, _Mapping]]] = ..., references: _Optional[_Iterable[_Union[StudyReferences, _Mapping]]] = ..., sources: _Optional[_Iterable[str]] = ..., metrics: _Optional[_Iterable[str]] = ..., scores: _Optional[_Iterable[_Union[CompareRequest.OutsideMetric, _Mapping]]] = ..., lower_is_better: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ..., glossary: _Optional[_Iterable[_Union[AnalyseRequest.Term, _Mapping]]] = ..., groups: _Optional[_Iterable[_Union[AnalyseRequest.Column, _Mapping]]] = ..., baseline: _Optional[str] = ..., all_pairs: bool = ..., resamples: _Optional[int] = ..., seed: _Optional[int] = ..., confidence: _Optional[float] = ..., force: bool = ..., documents: _Optional[_Iterable[str]] = ..., doubtful: bool = ...) -> None: ...

class AnalyseResponse(_message.Message):
    __slots__ = ("systems", "gaps", "unchecked", "language", "lengths", "resamples", "seed", "confidence", "documents", "notes")
    class Unchecked(_message.Message):
        __slots__ = ("kind", "reason")
        KIND_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        kind: str
        reason: str
        def __init__(self, kind: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    GAPS_FIELD_NUMBER: _ClassVar[int]
    UNCHECKED_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    LENGTHS_FIELD_NUMBER: _ClassVar[int]
    RESAMPLES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    systems: _containers.RepeatedCompositeFieldContainer[AnalysedSystem]
    gaps: _containers.RepeatedCompositeFieldContainer[Gap]
    unchecked: _containers.RepeatedCompositeFieldContainer[AnalyseResponse.Unchecked]
    language: str
    lengths: _containers.RepeatedScalarFieldContainer[str]
    resamples: int
    seed: int
    confidence: float
    documents: int
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, systems: _Optional[_Iterable[_Union[AnalysedSystem, _Mapping]]] = ..., gaps: _Optional[_Iterable[_Union[Gap, _Mapping]]] = ..., unchecked: _Optional[_Iterable[_Union[AnalyseResponse.Unchecked, _Mapping]]] = ..., language: _Optional[str] = ..., lengths: _Optional[_Iterable[str]] = ..., resamples: _Optional[int] = ..., seed: _Optional[int] = ..., confidence: _Optional[float] = ..., documents: _Optional[int] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class AnalysedSystem(_message.Message):
    __slots__ = ("name", "segments", "problems", "findings", "metrics", "terminology")
    class Problem(_message.Message):
        __slots__ = ("kind", "segments")
        KIND_FIELD_NUMBER: _ClassVar[int]
        SEGMENTS_FIELD_NUMBER: _ClassVar[int]
        kind: str
        segments: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, kind: _Optional[str] = ..., segments: _Optional[_Iterable[int]] = ...) -> None: ...
    class Finding(_message.Message):
        __slots__ = ("segment", "kind", "note", "hypothesis", "reference", "hypothesis_sentence", "reference_sentence", "severity", "is_doubtful")
        SEGMENT_FIELD_NUMBER: _ClassVar[int]
        KIND_FIELD_NUMBER: _ClassVar[int]
        NOTE_FIELD_NUMBER: _ClassVar[int]
        HYPOTHESIS_FIELD_NUMBER: _ClassVar[int]
        REFERENCE_FIELD_NUMBER: _ClassVar[int]
        HYPOTHESIS_SENTENCE_FIELD_NUMBER: _ClassVar[int]
        REFERENCE_SENTENCE_FIELD_NUMBER: _ClassVar[int]
        SEVERITY_FIELD_NUMBER: _ClassVar[int]
        IS_DOUBTFUL_FIELD_NUMBER: _ClassVar[int]
        segment: int
        kind: str
        note: str
        hypothesis: _containers.RepeatedCompositeFieldContainer[_scoring_pb2.Explanation.Span]
        reference: _containers.RepeatedCompositeFieldContainer[_scoring_pb2.Explanation.Span]
        hypothesis_sentence: str
        reference_sentence: str
        severity: float
        is_doubtful: bool
        def __init__(self, segment: _Optional[int] = ..., kind: _Optional[str] = ..., note: _Optional[str] = ..., hypothesis: _Optional[_Iterable[_Union[_scoring_pb2.Explanation.Span, _Mapping]]] = ..., reference: _Optional[_Iterable[_Union[_scoring_pb2.Explanation.Span, _Mapping]]] = ..., hypothesis_sentence: _Optional[str] = ..., reference_sentence: _Optional[str] = ..., severity: _Optional[float] = ..., is_doubtful: bool = ...) -> None: ...
    class Terminology(_message.Message):
        __slots__ = ("expected", "correct", "accuracy")
        EXPECTED_FIELD_NUMBER: _ClassVar[int]
        CORRECT_FIELD_NUMBER: _ClassVar[int]
        ACCURACY_FIELD_NUMBER: _ClassVar[int]
        expected: int
        correct: int
        accuracy: float
        def __init__(self, expected: _Optional[int] = ..., correct: _Optional[int] = ..., accuracy: _Optional[float] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    TERMINOLOGY_FIELD_NUMBER: _ClassVar[int]
    name: str
    segments: int
    problems: _containers.RepeatedCompositeFieldContainer[AnalysedSystem.Problem]
    findings: _containers.RepeatedCompositeFieldContainer[AnalysedSystem.Finding]
    metrics: _containers.RepeatedCompositeFieldContainer[ComparedSystem.Entry]
    terminology: AnalysedSystem.Terminology
    def __init__(self, name: _Optional[str] = ..., segments: _Optional[int] = ..., problems: _Optional[_Iterable[_Union[AnalysedSystem.Problem, _Mapping]]] = ..., findings: _Optional[_Iterable[_Union[AnalysedSystem.Finding, _Mapping]]] = ..., metrics: _Optional[_Iterable[_Union[ComparedSystem.Entry, _Mapping]]] = ..., terminology: _Optional[_Union[AnalysedSystem.Terminology, _Mapping]] = ...) -> None: ...

class Gap(_message.Message):
    __slots__ = ("baseline", "system", "metric", "whole", "problems", "lengths", "groups", "frequencies", "words", "phrases")
    class Part(_message.Message):
        __slots__ = ("label", "count", "baseline", "system", "difference", "interval", "contribution")
        LABEL_FIELD_NUMBER: _ClassVar[int]
        COUNT_FIELD_NUMBER: _ClassVar[int]
        BASELINE_FIELD_NUMBER: _ClassVar[int]
        SYSTEM_FIELD_NUMBER: _ClassVar[int]
        DIFFERENCE_FIELD_NUMBER: _ClassVar[int]
        INTERVAL_FIELD_NUMBER: _ClassVar[int]
        CONTRIBUTION_FIELD_NUMBER: _ClassVar[int]
        label: str
        count: int
        baseline: float
        system: float
        difference: float
        interval: _statistics_pb2.Interval
        contribution: float
        def __init__(self, label: _Optional[str] = ..., count: _Optional[int] = ..., baseline: _Optional[float] = ..., system: _Optional[float] = ..., difference: _Optional[float] = ..., interval: _Optional[_Union[_statistics_pb2.Interval, _Mapping]] = ..., contribution: _Optional[float] = ...) -> None: ...
    class Column(_message.Message):
        __slots__ = ("name", "parts")
        NAME_FIELD_NUMBER: _ClassVar[int]
        PARTS_FIELD_NUMBER: _ClassVar[int]
        name: str
        parts: _containers.RepeatedCompositeFieldContainer[Gap.Part]
        def __init__(self, name: _Optional[str] = ..., parts: _Optional[_Iterable[_Union[Gap.Part, _Mapping]]] = ...) -> None: ...
    BASELINE_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    WHOLE_FIELD_NUMBER: _ClassVar[int]
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    LENGTHS_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    FREQUENCIES_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    PHRASES_FIELD_NUMBER: _ClassVar[int]
    baseline: str
    system: str
    metric: str
    whole: Gap.Part
    problems: _containers.RepeatedCompositeFieldContainer[Gap.Part]
    lengths: _containers.RepeatedCompositeFieldContainer[Gap.Part]
    groups: _containers.RepeatedCompositeFieldContainer[Gap.Column]
    frequencies: _containers.RepeatedCompositeFieldContainer[Gap.Part]
    words: _containers.RepeatedCompositeFieldContainer[Gap.Part]
    phrases: _containers.RepeatedCompositeFieldContainer[Gap.Part]
    def __init__(self, baseline: _Optional[str] = ..., system: _Optional[str] = ..., metric: _Optional[str] = ..., whole: _Optional[_Union[Gap.Part, _Mapping]] = ..., problems: _Optional[_Iterable[_Union[Gap.Part, _Mapping]]] = ..., lengths: _Optional[_Iterable[_Union[Gap.Part, _Mapping]]] = ..., groups: _Optional[_Iterable[_Union[Gap.Column, _Mapping]]] = ..., frequencies: _Optional[_Iterable[_Union[Gap.Part, _Mapping]]] = ..., words: _Optional[_Iterable[_Union[Gap.Part, _Mapping]]] = ..., phrases: _Optional[_Iterable[_Union[Gap.Part, _Mapping]]] = ...) -> None: ...

class CorrelateRequest(_message.Message):
    __slots__ = ("human", "hypotheses", "references", "metrics", "scores", "lower_is_better", "systems", "items", "language_pairs", "groups", "is_human", "include_humans", "first_reference", "system_score", "undefined_groups", "human_gap", "single_references", "rank_humans", "rank_by", "test", "resample", "resamples", "seed", "confidence", "sources", "force", "documents", "more_humans", "system_scores", "system_rows", "tasks")
    class SystemScores(_message.Message):
        __slots__ = ("name", "scores")
        class ScoresEntry(_message.Message):
            __slots__ = ("key", "value")
            KEY_FIELD_NUMBER: _ClassVar[int]
            VALUE_FIELD_NUMBER: _ClassVar[int]
            key: str
            value: float
            def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
        NAME_FIELD_NUMBER: _ClassVar[int]
        SCORES_FIELD_NUMBER: _ClassVar[int]
        name: str
        scores: _containers.ScalarMap[str, float]
        def __init__(self, name: _Optional[str] = ..., scores: _Optional[_Mapping[str, float]] = ...) -> None: ...
    HUMAN_FIELD_NUMBER: _ClassVar[int]
    HYPOTHESES_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    LOWER_IS_BETTER_FIELD_NUMBER: _ClassVar[int]
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_PAIRS_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    IS_HUMAN_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_HUMANS_FIELD_NUMBER: _ClassVar[int]
    FIRST_REFERENCE_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_SCORE_FIELD_NUMBER: _ClassVar[int]
    UNDEFINED_GROUPS_FIELD_NUMBER: _ClassVar[int]
    HUMAN_GAP_FIELD_NUMBER: _ClassVar[int]
    SINGLE_REFERENCES_FIELD_NUMBER: _ClassVar[int]
    RANK_HUMANS_FIELD_NUMBER: _ClassVar[int]
    RANK_BY_FIELD_NUMBER: _ClassVar[int]
    TEST_FIELD_NUMBER: _ClassVar[int]
    RESAMPLE_FIELD_NUMBER: _ClassVar[int]
    RESAMPLES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MORE_HUMANS_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_SCORES_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_ROWS_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    human: _containers.RepeatedScalarFieldContainer[float]
    hypotheses: _containers.RepeatedScalarFieldContainer[str]
    references: _containers.RepeatedCompositeFieldContainer[StudyReferences]
    metrics: _containers.RepeatedScalarFieldContainer[str]
    scores: _containers.RepeatedCompositeFieldContainer[ScoreColumn]
    lower_is_better: _containers.RepeatedScalarFieldContainer[str]
    systems: _containers.RepeatedScalarFieldContainer[str]
    items: _containers.RepeatedScalarFieldContainer[str]
    language_pairs: _containers.RepeatedScalarFieldContainer[str]
    groups: _containers.RepeatedScalarFieldContainer[str]
    is_human: _containers.RepeatedScalarFieldContainer[bool]
    include_humans: bool
    first_reference: bool
    system_score: str
    undefined_groups: str
    human_gap: float
    single_references: bool
    rank_humans: bool
    rank_by: _containers.RepeatedScalarFieldContainer[str]
    test: str
    resample: str
    resamples: int
    seed: int
    confidence: float
    sources: _containers.RepeatedScalarFieldContainer[str]
    force: bool
    documents: _containers.RepeatedScalarFieldContainer[str]
    more_humans: _containers.RepeatedCompositeFieldContainer[ScoreColumn]
    system_scores: _containers.RepeatedCompositeFieldContainer[CorrelateRequest.SystemScores]
    system_rows: _containers.RepeatedScalarFieldContainer[bool]
    tasks: str
    def __init__(self, human: _Optional[_Iterable[float]] = ..., hypotheses: _Optional[_Iterable[str]] = ..., references: _Optional[_Iterable[_Union[StudyReferences, _Mapping]]] = ..., metrics: _Optional[_Iterable[str]] = ..., scores: _Optional[_Iterable[_Union[ScoreColumn, _Mapping]]] = ..., lower_is_better: _Optional[_Iterable[str]] = ..., systems: _Optional[_Iterable[str]] = ..., items: _Optional[_Iterable[str]] = ..., language_pairs: _Optional[_Iterable[str]] = ..., groups: _Optional[_Iterable[str]] = ..., is_human: _Optional[_Iterable[bool]] = ..., include_humans: bool = ..., first_reference: bool = ..., system_score: _Optional[str] = ..., undefined_groups: _Optional[str] = ..., human_gap: _Optional[float] = ..., single_references: bool = ..., rank_humans: bool = ..., rank_by: _Optional[_Iterable[str]] = ..., test: _Optional[str] = ..., resample: _Optional[str] = ..., resamples: _Optional[int] = ..., seed: _Optional[int] = ..., confidence: _Optional[float] = ..., sources: _Optional[_Iterable[str]] = ..., force: bool = ..., documents: _Optional[_Iterable[str]] = ..., more_humans: _Optional[_Iterable[_Union[ScoreColumn, _Mapping]]] = ..., system_scores: _Optional[_Iterable[_Union[CorrelateRequest.SystemScores, _Mapping]]] = ..., system_rows: _Optional[_Iterable[bool]] = ..., tasks: _Optional[str] = ...) -> None: ...

class CorrelateResponse(_message.Message):
    __slots__ = ("metrics", "ranked_by", "tests", "single_references", "humans", "rows", "left_out", "items", "systems", "human", "test", "resample", "resamples", "seed", "confidence", "documents", "notes", "tasks", "more")
    class Entry(_message.Message):
        __slots__ = ("metric", "agreement")
        METRIC_FIELD_NUMBER: _ClassVar[int]
        AGREEMENT_FIELD_NUMBER: _ClassVar[int]
        metric: str
        agreement: MetricAgreement
        def __init__(self, metric: _Optional[str] = ..., agreement: _Optional[_Union[MetricAgreement, _Mapping]] = ...) -> None: ...
    class Ranking(_message.Message):
        __slots__ = ("level", "statistic")
        LEVEL_FIELD_NUMBER: _ClassVar[int]
        STATISTIC_FIELD_NUMBER: _ClassVar[int]
        level: str
        statistic: str
        def __init__(self, level: _Optional[str] = ..., statistic: _Optional[str] = ...) -> None: ...
    class Further(_message.Message):
        __slots__ = ("name", "study")
        NAME_FIELD_NUMBER: _ClassVar[int]
        STUDY_FIELD_NUMBER: _ClassVar[int]
        name: str
        study: CorrelateResponse
        def __init__(self, name: _Optional[str] = ..., study: _Optional[_Union[CorrelateResponse, _Mapping]] = ...) -> None: ...
    class LeftOutEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    METRICS_FIELD_NUMBER: _ClassVar[int]
    RANKED_BY_FIELD_NUMBER: _ClassVar[int]
    TESTS_FIELD_NUMBER: _ClassVar[int]
    SINGLE_REFERENCES_FIELD_NUMBER: _ClassVar[int]
    HUMANS_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    HUMAN_FIELD_NUMBER: _ClassVar[int]
    TEST_FIELD_NUMBER: _ClassVar[int]
    RESAMPLE_FIELD_NUMBER: _ClassVar[int]
    RESAMPLES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    metrics: _containers.RepeatedCompositeFieldContainer[CorrelateResponse.Entry]
    ranked_by: _containers.RepeatedCompositeFieldContainer[CorrelateResponse.Ranking]
    tests: _containers.RepeatedCompositeFieldContainer[MetricTest]
    single_references: _containers.RepeatedCompositeFieldContainer[SingleReference]
    humans: _containers.RepeatedCompositeFieldContainer[HumanStanding]
    rows: _containers.RepeatedScalarFieldContainer[int]
    left_out: _containers.ScalarMap[str, int]
    items: int
    systems: _containers.RepeatedScalarFieldContainer[str]
    human: HumanScores
    test: str
    resample: str
    resamples: int
    seed: int
    confidence: float
    documents: int
    notes: _containers.RepeatedScalarFieldContainer[str]
    tasks: _containers.RepeatedCompositeFieldContainer[Task]
    more: _containers.RepeatedCompositeFieldContainer[CorrelateResponse.Further]
    def __init__(self, metrics: _Optional[_Iterable[_Union[CorrelateResponse.Entry, _Mapping]]] = ..., ranked_by: _Optional[_Iterable[_Union[CorrelateResponse.Ranking, _Mapping]]] = ..., tests: _Optional[_Iterable[_Union[MetricTest, _Mapping]]] = ..., single_references: _Optional[_Iterable[_Union[SingleReference, _Mapping]]] = ..., humans: _Optional[_Iterable[_Union[HumanStanding, _Mapping]]] = ..., rows: _Optional[_Iterable[int]] = ..., left_out: _Optional[_Mapping[str, int]] = ..., items: _Optional[int] = ..., systems: _Optional[_Iterable[str]] = ..., human: _Optional[_Union[HumanScores, _Mapping]] = ..., test: _Optional[str] = ..., resample: _Optional[str] = ..., resamples: _Optional[int] = ..., seed: _Optional[int] = ..., confidence: _Optional[float] = ..., documents: _Optional[int] = ..., notes: _Optional[_Iterable[str]] = ..., tasks: _Optional[_Iterable[_Union[Task, _Mapping]]] = ..., more: _Optional[_Iterable[_Union[CorrelateResponse.Further, _Mapping]]] = ...) -> None: ...

class Task(_message.Message):
    __slots__ = ("language_pair", "level", "statistic", "weight", "values", "ranks")
    class Value(_message.Message):
        __slots__ = ("metric", "value")
        METRIC_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        metric: str
        value: float
        def __init__(self, metric: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    class RanksEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    LANGUAGE_PAIR_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    STATISTIC_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    language_pair: str
    level: str
    statistic: str
    weight: float
    values: _containers.RepeatedCompositeFieldContainer[Task.Value]
    ranks: _containers.ScalarMap[str, int]
    def __init__(self, language_pair: _Optional[str] = ..., level: _Optional[str] = ..., statistic: _Optional[str] = ..., weight: _Optional[float] = ..., values: _Optional[_Iterable[_Union[Task.Value, _Mapping]]] = ..., ranks: _Optional[_Mapping[str, int]] = ...) -> None: ...

class MetricAgreement(_message.Message):
    __slots__ = ("kind", "signature", "higher_is_better", "system", "item", "group", "pooled", "system_scores", "segments")
    KIND_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    HIGHER_IS_BETTER_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    POOLED_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_SCORES_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    kind: str
    signature: str
    higher_is_better: bool
    system: Agreement
    item: Agreement
    group: Agreement
    pooled: Agreement
    system_scores: _containers.RepeatedScalarFieldContainer[float]
    segments: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, kind: _Optional[str] = ..., signature: _Optional[str] = ..., higher_is_better: bool = ..., system: _Optional[_Union[Agreement, _Mapping]] = ..., item: _Optional[_Union[Agreement, _Mapping]] = ..., group: _Optional[_Union[Agreement, _Mapping]] = ..., pooled: _Optional[_Union[Agreement, _Mapping]] = ..., system_scores: _Optional[_Iterable[float]] = ..., segments: _Optional[_Iterable[float]] = ...) -> None: ...

class HumanScores(_message.Message):
    __slots__ = ("higher_is_better", "system_scores", "segments")
    HIGHER_IS_BETTER_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_SCORES_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    higher_is_better: bool
    system_scores: _containers.RepeatedScalarFieldContainer[float]
    segments: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, higher_is_better: bool = ..., system_scores: _Optional[_Iterable[float]] = ..., segments: _Optional[_Iterable[float]] = ...) -> None: ...

class Agreement(_message.Message):
    __slots__ = ("pearson", "spearman", "kendall", "kendall_c", "kendall_23", "kendall_like", "accuracy", "soft_accuracy", "calibrated_accuracy", "epsilon", "groups", "rank", "intervals", "undefined", "auc", "balanced_accuracy", "threshold")
    class StatisticInterval(_message.Message):
        __slots__ = ("statistic", "interval")
        STATISTIC_FIELD_NUMBER: _ClassVar[int]
        INTERVAL_FIELD_NUMBER: _ClassVar[int]
        statistic: str
        interval: _statistics_pb2.Interval
        def __init__(self, statistic: _Optional[str] = ..., interval: _Optional[_Union[_statistics_pb2.Interval, _Mapping]] = ...) -> None: ...
    class Reason(_message.Message):
        __slots__ = ("statistic", "reason")
        STATISTIC_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        statistic: str
        reason: str
        def __init__(self, statistic: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...
    PEARSON_FIELD_NUMBER: _ClassVar[int]
    SPEARMAN_FIELD_NUMBER: _ClassVar[int]
    KENDALL_FIELD_NUMBER: _ClassVar[int]
    KENDALL_C_FIELD_NUMBER: _ClassVar[int]
    KENDALL_23_FIELD_NUMBER: _ClassVar[int]
    KENDALL_LIKE_FIELD_NUMBER: _ClassVar[int]
    ACCURACY_FIELD_NUMBER: _ClassVar[int]
    SOFT_ACCURACY_FIELD_NUMBER: _ClassVar[int]
    CALIBRATED_ACCURACY_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    INTERVALS_FIELD_NUMBER: _ClassVar[int]
    UNDEFINED_FIELD_NUMBER: _ClassVar[int]
    AUC_FIELD_NUMBER: _ClassVar[int]
    BALANCED_ACCURACY_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    pearson: float
    spearman: float
    kendall: float
    kendall_c: float
    kendall_23: float
    kendall_like: float
    accuracy: float
    soft_accuracy: float
    calibrated_accuracy: float
    epsilon: float
    groups: int
    rank: int
    intervals: _containers.RepeatedCompositeFieldContainer[Agreement.StatisticInterval]
    undefined: _containers.RepeatedCompositeFieldContainer[Agreement.Reason]
    auc: float
    balanced_accuracy: float
    threshold: float
    def __init__(self, pearson: _Optional[float] = ..., spearman: _Optional[float] = ..., kendall: _Optional[float] = ..., kendall_c: _Optional[float] = ..., kendall_23: _Optional[float] = ..., kendall_like: _Optional[float] = ..., accuracy: _Optional[float] = ..., soft_accuracy: _Optional[float] = ..., calibrated_accuracy: _Optional[float] = ..., epsilon: _Optional[float] = ..., groups: _Optional[int] = ..., rank: _Optional[int] = ..., intervals: _Optional[_Iterable[_Union[Agreement.StatisticInterval, _Mapping]]] = ..., undefined: _Optional[_Iterable[_Union[Agreement.Reason, _Mapping]]] = ..., auc: _Optional[float] = ..., balanced_accuracy: _Optional[float] = ..., threshold: _Optional[float] = ...) -> None: ...

class MetricTest(_message.Message):
    __slots__ = ("level", "metric", "other", "p_value", "significant")
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    P_VALUE_FIELD_NUMBER: _ClassVar[int]
    SIGNIFICANT_FIELD_NUMBER: _ClassVar[int]
    level: str
    metric: str
    other: str
    p_value: float
    significant: bool
    def __init__(self, level: _Optional[str] = ..., metric: _Optional[str] = ..., other: _Optional[str] = ..., p_value: _Optional[float] = ..., significant: bool = ...) -> None: ...

class SingleReference(_message.Message):
    __slots__ = ("metric", "reference", "agreement", "p_values")
    class LevelTest(_message.Message):
        __slots__ = ("level", "p_value")
        LEVEL_FIELD_NUMBER: _ClassVar[int]
        P_VALUE_FIELD_NUMBER: _ClassVar[int]
        level: str
        p_value: float
        def __init__(self, level: _Optional[str] = ..., p_value: _Optional[float] = ...) -> None: ...
    METRIC_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    P_VALUES_FIELD_NUMBER: _ClassVar[int]
    metric: str
    reference: int
    agreement: MetricAgreement
    p_values: _containers.RepeatedCompositeFieldContainer[SingleReference.LevelTest]
    def __init__(self, metric: _Optional[str] = ..., reference: _Optional[int] = ..., agreement: _Optional[_Union[MetricAgreement, _Mapping]] = ..., p_values: _Optional[_Iterable[_Union[SingleReference.LevelTest, _Mapping]]] = ...) -> None: ...

class HumanStanding(_message.Message):
    __slots__ = ("translator", "metric", "score", "systems", "systems_below", "best_system", "best_system_score", "p_value")
    TRANSLATOR_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    SYSTEMS_BELOW_FIELD_NUMBER: _ClassVar[int]
    BEST_SYSTEM_FIELD_NUMBER: _ClassVar[int]
    BEST_SYSTEM_SCORE_FIELD_NUMBER: _ClassVar[int]
    P_VALUE_FIELD_NUMBER: _ClassVar[int]
    translator: str
    metric: str
    score: float
    systems: int
    systems_below: int
    best_system: str
    best_system_score: float
    p_value: float
    def __init__(self, translator: _Optional[str] = ..., metric: _Optional[str] = ..., score: _Optional[float] = ..., systems: _Optional[int] = ..., systems_below: _Optional[int] = ..., best_system: _Optional[str] = ..., best_system_score: _Optional[float] = ..., p_value: _Optional[float] = ...) -> None: ...
