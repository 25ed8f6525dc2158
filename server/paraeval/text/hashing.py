"""64-bit ids for tokens and token sequences.

An id depends on the token alone, so texts prepared at different times or on different machines can
be compared. Two different tokens share an id with a chance of about 2^-64. Ids are never stored in
users' files.
"""

import numpy as np

from paraeval.runtime.kernels import leaf_kernel

EMPTY = 0x243F6A8885A308D3
"""The id of nothing, from which every token and sequence must be extended."""

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@leaf_kernel
def extend(prefix: int, item: int) -> int:
    """Return the id of `prefix` followed by `item`, a code point or another id."""
    # Unsigned, because numba lets LLVM assume that signed arithmetic never overflows.
    mixed = (np.uint64(prefix) + np.uint64(item)) * _MULTIPLIER
    # Folding the high half down makes the low bits fit for indexing a hash table.
    return np.int64(mixed ^ (mixed >> np.uint64(32)))  # type: ignore[return-value]


@leaf_kernel
def pair_id(first: int, second: int) -> int:
    """The id of two ids in this order. `extend` alone gives the same for both orders."""
    return extend(extend(EMPTY, first), second)
