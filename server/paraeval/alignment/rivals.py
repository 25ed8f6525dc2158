"""Finding the term that stands in an unmatched term's place on the other side."""

from paraeval.alignment.chains import NOWHERE
from paraeval.alignment.matches import OTHER_END, OTHER_START, REACH, TIER, UNMATCHED, is_match
from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms.facts import FLAGS, KIND


@leaf_kernel
def find_rival(
    right: IntMatrix, mine: IntMatrix, theirs: IntMatrix, term: int, kind: int, flags: int
) -> int:
    """An unmatched term with this kind and these flags, where a neighbour would put `term`."""
    for step in (-1, 1):
        near = term + step
        while 0 <= near < len(mine) and mine[near, TIER] == UNMATCHED and abs(near - term) <= REACH:
            near += step
        if abs(near - term) > REACH:
            continue
        if step < 0:
            beside = mine[near, OTHER_END] if near >= 0 else 0
        else:
            beside = (mine[near, OTHER_START] if near < len(mine) else len(theirs)) - 1
        for distance in range(abs(near - term) + 1):
            other = beside - step * distance
            if not 0 <= other < len(theirs):
                break
            is_alike = right[other, KIND] == kind and right[other, FLAGS] & flags == flags
            if is_alike and not is_match(theirs[other, TIER]):
                return int(other)
    return NOWHERE
