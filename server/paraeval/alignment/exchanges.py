"""Roles that have changed places: "the man arrested the police", or "from 10 to 5"."""

from paraeval.alignment.matches import (
    LITERAL,
    OTHER_END,
    OTHER_START,
    TIER,
    UNMATCHED,
    VARIANT,
    is_match,
)
from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms.facts import FLAGS, FUNCTION, IS_PRONOUN, KIND, MARKS_AGENT, NUMBER, ORIENTS

_REACH = 4
"""How many terms away from its verb a role may stand."""


@leaf_kernel
def is_pivot(
    left: IntMatrix, right: IntMatrix, mine: IntMatrix, theirs: IntMatrix, term: int
) -> bool:
    """Whether the roles on the two sides of a term are reversed in the other text.

    They are if they changed sides and nothing was added to say so, or if they kept their sides
    although one text is passive.
    """
    is_hinge = left[term, KIND] != FUNCTION or left[term, FLAGS] & ORIENTS
    if not is_hinge or mine[term, TIER] not in (LITERAL, VARIANT):
        return False
    before, middle = _role(left, mine, term, -1), mine[term, OTHER_START]
    after = _role(left, mine, term, 1) if before >= 0 else -1
    if after < 0:
        return False
    first, last = mine[before, OTHER_START], mine[after, OTHER_START]
    if max(abs(first - middle), abs(last - middle)) > _REACH:
        return False
    if first < middle < last:
        is_passive = _is_passive(left, mine, term) != _is_passive(right, theirs, middle)
        return is_passive and left[after, KIND] != NUMBER
    is_whole = _is_matched(mine, before, after) and _is_matched(theirs, last, first)
    return last < middle < first and is_whole


@leaf_kernel
def are_swapped_numbers(facts: IntMatrix, mine: IntMatrix, term: int) -> bool:
    """As in a score of 1-3 for 3-1."""
    if term + 1 == len(mine) or facts[term, KIND] != NUMBER or facts[term + 1, KIND] != NUMBER:
        return False
    is_reversed = mine[term, OTHER_START] == mine[term + 1, OTHER_START] + 1
    return bool(is_reversed and mine[term + 1, TIER] == LITERAL)


@leaf_kernel
def is_exchanged(mine: IntMatrix, theirs: IntMatrix, term: int) -> bool:
    """Whether a term has changed places with another, while the words around both stayed.

    Two words that are next to each other, or nearly so, are left to `is_pivot`.
    """
    other = mine[term, OTHER_START]
    place = mine[term - 1, OTHER_END] if term else 0
    if abs(place - other) <= 2 or place >= len(theirs) or not is_match(theirs[place, TIER]):
        return False
    swapped = theirs[place, OTHER_START]
    return is_framed(mine, theirs, term, place) and is_framed(mine, theirs, swapped, other)


@leaf_kernel
def is_framed(mine: IntMatrix, theirs: IntMatrix, term: int, other: int) -> bool:
    """Whether the terms on both sides of two places match each other literally."""
    for step in (-1, 1):
        if not 0 <= term + step < len(mine):
            if 0 <= other + step < len(theirs):
                return False
        elif mine[term + step, TIER] != LITERAL or mine[term + step, OTHER_START] != other + step:
            return False
    return True


@leaf_kernel
def _role(facts: IntMatrix, side: IntMatrix, term: int, step: int) -> int:
    """The nearest content word or pronoun in one direction, or -1 unless that has a match."""
    for distance in range(1, _REACH + 1):
        near = term + step * distance
        if not 0 <= near < len(side):
            break
        if facts[near, KIND] != FUNCTION or facts[near, FLAGS] & IS_PRONOUN:
            return near if is_match(side[near, TIER]) else -1
    return -1


@leaf_kernel
def _is_passive(facts: IntMatrix, side: IntMatrix, verb: int) -> bool:
    """An auxiliary of its own stands before the verb, and "by" after it."""
    if not 0 < verb < len(side) - 1 or not facts[verb + 1, FLAGS] & MARKS_AGENT:
        return False
    has_auxiliary = facts[verb - 1, KIND] == FUNCTION and side[verb - 1, TIER] == UNMATCHED
    return bool(has_auxiliary and side[verb + 1, TIER] == UNMATCHED)


@leaf_kernel
def _is_matched(side: IntMatrix, first: int, last: int) -> bool:
    unmatched = 0
    for term in range(first, last + 1):
        unmatched += side[term, TIER] == UNMATCHED
    return unmatched == 0
