"""Word links: reading Pharaoh files, and joining their two directions."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, ByteMatrix, Bytes, Ints
from paraeval.runtime.kernels import inner_kernel, kernel
from paraeval.tables.build.alignment import LONGEST_SENTENCE

_NEWLINE, _ZERO, _NINE = b"\n09"
_FORWARD, _REVERSE, _CHOSEN = 1, 2, 4


class Links(NamedTuple):
    """Sentence pair `i` has the links `ends[offsets[i]:offsets[i + 1]]`."""

    ends: Bytes  # [links, 2], a word's place in the first sentence and one in the second
    offsets: Ints  # [sentences + 1]


def read_links(path: Path) -> Links:
    """Read a Pharaoh file of the work folder, less any link past `LONGEST_SENTENCE`."""
    text = np.fromfile(path, np.uint8)
    links, lines = (int(np.count_nonzero(text == ord(sign))) for sign in "-\n")
    return Links(*_parse(text, links, lines))


def symmetrise(forward: Links, reverse: Links) -> Links:
    """grow-diag-final-and (Koehn, Och and Marcu 2003)."""
    return Links(*_symmetrise(*forward, *reverse))


@kernel
def _parse(text: Bytes, links: int, lines: int) -> tuple[ByteMatrix, Ints]:
    ends, offsets = np.empty((links, 2), np.uint8), np.zeros(lines + 1, np.int64)
    count, line, first, number = 0, 0, -1, 0
    for byte in text:
        if _ZERO <= byte <= _NINE:
            number = number * 10 + byte - _ZERO
            continue
        if 0 <= first < LONGEST_SENTENCE and number < LONGEST_SENTENCE:
            ends[count, 0], ends[count, 1] = first, number
            count += 1
        first, number = number if byte == ord("-") else -1, 0
        if byte == _NEWLINE:
            line += 1
            offsets[line] = count
    return ends[:count], offsets


@kernel
def _symmetrise(
    forward: ByteMatrix, forward_offsets: Ints, reverse: ByteMatrix, reverse_offsets: Ints
) -> tuple[ByteMatrix, Ints]:
    ends = np.empty((len(forward) + len(reverse), 2), np.uint8)
    offsets = np.zeros(len(forward_offsets), np.int64)
    # Cell [i + 1, j + 1] is link i-j, so that every link has eight neighbours.
    grid = np.zeros((LONGEST_SENTENCE + 2, LONGEST_SENTENCE + 2), np.uint8)
    linked = np.zeros((2, LONGEST_SENTENCE), np.bool_)
    count = 0
    for sentence in range(len(offsets) - 1):
        ahead = forward[forward_offsets[sentence] : forward_offsets[sentence + 1]]
        back = reverse[reverse_offsets[sentence] : reverse_offsets[sentence + 1]]
        union = ends[count:]
        size = _add_links(grid, ahead, _FORWARD, union, 0)
        size = _add_links(grid, back, _REVERSE, union, size)
        _choose_links(grid, linked, union[:size])
        for link in range(size):
            i, j = union[link, 0], union[link, 1]
            if grid[i + 1, j + 1] & _CHOSEN:
                ends[count, 0], ends[count, 1] = i, j
                count += 1
            grid[i + 1, j + 1], linked[0, i], linked[1, j] = 0, False, False
        offsets[sentence + 1] = count
    return ends[:count], offsets


@inner_kernel
def _add_links(
    grid: ByteMatrix, links: ByteMatrix, direction: int, union: ByteMatrix, size: int
) -> int:
    for link in range(len(links)):
        i, j = links[link, 0], links[link, 1]
        if not grid[i + 1, j + 1]:
            union[size, 0], union[size, 1] = i, j
            size += 1
        grid[i + 1, j + 1] |= direction
    return size


@inner_kernel
def _choose_links(grid: ByteMatrix, linked: Bools, union: ByteMatrix) -> None:
    """Take the intersection, grow it until it stops, then link words that are both still free."""
    intersect, grow, finish = 0, 1, 2
    step = intersect
    while step <= finish:
        grew = False
        for link in range(len(union)):
            i, j = union[link, 0], union[link, 1]
            if step == intersect:
                take = grid[i + 1, j + 1] == _FORWARD | _REVERSE
            elif step == grow:
                take = not (linked[0, i] and linked[1, j]) and _touches_chosen(grid, i, j)
            else:
                take = not (linked[0, i] or linked[1, j])
            if take:
                grid[i + 1, j + 1] |= _CHOSEN
                linked[0, i] = linked[1, j] = grew = True
        if step != grow or not grew:
            step += 1


@inner_kernel
def _touches_chosen(grid: ByteMatrix, i: int, j: int) -> bool:
    around = 0
    for row in range(i, i + 3):
        around |= grid[row, j] | grid[row, j + 1] | grid[row, j + 2]
    return around & _CHOSEN != 0
