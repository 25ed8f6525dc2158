"""Finding the phrase pairs that agree with the word links."""

from typing import NamedTuple

import numpy as np

from paraeval.arrays import ByteMatrix, Bytes, IntMatrix, Ints
from paraeval.runtime.kernels import inner_kernel, kernel
from paraeval.tables.build.alignment import LONGEST_SENTENCE
from paraeval.tables.build.parts import OPENS
from paraeval.text.hashing import EMPTY, extend

LONGEST_PHRASE, LONGEST_PIVOT = 4, 5
WORD_BITS = 32
"""A phrase is two integers, `head` and `tail`, each two word numbers that count from 1."""
HEAD, TAIL, PIVOT = range(3)


class Sentences(NamedTuple):
    ids: Ints  # [words]
    flags: Bytes  # [words]
    offsets: Ints  # [sentences + 1]


@kernel
def phrase_pairs(
    target: Sentences, foreign: Sentences, ends: ByteMatrix, offsets: Ints, own: int
) -> IntMatrix:
    """Return [3, pairs]. Both phrases begin and end with a linked word, and hold no punctuation."""
    rows = np.empty((3, LONGEST_PHRASE * len(target.ids)), np.int64)
    # [side, word]: the first and the last word of the other side that the word is linked to.
    low, high = np.empty((2, LONGEST_SENTENCE), np.int64), np.empty((2, LONGEST_SENTENCE), np.int64)
    count = 0
    for sentence in range(len(offsets) - 1):
        _find_reach(ends[offsets[sentence] : offsets[sentence + 1]], own, low, high)
        start = target.offsets[sentence]
        length = min(target.offsets[sentence + 1] - start, LONGEST_SENTENCE)
        for first in range(length):
            left, right, head, tail = LONGEST_SENTENCE, -1, 0, 0
            for last in range(first, min(first + LONGEST_PHRASE, length)):
                if high[0, first] < 0 or (last > first and target.flags[start + last] & OPENS):
                    break
                word = target.ids[start + last] << WORD_BITS * ((last - first) % 2)
                head, tail = (head | word, 0) if last - first < 2 else (head, tail | word)
                left, right = min(left, low[0, last]), max(right, high[0, last])
                if high[0, last] < 0 or right - left >= LONGEST_PIVOT:
                    continue
                pivot, agrees = EMPTY, True
                for at in range(left, right + 1):
                    place = foreign.offsets[sentence] + at
                    agrees &= low[1, at] >= first and high[1, at] <= last
                    agrees &= at == left or not foreign.flags[place] & OPENS
                    pivot = extend(pivot, foreign.ids[place])
                if agrees:
                    rows[HEAD, count], rows[TAIL, count], rows[PIVOT, count] = head, tail, pivot
                    count += 1
    return rows[:, :count]


@inner_kernel
def _find_reach(links: ByteMatrix, own: int, low: IntMatrix, high: IntMatrix) -> None:
    for side in range(2):
        for word in range(LONGEST_SENTENCE):
            low[side, word], high[side, word] = LONGEST_SENTENCE, -1
        for link in range(len(links)):
            word, other = links[link, side ^ own], links[link, side ^ own ^ 1]
            low[side, word] = min(low[side, word], other)
            high[side, word] = max(high[side, word], other)
