"""`paraeval-mt-deep`: a small fitted head over a frozen encoder and our own alignment."""

from paraeval.metrics.deep.translation.metric import DeepMT

__all__ = ["DeepMT"]
