"""Terms with the same stem. They are matched first, and anchor every other kind of match."""

import numpy as np

from paraeval.alignment.chains import NOWHERE, Chains, ascending, first_place, pair_places
from paraeval.alignment.matches import (
    LITERAL,
    OTHER_END,
    OTHER_START,
    REACH,
    RELATED,
    TIER,
    UNMATCHED,
    VARIANT,
    context_of,
    displacement,
    find_rival,
    is_match,
    put,
    support,
)
from paraeval.arrays import IntMatrix, Ints
from paraeval.runtime.kernels import inner_kernel, leaf_kernel
from paraeval.tables.index import FULL_STRENGTH
from paraeval.terms.clock import HALF_OF_DAY, NOON
from paraeval.terms.facts import (
    FLAGS,
    FUNCTION,
    HAS_OPPOSITE,
    ID,
    IS_CLOCK,
    KIND,
    NUMBER,
    VALUE,
    from_bits,
)


@inner_kernel
def match_stems(left: Chains, right: Chains, mine: IntMatrix, theirs: IntMatrix) -> None:
    """Match stems that occur once on each side, then repeated ones by their surroundings."""
    repeated = np.empty((len(mine), 2), np.int64)
    count = _match_single_stems(left, right, mine, theirs, repeated)
    if count:
        places = pair_places(left, right, repeated[:count])
        costs = np.empty(len(places), np.int64)
        count = _rank_free_pairs(left.items, right.items, mine, theirs, places, costs)
        _match_runs(left.items, right.items, mine, theirs, places, ascending(costs[:count]))


@leaf_kernel
def tell_variants(left: IntMatrix, right: IntMatrix, mine: IntMatrix, theirs: IntMatrix) -> None:
    """Mark the anchors whose forms differ. `is` and `was` are no match without their context."""
    for term in range(len(mine)):
        other = mine[term, OTHER_START]
        if mine[term, TIER] != LITERAL or left[term, ID] == right[other, ID]:
            continue
        context = context_of(left, mine, theirs, (term, term + 1, other, other + 1))
        if left[term, KIND] == FUNCTION:
            is_sure = context >= 3 and _leans_on_a_match(left, mine, term)
        else:
            is_sure = context >= (2 if left[term, KIND] == NUMBER else 1)
        mine[term, TIER] = theirs[other, TIER] = VARIANT if is_sure else RELATED


@leaf_kernel
def free_opposites(left: IntMatrix, right: IntMatrix, mine: IntMatrix, theirs: IntMatrix) -> None:
    """The `for` of "voted for" is not any other `for`, where the other text has "voted against"."""
    for term in range(1, len(mine)):
        if not left[term, FLAGS] & HAS_OPPOSITE or mine[term, TIER] == UNMATCHED:
            continue
        place = mine[term - 1, OTHER_END]
        is_anchored = is_match(mine[term - 1, TIER]) and left[term - 1, KIND] != FUNCTION
        is_open = is_anchored and place < len(theirs) and theirs[place, TIER] == UNMATCHED
        # In "rise and fall" a content word stands by its opposite, and still matches.
        is_astray = left[term, KIND] == FUNCTION or abs(mine[term, OTHER_START] - place) > REACH
        if is_open and is_astray and right[place, FLAGS] & HAS_OPPOSITE:
            put(theirs, mine[term, OTHER_START], UNMATCHED, 0, 0, 0)
            put(mine, term, UNMATCHED, 0, 0, 0)


@leaf_kernel
def match_hours(left: IntMatrix, right: IntMatrix, mine: IntMatrix, theirs: IntMatrix) -> None:
    """Match a time after noon with the same hour that has no am or pm: 15:00 with 3 o'clock."""
    for term in range(len(mine)):
        if not left[term, FLAGS] & IS_CLOCK or mine[term, TIER] != UNMATCHED:
            continue
        other = find_rival(right, mine, theirs, term, NUMBER, 0)
        is_free = other != NOWHERE and theirs[other, TIER] == UNMATCHED
        if not is_free or right[other, FLAGS] & HALF_OF_DAY:
            continue
        is_open = left[term, FLAGS] & HALF_OF_DAY or not right[other, FLAGS] & IS_CLOCK
        if is_open and from_bits(left[term, VALUE]) - from_bits(right[other, VALUE]) == NOON:
            put(mine, term, VARIANT, FULL_STRENGTH, other, other + 1)
            put(theirs, other, VARIANT, FULL_STRENGTH, term, term + 1)


@leaf_kernel
def _leans_on_a_match(facts: IntMatrix, mine: IntMatrix, term: int) -> bool:
    """Whether the same content word stands right beside a term in both texts."""
    for near in (term - 1, term + 1):
        if not 0 <= near < len(mine) or mine[near, TIER] == UNMATCHED:
            continue
        is_in_step = mine[near, OTHER_START] - mine[term, OTHER_START] == near - term
        if is_in_step and facts[near, KIND] != FUNCTION:
            return True
    return False


@leaf_kernel
def _match_single_stems(
    left: Chains, right: Chains, mine: IntMatrix, theirs: IntMatrix, repeated: IntMatrix
) -> int:
    """Put the first places of the other shared stems in `repeated`, and return how many."""
    count = 0
    for term in range(len(mine)):
        other = first_place(right.keys, right.heads, left.items[term])
        if other == NOWHERE or first_place(left.keys, left.heads, left.items[term]) != term:
            continue
        if left.repeats[term] == 1 and right.repeats[other] == 1:
            _match_run(left.items, right.items, mine, theirs, term, other)
        else:
            repeated[count, 0], repeated[count, 1], count = term, other, count + 1
    return count


@leaf_kernel
def _rank_free_pairs(
    stems: Ints, others: Ints, mine: IntMatrix, theirs: IntMatrix, places: IntMatrix, costs: Ints
) -> int:
    """Keep the pairs of `places` that are still free, with a cost for each. Returns how many."""
    count = 0
    for row in range(len(places)):
        term, other = places[row, 0], places[row, 1]
        if mine[term, TIER] == UNMATCHED and theirs[other, TIER] == UNMATCHED:
            fit = 2 * _run_length(stems, others, term, other)
            fit += support(mine, theirs, term, term + 1, other, other + 1)
            costs[count] = displacement(len(mine), len(theirs), term, other) - fit * FULL_STRENGTH
            places[count, 0], places[count, 1], count = term, other, count + 1
    return count


@leaf_kernel
def _run_length(stems: Ints, others: Ints, term: int, other: int) -> int:
    length = 0
    for step in (-1, 1):
        for distance in range(1, REACH + 1):
            here, there = term + step * distance, other + step * distance
            is_inside = 0 <= here < len(stems) and 0 <= there < len(others)
            if not is_inside or stems[here] != others[there]:
                break
            length += 1
    return length


@leaf_kernel
def _match_runs(
    stems: Ints, others: Ints, mine: IntMatrix, theirs: IntMatrix, places: IntMatrix, order: Ints
) -> None:
    for at in range(len(order)):
        _match_run(stems, others, mine, theirs, places[order[at], 0], places[order[at], 1])


@leaf_kernel
def _match_run(
    stems: Ints, others: Ints, mine: IntMatrix, theirs: IntMatrix, term: int, other: int
) -> None:
    """Match two free terms, and their neighbours for as long as those are free and agree."""
    if mine[term, TIER] != UNMATCHED or theirs[other, TIER] != UNMATCHED:
        return
    for step in (1, -1):
        here, there = term + min(step, 0), other + min(step, 0)
        while 0 <= here < len(stems) and 0 <= there < len(others) and stems[here] == others[there]:
            if mine[here, TIER] != UNMATCHED or theirs[there, TIER] != UNMATCHED:
                break
            put(mine, here, LITERAL, FULL_STRENGTH, there, there + 1)
            put(theirs, there, LITERAL, FULL_STRENGTH, here, here + 1)
            here, there = here + step, there + step
