"""TER's greedy search: move the phrase that saves the most edits, until none saves any.

The candidates, their order and their limits are Tercom's as sacrebleu has them, since each of those
changes the result.
"""

import numpy as np

from paraeval.arrays import IntMatrix, Ints, SmallInts
from paraeval.metrics.standard.ter.beam import FAR, HIGH, LOW, fill_rows, lay_beams, new_cells
from paraeval.runtime.kernels import inner_kernel, leaf_kernel

_LONGEST_PHRASE = 10
_FARTHEST_SHIFT = 50
_MOST_CANDIDATES = 1000
"""For a pair, over all rounds. The round that reaches this makes no shift."""

# Columns of a candidate, in the order that breaks ties. It goes before the word now at `_TARGET`.
_LENGTH, _START, _TARGET = range(3)
# Rows of an alignment. `_AFTER[j]` counts the hypothesis's words up to the match of reference word
# j (from 1). The others give, for each word (from 0), the place of the next wrong word on its side.
_AFTER, _NEXT_WRONG_WORD, _NEXT_WRONG_REFERENCE = range(3)


@inner_kernel
def count_edits(hypothesis: Ints, reference: Ints) -> int:
    """The shifts, insertions, deletions and substitutions that turn one into the other."""
    rows, columns = len(hypothesis), len(reference)
    if rows == 0 or columns == 0:
        return rows + columns
    beam, mirrored, stride = lay_beams(rows, columns)
    ahead, behind = new_cells(beam, stride), new_cells(mirrored, stride)
    trial = new_cells(beam, stride)
    words, moved, backwards = hypothesis.copy(), hypothesis.copy(), hypothesis.copy()
    wanted, wanted_backwards = np.zeros(columns + 1, np.int64), np.zeros(columns + 1, np.int64)
    for at in range(columns):
        wanted[1 + at] = wanted_backwards[columns - at] = reference[at]
    alignment = np.empty((3, max(rows, columns) + 1), np.int64)
    candidates = np.empty((_MOST_CANDIDATES, 3), np.int64)
    shifts, allowed, first, last = 0, _MOST_CANDIDATES, 0, rows
    while True:
        fill_rows(ahead, beam, stride, words, wanted, first, rows)
        distance: int = ahead[1 + rows * stride + columns]
        _align(ahead, stride, words, reference, alignment)
        count = _find_candidates(words, reference, alignment, candidates, allowed)
        if count == 0 or count == allowed:
            return shifts + distance
        allowed -= count
        for at in range(rows):
            backwards[at] = words[rows - 1 - at]
        fill_rows(behind, mirrored, stride, backwards, wanted_backwards, rows - last, rows)
        best, shortest = -1, distance
        for each in range(count):
            # A shift changes only the rows between its ends, so the rest comes from the matrices.
            first, last = _shift(words, candidates, each, moved)
            _copy(ahead, trial, 1 + first * stride, beam[LOW, first], beam[HIGH, first])
            fill_rows(trial, beam, stride, moved, wanted, first, last)
            here, there, tried = 1 + last * stride, 1 + (rows - last) * stride + columns, FAR
            for at in range(beam[LOW, last], beam[HIGH, last]):
                tried = min(tried, trial[here + at] + behind[there - at])
            if tried < shortest or (tried == shortest and _wins_tie(candidates, each, best)):
                best, shortest = each, tried
        if best < 0:
            return shifts + distance
        first, last = _shift(words, candidates, best, moved)
        _copy(moved, words, 0, first, last)
        shifts += 1


@leaf_kernel
def _copy(
    source: Ints | SmallInts, target: Ints | SmallInts, base: int, first: int, last: int
) -> None:
    for at in range(base + first, base + last):
        target[at] = source[at]


@leaf_kernel
def _align(
    cells: SmallInts, stride: int, words: Ints, reference: Ints, alignment: IntMatrix
) -> None:
    """Trace back, preferring a pair of words, then a word of the hypothesis alone."""
    row, column = len(words), len(reference)
    wrong_word = wrong_reference = FAR
    while row or column:
        at = 1 + row * stride + column
        alignment[_AFTER, column] = row
        wrong = row == 0 or column == 0 or words[row - 1] != reference[column - 1]
        paired = row > 0 and column > 0 and cells[at - stride - 1] + wrong == cells[at]
        surplus = not paired and row > 0 and (column == 0 or cells[at - stride] + 1 == cells[at])
        if paired or surplus:
            row -= 1
            wrong_word = row if wrong or surplus else wrong_word
            alignment[_NEXT_WRONG_WORD, row] = wrong_word
        if not surplus:
            column -= 1
            wrong_reference = column if wrong or not paired else wrong_reference
            alignment[_NEXT_WRONG_REFERENCE, column] = wrong_reference
    alignment[_AFTER, 0] = 0


@leaf_kernel
def _find_candidates(
    words: Ints, reference: Ints, alignment: IntMatrix, candidates: IntMatrix, allowed: int
) -> int:
    """List shifts of phrases that both texts have, with a wrong word in both. Returns how many."""
    count = 0
    for start in range(len(words)):
        nearest, farthest = max(0, start - _FARTHEST_SHIFT), start + _FARTHEST_SHIFT
        for place in range(nearest, min(len(reference), farthest + 1)):
            if words[start] != reference[place]:
                continue
            longest = min(_LONGEST_PHRASE, len(words) - start, len(reference) - place)
            for length in range(1, longest + 1):
                if words[start + length - 1] != reference[place + length - 1]:
                    break
                if not _is_worth_trying(alignment, start, place, length):
                    continue
                for column in range(place, place + length + 1):
                    target = alignment[_AFTER, column]
                    if column == place or target != alignment[_AFTER, column - 1]:
                        candidates[count, _START], candidates[count, _LENGTH] = start, length
                        candidates[count, _TARGET] = target
                        count += 1
                    if count == allowed:
                        return count
    return count


@leaf_kernel
def _is_worth_trying(alignment: IntMatrix, start: int, place: int, length: int) -> bool:
    return bool(
        alignment[_NEXT_WRONG_WORD, start] < start + length
        and alignment[_NEXT_WRONG_REFERENCE, place] < place + length
        and not start < alignment[_AFTER, place + 1] <= start + length
    )


@leaf_kernel
def _shift(words: Ints, candidates: IntMatrix, each: int, moved: Ints) -> tuple[int, int]:
    """Write the stretch of `words` that a candidate changes into `moved`, and return its ends."""
    start, length = candidates[each, _START], candidates[each, _LENGTH]
    target = candidates[each, _TARGET]
    landing = target - length if target > start + length else min(target, len(words) - length)
    for at in range(landing, start):
        moved[at + length] = words[at]
    for at in range(start, landing):
        moved[at] = words[at + length]
    for at in range(length):
        moved[landing + at] = words[start + at]
    return min(start, landing), max(start, landing) + length


@leaf_kernel
def _wins_tie(candidates: IntMatrix, each: int, best: int) -> bool:
    """The longer phrase wins, then the earlier one, then the earlier target."""
    if best < 0:
        return False
    for column in range(3):
        if candidates[each, column] != candidates[best, column]:
            is_greater = candidates[each, column] > candidates[best, column]
            return bool(is_greater == (column == _LENGTH))
    return False
