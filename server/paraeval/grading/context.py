"""Whether each match keeps its neighbours, and what stands in the gaps between matches.

A text's own sentence breaks play no part, so a hypothesis cannot escape a penalty by adding some.
"""

import math

import numpy as np

from paraeval.alignment.chains import NOWHERE
from paraeval.alignment.matches import OTHER_END, OTHER_START, TIER, UNMATCHED, Spans, is_match
from paraeval.arrays import IntMatrix
from paraeval.grading import columns as column
from paraeval.grading.columns import Observations
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms.facts import FUNCTION, KIND

_WINDOW = 6
_LONGEST_GAP = 8
_OTHER_SIDE = 0.6
"""How far a word counts as context if it has moved from one side of a term to the other."""
_SHARE_KEPT = np.array([0, _OTHER_SIDE, 1])
"""By whether a word is matched nearby, and on its own side. A branch would be mispredicted."""
_LEAST_ISOLATION = 0.2


@leaf_kernel
def follows(mine: IntMatrix, theirs: IntMatrix, term: int) -> bool:
    """Whether a term follows the one before it on the other side too. A text's ends are terms."""
    if term == 0:
        return bool(mine[term, TIER] != UNMATCHED and mine[term, OTHER_START] == 0)
    if term == len(mine):
        return bool(mine[term - 1, OTHER_END] == len(theirs))
    start = mine[term, OTHER_START]
    in_step = (mine[term - 1, OTHER_START] <= start) & (start <= mine[term - 1, OTHER_END])
    return bool(in_step & (mine[term - 1, TIER] != UNMATCHED) & (mine[term, TIER] != UNMATCHED))


@leaf_kernel
def observe_context(mine: IntMatrix, theirs: IntMatrix, seen: Observations) -> None:
    before = len(mine) > 0 and follows(mine, theirs, 0)
    for term in range(len(mine)):
        after = follows(mine, theirs, term + 1)
        if mine[term, TIER] != UNMATCHED:
            seen[term, column.ONE_NEIGHBOUR] = before != after
            seen[term, column.ISOLATED] = not (before or after)
            moved = term / len(mine) - mine[term, OTHER_START] / len(theirs)
            seen[term, column.DISTORTION] = abs(moved)
            seen[term, column.OUT_OF_CONTEXT] = _lost_context(mine, seen, term)
        before = after
    _excuse_rewording(mine, seen)


@leaf_kernel
def _excuse_rewording(mine: IntMatrix, seen: Observations) -> None:
    """One isolated word in a clause that is whole is a rewording. Several are a jumble."""
    was_isolated = False
    for term in range(len(mine)):
        is_isolated = seen[term, column.ISOLATED] > 0
        has_company = was_isolated or (term + 1 < len(mine) and seen[term + 1, column.ISOLATED] > 0)
        if is_isolated and not has_company and len(mine) > 2:
            lost_context = seen[term, column.OUT_OF_CONTEXT]
            seen[term, column.ISOLATED] = max(_LEAST_ISOLATION, lost_context**2)
        was_isolated = is_isolated


@leaf_kernel
def _lost_context(mine: IntMatrix, seen: Observations, term: int) -> float:
    """The root of the weighted share of the terms nearby that are not matched nearby."""
    total = kept = 0.0
    own = mine[term, OTHER_START]
    for near in range(max(0, term - _WINDOW), min(len(mine), term + _WINDOW + 1)):
        weight = seen[near, column.RARITY] * seen[near, column.RARITY] * (near != term)
        distance = (mine[near, OTHER_START] - own) * (1 if near > term else -1)
        total += weight
        is_near = (mine[near, TIER] != UNMATCHED) & (abs(distance) <= 2 * _WINDOW)
        kept += weight * _SHARE_KEPT[is_near + (is_near & (distance >= 0))]
    return math.sqrt(max(0.0, 1 - kept / total)) if total else 0.0


@leaf_kernel
def observe_gaps(
    facts: IntMatrix, other_facts: IntMatrix, mine: IntMatrix, theirs: IntMatrix, seen: Observations
) -> None:
    """Unmatched words between the same two matches on both sides may well mean the same."""
    before = NOWHERE
    for after in range(len(mine) + 1):
        if after < len(mine) and not is_match(mine[after, TIER]):
            continue
        if after > before + 1 and (before != NOWHERE or after < len(mine)):
            start = mine[before, OTHER_END] if before != NOWHERE else 0
            end = mine[after, OTHER_START] if after < len(mine) else len(theirs)
            _observe_gap(facts, other_facts, theirs, seen, (before + 1, after, start, end))
        before = after


@leaf_kernel
def _observe_gap(
    facts: IntMatrix, other_facts: IntMatrix, theirs: IntMatrix, seen: Observations, spans: Spans
) -> None:
    first, last, start, end = spans
    if not start < end <= start + _LONGEST_GAP:
        return
    light = full = False
    for other in range(start, end):
        if not is_match(theirs[other, TIER]):
            light |= other_facts[other, KIND] == FUNCTION
            full |= other_facts[other, KIND] != FUNCTION
    for term in range(first, last):
        has_rival = light if facts[term, KIND] == FUNCTION else full
        seen[term, column.SUBSTITUTED] = has_rival / max(last - first, end - start)
