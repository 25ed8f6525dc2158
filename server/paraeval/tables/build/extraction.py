"""Counting the phrase pairs that agree with the word links."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from paraeval.arrays import ByteMatrix, Bytes, IntMatrix, Ints
from paraeval.runtime.kernels import inner_kernel, kernel
from paraeval.tables.build.alignment import LONGEST_SENTENCE, AlignedPart
from paraeval.tables.build.database import connect
from paraeval.tables.build.links import read_links, symmetrise
from paraeval.tables.build.parts import OPENS, Side, read_side
from paraeval.terms.stems import stem_word
from paraeval.text.hashing import EMPTY, extend
from paraeval.text.words import spelling_ids

LONGEST_PHRASE, LONGEST_PIVOT = 4, 5
WORD_BITS = 32
"""A phrase is two integers, `head` and `tail`, each two word numbers that count from 1."""

_CHUNK_SENTENCES = 100_000
_HEAD, _TAIL, _PIVOT = range(3)


class _Sentences(NamedTuple):
    ids: Ints  # [words]
    flags: Bytes  # [words]
    offsets: Ints  # [sentences + 1]


def extract(part: AlignedPart, language: str, numbers: Mapping[str, int], folder: Path) -> None:
    """Write Parquet files of `head`, `tail`, `pivot` and `uses`.

    A pivot is an id for its words' stems, so that a foreign word's inflections pool their counts.
    """
    own = part.languages.index(language)
    target, foreign = read_side(part.folder, own), read_side(part.folder, 1 - own)
    word_numbers = np.array([numbers[word] for word in target.vocabulary], np.int64)
    stems = spelling_ids([stem_word(word, part.pivot(language)) for word in foreign.vocabulary])
    ends, offsets = symmetrise(read_links(part.forward), read_links(part.reverse))
    with connect(folder) as database:
        for first in range(0, len(offsets) - 1, _CHUNK_SENTENCES):
            chunk = slice(first, first + _CHUNK_SENTENCES + 1)
            sides = _cut(target, word_numbers, chunk), _cut(foreign, stems, chunk)
            rows = _phrase_pairs(*sides, ends, offsets[chunk], own)
            found = pa.table({"head": rows[_HEAD], "tail": rows[_TAIL], "pivot": rows[_PIVOT]})
            counted = database.from_arrow(found).aggregate('head, tail, "pivot", count(*) AS uses')
            counted.write_parquet(str(folder / f"{first}.parquet"))


def _cut(side: Side, ids: Ints, chunk: slice) -> _Sentences:
    offsets = side.offsets[chunk]
    words = slice(offsets[0], offsets[-1])
    return _Sentences(ids[side.words[words]], side.flags[words], offsets - offsets[0])


@kernel
def _phrase_pairs(
    target: _Sentences, foreign: _Sentences, ends: ByteMatrix, offsets: Ints, own: int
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
                    rows[_HEAD, count], rows[_TAIL, count], rows[_PIVOT, count] = head, tail, pivot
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
