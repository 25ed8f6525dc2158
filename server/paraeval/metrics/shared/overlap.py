"""What ROUGE and ParaEval share: precision, recall and F per reference, combined and averaged."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from paraeval.arrays import FloatMatrix, Floats, IntMatrix, Ints
from paraeval.metrics.contract import ONE, Metric, Pairing, Prepared
from paraeval.runtime.kernels import kernel

Value = Literal["precision", "recall", "f"]
Refs = Literal["best", "mean", "first"]

# Columns of a row: three fractions in fixed point, and 1 to count the segment.
PRECISION, RECALL, F, SEGMENTS = range(4)
WIDTH = 4
_VALUES = get_args(Value)


@dataclass(frozen=True, kw_only=True)
class Overlap(Metric[Prepared]):
    """A metric whose rows come from `combine`. Its corpus score is the mean of its segments'.

    A subclass declares its own `refs` option, since choices and defaults differ.
    """

    value: Value = "f"

    @property
    def width(self) -> int:
        return WIDTH

    def score(self, totals: Ints) -> Floats:
        return totals[:, _VALUES.index(self.value)] / ONE / np.maximum(totals[:, SEGMENTS], 1)

    def segment_scores(self, rows: Ints) -> Floats:
        return rows[:, _VALUES.index(self.value)] / ONE

    def details(self, total: Ints) -> dict[str, float]:
        precision, recall, f1, segments = total[:WIDTH].tolist()
        whole = max(segments, 1) * ONE
        return {"precision": precision / whole, "recall": recall / whole, "f1": f1 / whole}


def combine(values: Floats, offsets: Ints, refs: Refs, value: Value) -> Ints:
    """Turn [pairs, 3] precision, recall and F into [segments, WIDTH] rows.

    Further columns of `values` are combined alike, and follow `SEGMENTS` in the rows.
    Segment `s` owns the pairs from `offsets[s]` up to `offsets[s + 1]`. The best pair has the
    highest `value`, then the highest F; among equals it is the first, as in rouge-score.
    """
    return _combine(values, offsets, refs == "best", refs == "mean", _VALUES.index(value))


def needed_pairs(pairing: Pairing, refs: str) -> Pairing:
    """Leave out the references that `refs` would ignore."""
    if refs != "first":
        return pairing
    firsts = pairing.references[pairing.offsets[:-1]]
    return Pairing(pairing.hypotheses, firsts, np.arange(len(pairing.offsets)))


@kernel
def first_best(scores: Floats, groups: Ints) -> Ints:
    """The place of the first highest score between each offset in `groups` and the next."""
    best = np.empty(len(groups) - 1, np.int64)
    for group in range(len(best)):
        best[group] = groups[group]
        for at in range(groups[group], groups[group + 1]):
            if scores[at] > scores[best[group]]:
                best[group] = at
    return best


@kernel
def _combine(values: FloatMatrix, offsets: Ints, best: bool, mean: bool, column: int) -> IntMatrix:
    rows = np.empty((len(offsets) - 1, values.shape[1] + 1), np.int64)
    for segment in range(len(rows)):
        first, end = offsets[segment], offsets[segment + 1]
        for pair in range(first + 1, end if best else 0):
            lead = values[pair, column] - values[first, column]
            if lead > 0 or (lead == 0 and values[pair, F] > values[first, F]):
                first = pair
        count = end - first if mean else 1
        for part in range(values.shape[1]):
            # Summed in fixed point, so that a mean is the same in any order.
            total = 0
            for pair in range(first, first + count):
                total += int(min(values[pair, part], 1.0) * ONE + 0.5)
            mean_part = (total + count // 2) // count if count > 1 else total
            rows[segment, part + (part >= SEGMENTS)] = mean_part
        rows[segment, SEGMENTS] = 1
    return rows
