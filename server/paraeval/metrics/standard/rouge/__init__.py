"""ROUGE (Lin 2004), as rouge-score computes it or, with `compat=rouge155`, as ROUGE-1.5.5 does."""

from paraeval.metrics.standard.rouge.variants import RougeL, RougeLsum, RougeN, RougeS, RougeW

__all__ = ["RougeL", "RougeLsum", "RougeN", "RougeS", "RougeW"]
