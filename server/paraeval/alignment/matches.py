"""An alignment between two texts' terms: an array for each side, [terms, COLUMNS].

No term is matched twice. `mine` is the side in hand, and `theirs` is the other.
"""

import numpy as np

from paraeval.alignment.chains import NOWHERE
from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import leaf_kernel
from paraeval.tables.index import FULL_STRENGTH
from paraeval.terms.facts import FLAGS, FUNCTION, KIND

# Columns: the kind of match, its strength, and the span on the other side. Then what changed, how
# surely, and the term that stands in this one's place.
TIER, STRENGTH, OTHER_START, OTHER_END, FINDING, CONFIDENCE, RIVAL = range(7)
COLUMNS = 7
UNMATCHED, LITERAL, VARIANT, PARAPHRASE, SIMILAR, RELATED, ANTONYM = range(7)
"""The tiers. Their order means nothing, but a new alignment is all zeros."""
NEGATED, OPPOSED, STRAY_NEGATION, CHANGED_NUMBER, STRAY_NUMBER, BROKEN_MARKUP = range(1, 7)
CHANGED_NAME, STRAY_NAME, CHANGED_PRONOUN, SWAPPED = range(7, 11)
"""The findings. The first two are contradictions: one side denies what the other says."""
SURE = FULL_STRENGTH
"""The most confidence."""

REACH = 3
"""How many terms either side count as a match's surroundings."""
_CLAUSE = 7
"""How many terms either side count as its clause."""

Sides = tuple[IntMatrix, IntMatrix]
"""`mine` and `theirs`."""
Spans = tuple[int, int, int, int]
"""The start and end of some terms on this side, and of some on the other."""


@leaf_kernel
def is_match(tier: int) -> bool:
    """Related words and antonyms are aligned, but do not match."""
    return (tier != UNMATCHED) & (tier != RELATED) & (tier != ANTONYM)


@leaf_kernel
def support(
    mine: IntMatrix, theirs: IntMatrix, start: int, end: int, other_start: int, other_end: int
) -> int:
    """How many terms around a span are aligned with terms around the other span.

    The beginnings of two texts count as aligned, and so do their ends.
    """
    count = int(start == other_start == 0) + int(end == len(mine) and other_end == len(theirs))
    for term in range(max(0, start - REACH), start):
        drift = abs(mine[term, OTHER_START] - other_start - (term - start))
        count += (mine[term, TIER] != UNMATCHED) & (drift <= REACH)
    for term in range(end, min(len(mine), end + REACH)):
        drift = abs(mine[term, OTHER_START] - other_end - (term - end))
        count += (mine[term, TIER] != UNMATCHED) & (drift <= REACH)
    return count


@leaf_kernel
def context_of(facts: IntMatrix, mine: IntMatrix, theirs: IntMatrix, spans: Spans) -> int:
    """How well the texts agree around two spans. At 2 there is some sign, and at 4 little doubt.

    Aligned neighbours count up to 2, and so do aligned content words in the clause. Texts that are
    no longer than a clause leave little room for chance.
    """
    start, end, other_start, other_end = spans
    content, lowest, highest = 0, other_start - _CLAUSE, other_end + _CLAUSE
    for near in range(max(0, start - _CLAUSE), min(len(mine), end + _CLAUSE)):
        is_content = (facts[near, KIND] != FUNCTION) & ((near < start) | (near >= end))
        is_near = np.uint64(mine[near, OTHER_START] - lowest) < np.uint64(highest - lowest)
        content += is_content & is_near & is_match(mine[near, TIER])
    neighbours = support(mine, theirs, start, end, other_start, other_end)
    if max(len(mine), len(theirs)) <= _CLAUSE:
        return 2 + min(neighbours, 2)
    return min(content, 2) + min(neighbours, 2 if content or neighbours > 2 else 1)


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


@leaf_kernel
def displacement(terms: int, other_terms: int, term: int, other: int) -> int:
    """How far apart two terms stand relative to their texts' lengths, below `FULL_STRENGTH`."""
    return int(FULL_STRENGTH * abs(term / terms - other / other_terms))


@leaf_kernel
def put(side: IntMatrix, term: int, tier: int, strength: int, start: int, end: int) -> None:
    side[term, TIER], side[term, STRENGTH] = tier, strength
    side[term, OTHER_START], side[term, OTHER_END] = start, end


@leaf_kernel
def note(side: IntMatrix, term: int, finding: int, confidence: int, rival: int) -> None:
    side[term, FINDING], side[term, CONFIDENCE], side[term, RIVAL] = finding, confidence, rival
