"""Eight bytes at a time, in the bits of one number with the first byte lowest.

A test of all eight gives *marks*: the top bit of each byte that passes.
"""

import numpy as np

from paraeval.arrays import Bytes
from paraeval.runtime.kernels import leaf_kernel
from paraeval.text.bits import count_bits

SIZE = 8
MARKS = np.uint64(0x8080808080808080)
_ONES = np.uint64(0x0101010101010101)
_LOWER_CASE_BITS = _ONES * np.uint64(0x20)


@leaf_kernel
def read(data: Bytes, at: int) -> np.uint64:
    octet = np.uint64(0)
    for ahead in range(SIZE):  # LLVM makes one load of these.
        octet |= np.uint64(data[at + ahead]) << np.uint64(8 * ahead)
    return octet


@leaf_kernel
def write(data: Bytes, at: int, octet: np.uint64) -> None:
    for ahead in range(SIZE):
        data[at + ahead] = octet >> np.uint64(8 * ahead)


@leaf_kernel
def at_least(octet: np.uint64, least: int) -> np.uint64:
    """Mark the bytes of `least` or more."""
    reaching = (octet & ~MARKS) + _ONES * np.uint64(0x80 - (least & 0x7F))
    return MARKS & (reaching & octet if least >= 0x80 else reaching | octet)


@leaf_kernel
def between(octet: np.uint64, first: int, last: int) -> np.uint64:
    return at_least(octet, first) & ~at_least(octet, last + 1)


@leaf_kernel
def ascii_letters(octet: np.uint64) -> np.uint64:
    return between(octet | _LOWER_CASE_BITS, 0x61, 0x7A)


@leaf_kernel
def before(marks: np.uint64) -> np.uint64:
    """A mask of the bytes before the first marked one, or of all if none is marked."""
    return ((marks & (np.uint64(0) - marks)) >> np.uint64(7)) - np.uint64(1)


@leaf_kernel
def count(mask: np.uint64) -> int:
    """How many bytes a mask has, or how many are marked."""
    return count_bits(mask & MARKS)
