"""Estimates, in bytes, of the memory that the engine's work holds at its peak.

`python -m benchmarks memory` checks them against a server's peaks.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from paraeval.metrics.contract import Metric

NUMBER_BYTES = 8
SCORE_BYTES = 56
"""A segment's score in an array, as a Python float, in a message and on the wire."""
_WORD_CREDIT_BYTES = 2_000
_WORD = re.compile(r"[^\W\u0e00-\U0010ffff]+|\S")
"""From Thai on, many scripts have no spaces, so each character may be a word."""

# Bytes for each unit of bulk: once texts are prepared, and at the peak of comparing two.
_COSTS = {
    "bleu": (4, 12),
    "chrf": (9, 44),
    "ter": (5, 48),
    **dict.fromkeys(["rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeW"], (7, 16)),
    "rougeLsum": (7, 28),
    **dict.fromkeys(["rougeS4", "rougeSU4"], (12, 80)),
    **dict.fromkeys(["paraeval-mt", "paraeval-summ"], (8, 24)),
    **dict.fromkeys(["paraeval-mt++", "paraeval-summ++"], (31, 100)),
}
_HIGHEST_COSTS = 36, 100
_BULK_PER_WORD, _BULK_PER_TEXT = 6, 8
_SAMPLES, _SAMPLE_CHARACTERS, _CHARACTERS_PER_SAMPLE = 32, 128, 4_000
_ROW_COPIES, _BYTES_PER_TEXT = 5, 60


def bulk(texts: Sequence[str]) -> int:
    """Memory follows both bytes and words, and `1,2,3` has four times as many words as prose."""
    ends = list(accumulate(map(len, texts), initial=0))
    count = min(_SAMPLES, 1 + ends[-1] // _CHARACTERS_PER_SAMPLE)
    pieces = []
    for place in range(ends[-1] // (2 * count), ends[-1], ends[-1] // count or 1):
        at = bisect_right(ends, place) - 1
        start = max(0, place - ends[at] - _SAMPLE_CHARACTERS // 2)
        pieces.append(texts[at][start : start + _SAMPLE_CHARACTERS])
    sample = " ".join(pieces)
    size = len(sample.encode(errors="replace")) + _BULK_PER_WORD * _WORD.subn("", sample)[1]
    return ends[-1] * size // max(1, len(sample)) + _BULK_PER_TEXT * len(texts)


def of_prepared(texts: Sequence[str], names: Iterable[str] = ("",)) -> int:
    """`names` are metrics'. Any other work on texts is taken to cost what the dearest one does."""
    cost = sum(_COSTS.get(name, _HIGHEST_COSTS)[0] for name in names)
    return bulk(texts) * cost + _BYTES_PER_TEXT * len(texts)


def of_comparing(texts: Sequence[str], names: Iterable[str] = ("",)) -> int:
    """Metrics take turns, as do pairs of texts. All that has been prepared is kept meanwhile."""
    costs = [_COSTS.get(name, _HIGHEST_COSTS) for name in names]
    longest = min(1, 2 * max(map(len, texts), default=0) / (sum(map(len, texts)) or 1))
    passing = longest * max(peak - kept for kept, peak in costs)
    return int(bulk(texts) * (sum(kept for kept, _ in costs) + passing))


def of_tile(cells: int, longest: Sequence[str], metric: Metric[Any]) -> int:
    """A tile's statistics, and the comparison of its longest texts."""
    rows = cells * NUMBER_BYTES * (metric.width + 1) * _ROW_COPIES
    return rows + of_comparing(longest, [metric.name])


def of_scores(segments: int, metrics: Iterable[Metric[Any]]) -> int:
    return segments * sum(NUMBER_BYTES * metric.width + SCORE_BYTES for metric in metrics)


def of_matrix(cells: int) -> int:
    """The scores of the distinct texts, and their copy with the repeats put back."""
    return 2 * NUMBER_BYTES * cells


def of_explanation(hypothesis: str, references: list[str]) -> int:
    """Each word of the hypothesis is credited once for every reference."""
    own, *others = (_WORD.subn("", text)[1] for text in [hypothesis, *references])
    return _WORD_CREDIT_BYTES * (own * max(1, len(others)) + sum(others))
