"""64-bit ids for tokens and token sequences, and open-addressing hash tables keyed by them.

An id depends on the token alone, so texts prepared at different times or on different machines can
be compared. Two different tokens share an id with a chance of about 2^-64. Ids are never stored in
users' files.
"""

import numpy as np
from numpy.typing import NDArray

from paraeval.arrays import IntMatrix, Ints
from paraeval.runtime.kernels import kernel, leaf_kernel, prefetch

EMPTY = 0x243F6A8885A308D3
"""The id of nothing, from which every token and sequence must be extended."""
KEY = 0
"""The column of a row's id."""
AHEAD = 8
"""How many look-ups before its use a slot is worth fetching."""

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@leaf_kernel
def extend(prefix: int, item: int) -> int:
    """Return the id of `prefix` followed by `item`, a code point or another id."""
    # Unsigned, because numba lets LLVM assume that signed arithmetic never overflows.
    mixed = (np.uint64(prefix) + np.uint64(item)) * _MULTIPLIER
    # Folding the high half down makes the low bits fit for indexing a hash table.
    return np.int64(mixed ^ (mixed >> np.uint64(32)))  # type: ignore[return-value]


@kernel
def pair_id(first: int, second: int) -> int:
    """The id of two ids in this order. `extend` alone gives the same for both orders."""
    return extend(extend(EMPTY, first), second)


@leaf_kernel
def sequence_id(items: NDArray[np.integer], start: int, end: int) -> int:
    """The id of `items[start:end]`, which may be bytes, code points or ids."""
    key = EMPTY
    for at in range(start, end):
        key = extend(key, items[at])
    return key


@kernel
def sequence_ids(items: Ints, offsets: Ints) -> Ints:
    """The id of the items between each offset and the next."""
    ids = np.empty(len(offsets) - 1, np.int64)
    for at in range(len(ids)):
        ids[at] = sequence_id(items, offsets[at], offsets[at + 1])
    return ids


@leaf_kernel
def find_slot(keys: NDArray[np.integer], used: NDArray[np.integer], key: int) -> int:
    """Return the slot that holds `key`, or the free one where it belongs.

    Both arrays are [a power of two]. A slot is free where `used` is 0, and `used` may be `keys`.
    """
    last = np.uint64(len(keys) - 1)
    slot = np.uint64(key) & last
    while min(np.uint64(used[slot]), np.uint64(keys[slot]) ^ np.uint64(key)):
        slot = (slot + np.uint64(1)) & last
    return slot  # type: ignore[return-value]


@leaf_kernel
def prefetch_slot(slots: IntMatrix, key: int) -> None:
    """A large table is slow to read, unless several slots are on their way at once."""
    prefetch(slots, key & (len(slots) - 1))


@kernel
def table_size(keys: int) -> int:
    """The number of slots that leaves at least half of them free."""
    size = 2
    while size < 2 * keys:
        size *= 2
    return size


def hash_table(rows: Ints) -> Ints:
    """Lay [keys, columns] rows out by their `KEY`. A free slot's row is all 0."""
    slots = np.zeros((table_size(len(rows)), rows.shape[1]), np.int64)
    _insert(slots, np.ascontiguousarray(rows))
    return slots


@kernel
def _insert(slots: IntMatrix, rows: IntMatrix) -> None:
    keys = slots[:, KEY]
    for row in range(len(rows)):
        slot = find_slot(keys, keys, rows[row, KEY])
        for column in range(slots.shape[1]):
            slots[slot, column] = rows[row, column]
