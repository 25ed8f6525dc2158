"""Kernels for the tests of the compiler."""

from typing import NamedTuple

import numpy as np

from paraeval.arrays import FloatMatrix, Floats, Ints
from paraeval.runtime.kernels import inner_kernel, kernel


class Weighted(NamedTuple):
    values: FloatMatrix
    scale: float


class Sums(NamedTuple):
    rows: Floats
    count: int


@inner_kernel
def _zeros(count: int) -> Floats:
    return np.zeros(count)


@kernel
def sum_rows(weighted: Weighted, negate: bool) -> tuple[Sums, bool]:
    sums = _zeros(len(weighted.values))
    for row in range(len(sums)):
        sums[row] = weighted.values[row].sum() * (-weighted.scale if negate else weighted.scale)
    return Sums(sums, len(sums)), not negate


@kernel
def tail(values: Ints) -> Ints:
    return values[1:]


@kernel
def make(count: int) -> Floats:
    return _zeros(count)


@kernel
def overlapping(count: int) -> tuple[Floats, Floats]:
    whole = _zeros(count)
    return whole, whole[1:]


@kernel
def put(values: Ints, place: int) -> None:
    values[place] = 7


@kernel
def copy_into(target: Ints, values: Ints) -> None:
    target[:] = values
