"""How much of an unmatched word is spelt out among the other text's unmatched words.

This credits inflections that no stemmer knows, and the parts of compounds.
"""

import numpy as np

from paraeval.alignment.matches import RELATED, SIMILAR, TIER, UNMATCHED
from paraeval.arrays import IntMatrix, SmallInts
from paraeval.grading.columns import SHARED_LETTERS, Observations
from paraeval.runtime.kernels import inner_kernel, leaf_kernel
from paraeval.terms.characters import form_of
from paraeval.terms.facts import CONTENT, FIRST, FLAGS, IS_REWRITTEN, IS_UNSPACED, KIND, LAST
from paraeval.terms.scanning import next_gram
from paraeval.text.hashing import EMPTY, extend, find_slot, table_size

# Rows of the hash table: a trigram's id, and its unspent count in each text.
_KEYS, _LEFT, _RIGHT = range(3)

_Side = tuple[IntMatrix, SmallInts, IntMatrix, Observations]
"""A text's facts, characters, alignment and observations."""


@inner_kernel
def observe_shared_letters(left: _Side, right: _Side) -> None:
    sizes = _free_letters(left[0], left[2]), _free_letters(right[0], right[2])
    if min(sizes):
        table = np.zeros((3, table_size(2 * (sizes[0] + sizes[1]))), np.int64)
        _visit_trigrams(right, table, _RIGHT, _KEYS)
        _visit_trigrams(left, table, _LEFT, _RIGHT)
        _visit_trigrams(right, table, _RIGHT, _LEFT)


@leaf_kernel
def _is_free(facts: IntMatrix, side: IntMatrix, term: int) -> bool:
    is_spelt, tier = not facts[term, FLAGS] & (IS_UNSPACED | IS_REWRITTEN), side[term, TIER]
    is_loose = (tier == UNMATCHED) | (tier == SIMILAR) | (tier == RELATED)
    return bool((facts[term, KIND] == CONTENT) & is_spelt & is_loose)


@leaf_kernel
def _free_letters(facts: IntMatrix, side: IntMatrix) -> int:
    count = 0
    for term in range(len(side)):
        count += (facts[term, LAST] - facts[term, FIRST]) * _is_free(facts, side, term)
    return count


@leaf_kernel
def _visit_trigrams(text: _Side, table: IntMatrix, own: int, other: int) -> None:
    """Count a side's trigrams in row `own`, and spend those of `other` unless it is `_KEYS`."""
    (facts, letters, side, seen), keys = text, table[_KEYS]
    for term in range(len(side)):
        if not _is_free(facts, side, term):
            continue
        first, last = facts[term, FIRST], facts[term, LAST]
        recent, shared = form_of(letters[first]), 0
        for at in range(first + 1, last):
            recent = next_gram(recent, form_of(letters[at]))
            key = extend(EMPTY, recent)
            slot = find_slot(keys, keys, key)
            keys[slot] = key
            table[own, slot] += 1
            is_shared = (other != _KEYS) & (table[other, slot] > 0)
            table[other, slot] -= is_shared
            shared += is_shared
        seen[term, SHARED_LETTERS] = shared / max(last - first - 1, 1) * (shared > 1)
