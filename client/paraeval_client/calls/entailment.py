"""The entailment calls."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from paraeval_client.labels import as_records
from paraeval_client.remote import Remote
from paraeval_client.results import entailment as results
from paraeval_client.results.annotations import AnnotationRequest
from paraeval_client.results.entailment import EntailmentResult, GoldLabel, Judgement, Predictions


@dataclass(frozen=True, kw_only=True)
class EntailScoreRequest(AnnotationRequest):
    key: Sequence[GoldLabel | str | int]
    response: Sequence[Judgement | str | int]
    baseline: Sequence[Judgement | str | int] | None = None
    labels: Sequence[str] = ()
    two_way: bool = False

    def __post_init__(self) -> None:
        key = as_records(self.key, GoldLabel, "key", self.labels)
        object.__setattr__(self, "key", key)
        for side in ("response", "baseline"):
            if (run := getattr(self, side)) is not None:
                object.__setattr__(self, side, as_records(run, Judgement, side, self.labels, key))


@dataclass(frozen=True, kw_only=True)
class EntailPredictRequest:
    texts: Sequence[str]
    hypotheses: Sequence[str]
    model: str = "default"
    evidence: bool = False
    table: str | None = None
    language: str | None = None


@dataclass(frozen=True, kw_only=True)
class EntailTrainRequest:
    texts: Sequence[str]
    hypotheses: Sequence[str]
    labels: Sequence[bool]
    recogniser: Literal["alignment", "ucd"] = "alignment"
    contrasts: bool = False
    verbs: Sequence[results.VerbRelation] = ()
    news: Sequence[str] = ()
    table: str | None = None
    language: str | None = None


@dataclass(frozen=True, kw_only=True)
class RedundancyRequest:
    documents: Sequence[str]
    scope: results.Scope = "all"
    table: str | None = None
    language: str | None = None


class EntailmentCalls:
    entail_score = Remote("entailment.Entailment/Score", EntailScoreRequest, EntailmentResult)
    entail_predict = Remote("entailment.Entailment/Predict", EntailPredictRequest, Predictions)
    entail_train = Remote("entailment.Entailment/Train", EntailTrainRequest, results.TrainedModel)
    redundancy = Remote(
        "entailment.Entailment/FindRedundancy", RedundancyRequest, results.RedundancyResult
    )
