"""Whether a summary says only what its source says, judged claim by claim."""

from paraeval.metrics.support.faithfulness.metric import DeepFaithfulness, Faithfulness

__all__ = ["DeepFaithfulness", "Faithfulness"]
