"""Translation edit rate (Snover et al. 2006), with the numbers and options of sacrebleu."""

from paraeval.metrics.standard.ter.metric import Ter

__all__ = ["Ter"]
