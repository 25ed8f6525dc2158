"""Sets held in the bits of a word."""

import numpy as np

from paraeval.runtime.kernels import leaf_kernel


@leaf_kernel
def count_bits(mask: np.uint64) -> int:
    count = 0
    while mask:  # LLVM turns this loop into one instruction.
        mask &= mask - np.uint64(1)
        count += 1
    return count


@leaf_kernel
def highest_bit(mask: np.uint64) -> np.uint64:
    """Of a mask that is not empty."""
    length = 0
    while mask:  # And this one too.
        mask >>= np.uint64(1)
        length += 1
    return np.uint64(1) << np.uint64(length - 1)
