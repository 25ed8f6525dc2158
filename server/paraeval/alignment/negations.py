"""Negation: pairing `not` with `never` or `un-`, and finding what is negated on one side only."""

import numpy as np

from paraeval.alignment.candidates import WIDTH, propose
from paraeval.alignment.chains import NOWHERE
from paraeval.alignment.matches import (
    ANTONYM,
    FINDING,
    LITERAL,
    NEGATED,
    OPPOSED,
    OTHER_END,
    OTHER_START,
    PARAPHRASE,
    RELATED,
    STRENGTH,
    SURE,
    TIER,
    UNMATCHED,
    VARIANT,
    find_rival,
    is_match,
    note,
    put,
    support,
)
from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import inner_kernel, leaf_kernel
from paraeval.tables.index import FULL_STRENGTH
from paraeval.terms.facts import FUNCTION, KIND, NEGATION

_SCOPE = 4
"""How many terms may lie between a negation and what it negates."""
CLOSE = 600
"""A looser paraphrase may hold a negation of its own, as "doubtless" does."""


@inner_kernel
def propose_negations(
    left: IntMatrix, right: IntMatrix, mine: IntMatrix, theirs: IntMatrix
) -> IntMatrix:
    negations = 0
    for term in range(len(mine)):
        negations += left[term, KIND] == NEGATION
    candidates, count = np.empty((negations, WIDTH), np.int64), 0
    for term in range(len(mine) if negations else 0):
        if left[term, KIND] == NEGATION and mine[term, TIER] == UNMATCHED:
            other = find_rival(right, mine, theirs, term, NEGATION, 0)
            propose(candidates, count, (term, term + 1, other, other + 1), VARIANT, FULL_STRENGTH)
            count += other != NOWHERE and _negate_the_same(left, mine, term, other)
    return candidates[:count]


@leaf_kernel
def _negate_the_same(facts: IntMatrix, mine: IntMatrix, term: int, other: int) -> bool:
    head = _negated_term(facts, mine, term)
    return head != NOWHERE and abs(mine[head, OTHER_START] - other) <= _SCOPE


@leaf_kernel
def mark_contradictions(
    left: IntMatrix, right: IntMatrix, mine: IntMatrix, theirs: IntMatrix
) -> None:
    """Mark antonyms, and terms negated on one side only. `Not big` and `small` cancel out."""
    _mark_negated(left, right, mine, theirs)
    _mark_negated(right, left, theirs, mine)
    for side in (mine, theirs):
        for term in range(len(side)):
            if side[term, TIER] == ANTONYM and side[term, FINDING] == NEGATED:
                side[term, TIER], side[term, FINDING] = PARAPHRASE, 0
            elif side[term, TIER] == ANTONYM:
                note(side, term, OPPOSED, side[term, STRENGTH], side[term, OTHER_START])


@leaf_kernel
def _mark_negated(
    facts: IntMatrix, other_facts: IntMatrix, mine: IntMatrix, theirs: IntMatrix
) -> None:
    for term in range(len(mine)):
        if facts[term, KIND] != NEGATION or _is_accounted_for(facts, mine, theirs, term):
            continue
        head, is_inserted = _negated_term(facts, mine, term), _is_inserted(mine, term)
        head = term + 1 if head == NOWHERE and is_inserted else head
        if head == NOWHERE:
            continue
        start, end = mine[head, OTHER_START], mine[head, OTHER_END]
        # Next to the same words, only a negation that is still free can make up for this one.
        if _has_negation_near(other_facts, theirs, start, end, is_inserted):
            continue
        note(mine, head, NEGATED, SURE, start)
        for other in range(start, end):
            note(theirs, other, NEGATED, SURE, head)
        if mine[head, TIER] == ANTONYM and mine[term, TIER] == UNMATCHED:
            put(mine, term, PARAPHRASE, mine[head, STRENGTH], start, end)


@leaf_kernel
def _is_accounted_for(facts: IntMatrix, mine: IntMatrix, theirs: IntMatrix, term: int) -> bool:
    """Whether a negation is part of a paraphrase, or has its match in the same context."""
    start, end = mine[term, OTHER_START], mine[term, OTHER_END]
    if mine[term, TIER] == PARAPHRASE:
        return True
    head = _negated_term(facts, mine, term)
    is_moved = head != NOWHERE and abs(mine[head, OTHER_START] - start) > _SCOPE
    is_in_place = is_match(mine[term, TIER]) and not is_moved
    return is_in_place and support(mine, theirs, term, term + 1, start, end) > 0


@leaf_kernel
def _negated_term(facts: IntMatrix, side: IntMatrix, negation: int) -> int:
    """The content word after a negation, or else the one before it. NOWHERE if it is unaligned.

    Marks and line breaks play no part, so a text cannot hide a negation behind them.
    """
    for step in (1, -1):
        for distance in range(1, _SCOPE + 1):
            term = negation + step * distance
            if not 0 <= term < len(side):
                break
            if facts[term, KIND] != FUNCTION and facts[term, KIND] != NEGATION:
                is_aligned = side[term, TIER] != RELATED and side[term, STRENGTH] >= CLOSE
                return term if is_aligned else NOWHERE
    return NOWHERE


@leaf_kernel
def _is_inserted(side: IntMatrix, term: int) -> bool:
    """Whether the terms on both sides of a term stand side by side in the other text."""
    if not 0 < term < len(side) - 1 or side[term - 1, TIER] != LITERAL:
        return False
    is_adjacent = side[term - 1, OTHER_END] == side[term + 1, OTHER_START]
    return bool(is_adjacent and is_match(side[term + 1, TIER]))


@leaf_kernel
def _has_negation_near(
    facts: IntMatrix, side: IntMatrix, start: int, end: int, only_free: bool
) -> bool:
    for term in range(max(0, start - _SCOPE - 1), min(len(facts), end + _SCOPE)):
        if facts[term, KIND] == NEGATION and not (only_free and side[term, TIER] == LITERAL):
            return True
    return False
