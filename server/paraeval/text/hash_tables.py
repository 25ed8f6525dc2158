"""Open-addressing hash tables for kernels, keyed by ids, whose low bits are already well mixed."""

import numpy as np
from numpy.typing import NDArray

from paraeval.arrays import IntMatrix, Ints
from paraeval.runtime.kernels import kernel, leaf_kernel, prefetch

KEY = 0
"""The column of a row's id."""
AHEAD = 8
"""How many look-ups before its use a slot is worth fetching."""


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
