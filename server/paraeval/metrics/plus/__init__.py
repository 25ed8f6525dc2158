"""ParaEval++: graded credit for each term, weighted by rarity and discounted out of context."""

from paraeval.metrics.plus.metrics import Plus, PlusMT, PlusSummary

__all__ = ["Plus", "PlusMT", "PlusSummary"]
