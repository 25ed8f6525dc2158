"""Candidate matches, [candidates, WIDTH], and the one selector that chooses among them."""

import numpy as np

from paraeval.alignment.chains import ascending
from paraeval.alignment.matches import (
    OTHER_END,
    OTHER_START,
    TIER,
    UNMATCHED,
    Spans,
    displacement,
    put,
    support,
)
from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import inner_kernel, leaf_kernel
from paraeval.tables.index import FULL_STRENGTH

_START, _END, _OTHER_START, _OTHER_END, _TIER, _STRENGTH = range(6)
WIDTH = 6

_WORTH_OF_SUPPORT = 60


@inner_kernel
def select(proposals: tuple[IntMatrix, ...], mine: IntMatrix, theirs: IntMatrix) -> None:
    """Take candidates greedily: the strongest first, counting the matches around each."""
    candidates = np.concatenate(proposals)
    costs = np.empty(len(candidates), np.int64)
    for row in range(len(candidates)):
        start, end, other, other_end = _spans(candidates, row)
        anchors = support(mine, theirs, start, end, other, other_end)
        worth = candidates[row, _STRENGTH] + _WORTH_OF_SUPPORT * anchors
        costs[row] = displacement(len(mine), len(theirs), start, other) - worth * FULL_STRENGTH
    for row in ascending(costs):
        if is_open(candidates, row, mine, theirs):
            _accept(candidates, row, mine, _START, _OTHER_START)
            _accept(candidates, row, theirs, _OTHER_START, _START)


@leaf_kernel
def propose(candidates: IntMatrix, row: int, spans: Spans, tier: int, strength: int) -> None:
    start, end, other_start, other_end = spans
    candidates[row, _START], candidates[row, _END] = start, end
    candidates[row, _OTHER_START], candidates[row, _OTHER_END] = other_start, other_end
    candidates[row, _TIER], candidates[row, _STRENGTH] = tier, strength


@leaf_kernel
def is_open(candidates: IntMatrix, row: int, mine: IntMatrix, theirs: IntMatrix) -> bool:
    start, end, other_start, other_end = _spans(candidates, row)
    is_open_here = _has_room(mine, start, end, other_start, other_end)
    return is_open_here and _has_room(theirs, other_start, other_end, start, end)


@leaf_kernel
def _spans(candidates: IntMatrix, row: int) -> Spans:
    start, end = candidates[row, _START], candidates[row, _END]
    return start, end, candidates[row, _OTHER_START], candidates[row, _OTHER_END]


@leaf_kernel
def _has_room(side: IntMatrix, start: int, end: int, other_start: int, other_end: int) -> bool:
    """Whether a span has a free term, and any others are matched within the other span."""
    free = 0
    for term in range(start, end):
        if side[term, TIER] == UNMATCHED:
            free += 1
        elif side[term, OTHER_START] < other_start or side[term, OTHER_END] > other_end:
            return False
    return free > 0


@leaf_kernel
def _accept(candidates: IntMatrix, row: int, side: IntMatrix, own: int, other: int) -> None:
    """Match the free terms of the span that begins in column `own` to that in column `other`."""
    tier, strength = candidates[row, _TIER], candidates[row, _STRENGTH]
    for term in range(candidates[row, own], candidates[row, own + 1]):
        if side[term, TIER] == UNMATCHED:
            put(side, term, tier, strength, candidates[row, other], candidates[row, other + 1])
