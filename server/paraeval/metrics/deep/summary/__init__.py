"""`paraeval-summ-deep`: how much of a reference's content a summary conveys, unit by unit."""

from paraeval.metrics.deep.summary.metric import DeepSummary

__all__ = ["DeepSummary"]
