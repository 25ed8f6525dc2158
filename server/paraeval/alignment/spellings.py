"""Words that are spelt alike, and one word that is two on the other side: `email` and `e-mail`."""

import numpy as np

from paraeval.alignment.candidates import WIDTH, propose
from paraeval.alignment.matches import RELATED, SIMILAR, TIER, UNMATCHED, VARIANT, context_of
from paraeval.arrays import IntMatrix, SmallInts
from paraeval.runtime.kernels import inner_kernel, leaf_kernel
from paraeval.tables.index import FULL_STRENGTH
from paraeval.terms.characters import form_of
from paraeval.terms.facts import (
    CONTENT,
    FIRST,
    FLAGS,
    ID,
    IS_PROPER,
    IS_REWRITTEN,
    IS_UNSPACED,
    KIND,
    LAST,
    NEGATION,
    RARITY,
    TRIGRAMS,
)
from paraeval.text.bits import count_bits
from paraeval.text.hashing import extend

LEAST_SIMILARITY = 700
_SHORTEST, _LONGEST = 4, 64
_RARE = 830
"""A rarer word may be a name, a term or a slip. Two commoner ones are different words."""
_ENDING = 3
_WINDOW = 100
"""In a long text, a partner is sought among this many unmatched terms either side."""


@inner_kernel
def propose_spellings(
    left: IntMatrix,
    right: IntMatrix,
    letters: tuple[SmallInts, SmallInts],
    mine: IntMatrix,
    theirs: IntMatrix,
    roots: bool,
) -> IntMatrix:
    """Propose for each free word a compound, or else the closest spelling.

    With `roots`, two common words are alike if they begin alike, as derived words do.
    """
    candidates, free = np.empty((len(mine), WIDTH), np.int64), np.empty((2, len(theirs)), np.int64)
    size = count = 0
    for other in range(len(theirs)):
        free[0, size] = other
        size += _is_free_word(right, theirs, other)
    for at in range(size):
        free[1, at] = _joined_id(right, letters[1], free[0, at])
    for term in range(len(mine)):
        if size and _is_free_word(left, mine, term):
            middle = term * size // len(mine)
            near = max(0, middle - _WINDOW), min(size, middle + _WINDOW)
            sides = mine, theirs
            count += _propose_best(
                left, right, letters, sides, term, free, *near, roots, candidates, count
            )
    return candidates[:count]


@leaf_kernel
def _is_free_word(facts: IntMatrix, side: IntMatrix, term: int) -> bool:
    is_spelt = not facts[term, FLAGS] & (IS_UNSPACED | IS_REWRITTEN)
    return bool((side[term, TIER] == UNMATCHED) & is_spelt)


@leaf_kernel
def _propose_best(
    left: IntMatrix,
    right: IntMatrix,
    letters: tuple[SmallInts, SmallInts],
    sides: tuple[IntMatrix, IntMatrix],
    term: int,
    free: IntMatrix,
    first: int,
    end: int,
    roots: bool,
    candidates: IntMatrix,
    row: int,
) -> bool:
    """`free` is [2, terms]: the other side's free words, and the id of each with the next."""
    best, joined = LEAST_SIMILARITY - 1, _joined_id(left, letters[0], term)
    for at in range(first, end):
        other = free[0, at]
        splits, joins = joined == right[other, ID], left[term, ID] == free[1, at]
        is_negated = (left[term, KIND] == NEGATION) != (right[other, KIND] == NEGATION)
        if (splits | joins) and not is_negated:
            spans = term, term + 1 + splits, other, other + 1 + joins
            propose(candidates, row, spans, VARIANT, FULL_STRENGTH)
            return True
        are_words = (left[term, KIND] == CONTENT) & (right[other, KIND] == CONTENT)
        if are_words & _may_be_alike(left, term, right, other):
            likeness = _likeness(left, term, right, other, letters, roots)
            if likeness > best:
                best, spans = likeness, (term, term + 1, other, other + 1)
                tier = SIMILAR if context_of(left, sides[0], sides[1], spans) >= 3 else RELATED
                propose(candidates, row, spans, tier, likeness)
    return best >= LEAST_SIMILARITY


@leaf_kernel
def _joined_id(facts: IntMatrix, letters: SmallInts, term: int) -> int:
    """The id of a term and the next as one word, or 0 at the end of the text."""
    if term + 1 == len(facts):
        return 0
    joined = facts[term, ID]
    for at in range(facts[term + 1, FIRST], facts[term + 1, LAST]):
        joined = extend(joined, form_of(letters[at]))
    return int(joined)


@leaf_kernel
def _may_be_alike(left: IntMatrix, term: int, right: IntMatrix, other: int) -> bool:
    """A quick test on the words' trigram bits, which `_likeness` then confirms on the letters."""
    mine, theirs = np.uint64(left[term, TRIGRAMS]), np.uint64(right[other, TRIGRAMS])
    return 6 * count_bits(mine & theirs) >= count_bits(mine) + count_bits(theirs)


@leaf_kernel
def _likeness(
    left: IntMatrix,
    term: int,
    right: IntMatrix,
    other: int,
    letters: tuple[SmallInts, SmallInts],
    roots: bool,
) -> int:
    """The share of two words' letters that lie on their longest common subsequence."""
    start, other_start = left[term, FIRST], right[other, FIRST]
    size, other_size = left[term, LAST] - start, right[other, LAST] - other_start
    if left[term, FLAGS] & right[other, FLAGS] & IS_PROPER:  # Gambia is not Zambia.
        return 0
    if min(size, other_size) < _SHORTEST or max(size, other_size) > _LONGEST:
        return 0
    if max(left[term, RARITY], right[other, RARITY]) < _RARE:
        shared = 0
        while shared < min(size, other_size) and form_of(letters[0][start + shared]) == form_of(
            letters[1][other_start + shared]
        ):
            shared += 1
        if not roots or shared < max(_SHORTEST, min(size, other_size) - _ENDING):
            return 0
    column = ~np.uint64(0)  # As in ROUGE-L: a 0 bit for each letter at which the subsequence grows.
    for at in range(other_start, other_start + other_size):
        equal = np.uint64(0)
        for bit in range(size):
            is_equal = form_of(letters[0][start + bit]) == form_of(letters[1][at])
            equal |= np.uint64(is_equal) << np.uint64(bit)
        column = (column + (column & equal)) | (column & ~equal)
    return int(2 * FULL_STRENGTH * count_bits(~column) // (size + other_size))
