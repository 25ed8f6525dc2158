"""Clipped n-gram matches: an n-gram counts at most as often as one of the references has it.

Short texts are matched 64 tokens at a time in the bits of a word. That is quadratic, so long
ones are counted in a hash table.
"""

import numpy as np

from paraeval.arrays import IntMatrix, Ints
from paraeval.metrics.contract import Pairing
from paraeval.runtime.kernels import inner_kernel, kernel, leaf_kernel
from paraeval.text.bits import count_bits
from paraeval.text.hashing import find_slot, sequence_id, table_size
from paraeval.text.tokens import Tokens

MAX_ORDER = 16

_BITS = 64
_MOST_BLOCKS = 12
_MOST_COLUMNS = 50_000
_MASK_SLOTS = 2048
"""Far more than a block's tokens, so that a look-up hardly ever takes a second step."""

# Rows of the work space. For each token of a segment's references: where the block has that token,
# and at which orders its n-gram has found a match. For each n-gram of a reference that the block
# has: where it starts, and where the block has it. For each order: the block's matched n-grams.
# For each token of the block: its slot.
_SINGLES, _SPENT, _LIVE_PLACES, _LIVE_MASKS, _MATCHED, _SLOTS = range(6)
_WORK_ROWS = 6


def each_reference(pairing: Pairing) -> Pairing:
    """Make each reference a segment of its own, so that row `k` is `pairing.references[k]`'s."""
    if len(pairing.references) == len(pairing.hypotheses):
        return pairing
    hypotheses = pairing.hypotheses.repeat(np.diff(pairing.offsets))
    return Pairing(hypotheses, pairing.references, np.arange(len(hypotheses) + 1))


@kernel
def clipped_matches(lefts: Tokens, rights: Tokens, pairing: Pairing, orders: int) -> IntMatrix:
    """Return [segments, orders]: the matches of 1-grams, 2-grams and so on, up to `MAX_ORDER`."""
    (left, left_offsets), (right, right_offsets) = lefts, rights
    hypotheses, references, groups = pairing
    matches = np.zeros((len(hypotheses), orders), np.int64)
    most_tokens = _BITS
    for segment in range(len(hypotheses)):
        tokens = _columns_needed(right_offsets, references, groups[segment], groups[segment + 1])
        most_tokens = max(most_tokens, min(tokens, _MOST_COLUMNS))
    table = np.zeros((2, _MASK_SLOTS), np.int64)
    work = np.zeros((_WORK_ROWS, most_tokens), np.int64)
    for segment in range(len(hypotheses)):
        place = hypotheses[segment]
        hypothesis = left[left_offsets[place] : left_offsets[place + 1]]
        own = references[groups[segment] : groups[segment + 1]]
        tokens = _columns_needed(right_offsets, references, groups[segment], groups[segment + 1])
        if len(hypothesis) <= _MOST_BLOCKS * _BITS and tokens <= _MOST_COLUMNS:
            _match_in_bits(hypothesis, right, right_offsets, own, table, work, matches[segment])
        else:
            _match_in_table(hypothesis, right, right_offsets, own, matches[segment])
    return matches


@leaf_kernel
def _columns_needed(offsets: Ints, references: Ints, first: int, last: int) -> int:
    """A column of the work space for each token of these references, and one to end each."""
    columns = last - first
    for at in range(first, last):
        columns += offsets[references[at] + 1] - offsets[references[at]]
    return columns


@leaf_kernel
def _match_in_bits(
    hypothesis: Ints,
    right: Ints,
    offsets: Ints,
    own: Ints,
    table: IntMatrix,
    work: IntMatrix,
    matches: Ints,
) -> None:
    """Each n-gram of a reference takes the first equal n-gram of the hypothesis that is free.

    So every reference takes the leading copies of an n-gram, and the union of what they take is
    the most that any one allows. Blocks overlap, so that each n-gram lies whole in one of them.
    """
    orders, keys, masks = len(matches), table[0], table[1]
    singles, spent, matched, slots = work[_SINGLES], work[_SPENT], work[_MATCHED], work[_SLOTS]
    places, live_masks = work[_LIVE_PLACES], work[_LIVE_MASKS]
    first = 0
    while first < len(hypothesis):
        size = min(_BITS, len(hypothesis) - first)
        step = size if first + size == len(hypothesis) else _BITS - orders + 1
        starts = np.int64(~np.uint64(0) >> np.uint64(_BITS - step))
        for bit in range(size):
            token = hypothesis[first + bit]
            slot = slots[bit] = find_slot(keys, masks, token)
            keys[slot] = token
            masks[slot] |= 1 << bit
        at = np.uint64(0)
        for number in range(len(own)):
            live = np.uint64(0)
            begin, end = offsets[own[number]], offsets[own[number] + 1]
            for place in range(np.uint64(begin), np.uint64(end)):
                mask = singles[at] = masks[find_slot(keys, masks, right[place])]
                spent[at] = spent[at] if first else 0
                places[live], live_masks[live] = at, mask
                live += np.uint64(mask != 0)
                at += np.uint64(1)
            singles[at] = 0
            at += np.uint64(1)
            for order in range(orders):
                free, count, live, ahead = starts, live, np.uint64(0), np.uint64(order + 1)
                for entry in range(count):
                    start, mask = np.uint64(places[entry]), live_masks[entry]
                    equal = np.uint64(mask & free & ((spent[start] >> order & 1) - 1))
                    free ^= np.int64(equal & -equal)
                    spent[start] |= (equal != 0) << order
                    mask &= np.int64(np.uint64(singles[start + ahead]) >> ahead)
                    places[live], live_masks[live] = start, mask
                    live += np.uint64(mask != 0)
                matched[order] |= starts ^ free
        for order in range(orders):
            matches[order] += count_bits(np.uint64(matched[order]))
            matched[order] = 0
        for bit in range(size):
            masks[slots[bit]] = 0
        first += step


@inner_kernel
def _match_in_table(hypothesis: Ints, right: Ints, offsets: Ints, own: Ints, matches: Ints) -> None:
    size = table_size(len(hypothesis))
    for order in range(len(matches)):
        table = np.zeros((5, size), np.int64)
        keys, counts, allowed, seen, seen_in = table[0], table[1], table[2], table[3], table[4]
        for at in range(len(hypothesis) - order):
            ngram = sequence_id(hypothesis, at, at + order + 1)
            slot = find_slot(keys, counts, ngram)
            keys[slot] = ngram
            counts[slot] += 1
        for number in range(len(own)):
            for at in range(offsets[own[number]], offsets[own[number] + 1] - order):
                slot = find_slot(keys, counts, sequence_id(right, at, at + order + 1))
                seen[slot] = seen[slot] + 1 if seen_in[slot] == number else 1
                seen_in[slot] = number
                allowed[slot] = max(allowed[slot], seen[slot])
        for each in range(size):
            matches[order] += min(counts[each], allowed[each])
