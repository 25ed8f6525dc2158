"""Word edit distance within a beam around the diagonal, which is how sacrebleu bounds TER's work.

Cell (i, j) is the distance between the first i words of the hypothesis and the first j of the
reference. It is kept at `cells[1 + i * stride + j]`, with a stride just wider than the beam: rows
overlap only outside it, where every cell stays `FAR`.
"""

import math

import numpy as np

from paraeval.arrays import IntMatrix, Ints, SmallInts
from paraeval.runtime.kernels import inner_kernel, leaf_kernel

FAR = 1 << 29
LOW, HIGH = range(2)
"""Rows of a beam: matrix row i has the columns from `beam[LOW, i]` up to `beam[HIGH, i]`."""

_HALF_WIDTH = 25


@inner_kernel
def lay_beams(rows: int, columns: int) -> tuple[IntMatrix, IntMatrix, int]:
    """For texts of these lengths: the beam, the same for the reversed texts, and their stride."""
    ratio = columns / rows
    half = math.ceil(ratio / 2 + _HALF_WIDTH) if ratio / 2 > _HALF_WIDTH else _HALF_WIDTH
    beam, mirrored = np.empty((2, rows + 1), np.int64), np.empty((2, rows + 1), np.int64)
    stride = 0
    for row in range(rows + 1):
        # Row 0 is whole, but nothing to the right of row 1 can be used.
        diagonal = math.floor(max(row, 1) * ratio)
        low, high = max(0, diagonal - half) if row else 0, min(columns + 1, diagonal + half)
        beam[LOW, row], beam[HIGH, row] = low, high
        mirrored[LOW, rows - row] = columns + 1 - high
        mirrored[HIGH, rows - row] = columns + 1 - low
        stride = max(stride, high - low + 1)
    return beam, mirrored, stride


@inner_kernel
def new_cells(beam: IntMatrix, stride: int) -> SmallInts:
    """Return a matrix with row 0 filled in."""
    cells = np.empty(beam.shape[1] * stride + beam[HIGH, beam.shape[1] - 1] + 1, np.int32)
    for at in range(len(cells)):
        cells[at] = at - 1 if 0 < at <= beam[HIGH, 0] else FAR
    return cells


@leaf_kernel
def fill_rows(
    cells: SmallInts,
    beam: IntMatrix,
    stride: int,
    words: Ints,
    reference: Ints,
    first: int,
    last: int,
) -> None:
    """Work out the rows after `first`, up to `last`. `reference[j]` is the word of column j."""
    one = np.uint64(1)
    for row in range(first + 1, last + 1):
        word, here = words[row - 1], np.uint64(1 + row * stride)
        above = here - np.uint64(stride)
        distance = FAR
        for column in range(np.uint64(beam[LOW, row]), np.uint64(beam[HIGH, row])):
            replaced = cells[above + column - one] + (word != reference[column])
            distance = min(distance + 1, min(replaced, cells[above + column] + 1))
            cells[here + column] = distance
