"""`paraeval-mt-deep` and `paraeval-qe`: a fitted head over a cross-encoder and our alignment."""

from paraeval.metrics.deep.translation.metric import DeepMT, QualityEstimate

__all__ = ["DeepMT", "QualityEstimate"]
