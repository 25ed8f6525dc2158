"""Longest common subsequences, 64 reference tokens at a time in the bits of a word (Hyyrö 2004).

A pair's tokens become slots of a hash table of the reference's words. `masks[slot]` has a bit for
each place of that word in the current block of the reference. A column of the usual table is then
one word, with a 0 bit at each row where the subsequence grows.
"""

import numpy as np
from numpy.typing import NDArray

from paraeval.arrays import ByteMatrix, Ints
from paraeval.metrics.contract import Pairing
from paraeval.runtime.kernels import inner_kernel, kernel, leaf_kernel
from paraeval.text.bits import count_bits
from paraeval.text.hashing import find_slot, table_size
from paraeval.text.tokens import Tokens

Bits = NDArray[np.uint64]

BLOCK = 64
NO_BITS, LOW_BIT, ALL_BITS = np.uint64(0), np.uint64(1), np.uint64(2**64 - 1)
TOP = np.uint64(BLOCK - 1)
_FEWEST_SLOTS = 2048


@kernel
def lcs_lengths(lefts: Tokens, rights: Tokens, pairs: Pairing) -> Ints:
    (left, left_offsets), (right, right_offsets) = lefts, rights
    hypotheses, references, _ = pairs
    width, height = longest(left_offsets, hypotheses), longest(right_offsets, references)
    keys, masks = sparse_table(height), sparse_table(height)
    across, down = np.empty(width, np.uint64), np.empty(height, np.uint64)
    columns, carries = np.empty(width, np.uint64), np.zeros((2, width), np.uint8)
    lengths = np.zeros(len(hypotheses), np.int64)
    for pair in range(len(lengths)):
        hypothesis, reference = hypotheses[pair], references[pair]
        rows = enter(keys, right, right_offsets[reference], right_offsets[reference + 1], down)
        size = look_up(keys, left, left_offsets[hypothesis], left_offsets[hypothesis + 1], across)
        for first in range(0, rows, BLOCK):
            end = min(first + BLOCK, rows)
            set_masks(masks, down, first, end)
            grown = ~advance(masks, across, 0, size, carries, min(first, 1), 1, columns)
            clear(masks, down, first, end)
            lengths[pair] += count_bits(grown)
        clear(keys, down, 0, rows)
    return lengths


@leaf_kernel
def advance(
    masks: Bits,
    across: Bits,
    start: int,
    end: int,
    carries: ByteMatrix,
    block: int,
    following: int,
    columns: Bits,
) -> np.uint64:
    """Fill a block's `columns[start:end]`, and return the last.

    Rows of `carries` [blocks, hypothesis tokens] bring the sums' carries from block to block.
    """
    column = ALL_BITS
    for at in range(np.uint64(start), np.uint64(end)):
        matched = column & masks[across[at]]
        total = column + matched + carries[block, at]
        carries[following, at] = (matched | (column & ~total)) >> TOP
        column = columns[at] = total | (column ^ matched)
    return column


@leaf_kernel
def longest(offsets: Ints, texts: Ints) -> int:
    most = 0
    for text in texts:
        most = max(most, offsets[text + 1] - offsets[text])
    return most


@inner_kernel
def sparse_table(words: int) -> Bits:
    """So sparse that a look-up seldom takes a second step, whose branch would be mispredicted."""
    return np.zeros(max(_FEWEST_SLOTS, table_size(2 * words)), np.uint64)


@leaf_kernel
def enter(keys: Bits, ids: Ints, start: int, end: int, slots: Bits) -> int:
    """Put `ids[start:end]` in the table and their slots in `slots`. Returns how many they are."""
    for at in range(np.uint64(end - start)):
        word = ids[np.uint64(start) + at]
        slot = slots[at] = find_slot(keys, keys, word)
        keys[slot] = word
    return end - start


@leaf_kernel
def look_up(keys: Bits, ids: Ints, start: int, end: int, slots: Bits) -> int:
    """As `enter`, but a word that the table lacks gets a slot that stays free."""
    for at in range(np.uint64(end - start)):
        slots[at] = find_slot(keys, keys, ids[np.uint64(start) + at])
    return end - start


@leaf_kernel
def set_masks(masks: Bits, slots: Bits, start: int, end: int) -> None:
    for at in range(np.uint64(end - start)):
        masks[slots[np.uint64(start) + at]] |= LOW_BIT << at


@leaf_kernel
def clear(table: Bits, slots: Bits, start: int, end: int) -> None:
    for at in range(np.uint64(start), np.uint64(end)):
        table[slots[at]] = NO_BITS
