"""Words as ROUGE, ParaEval and its tables see them.

A word is a lower-cased run of letters, digits and their combining marks, in any script. In a script
without word spaces each letter is a word. On ASCII text these are rouge-score's tokens.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bytes, Ints, SmallInts
from paraeval.runtime.kernels import inner_kernel, kernel, leaf_kernel
from paraeval.text import octets
from paraeval.text.batch import Batch
from paraeval.text.characters import DIGIT, MARK, UNSPACED, character_table, decode, describe
from paraeval.text.hashing import EMPTY, extend
from paraeval.text.packing import PADDING

_EVERY_SCRIPT, _ASCII, _LOWERED_TO_ASCII = range(3)
_DOTTED_I = ord("İ")
_LOWER_CASE_BIT = 0x20
"""Set in a-z, and in 0-9 too."""


class Words(NamedTuple):
    """Text `i` holds the words from `offsets[i]` up to `offsets[i + 1]`."""

    ids: Ints  # [words], `extend` folded over the lower-cased code points
    starts: Ints  # [words], byte offsets into the packed batch
    ends: Ints  # [words]
    offsets: Ints  # [texts + 1]


def find_words(batch: Batch) -> Words:
    return _find_words(*batch.packed, character_table(), _EVERY_SCRIPT)


def find_ascii_words(batch: Batch, lower_all: bool) -> Words:
    """Find runs of a-z and 0-9, after lowering A-Z as Perl does or all letters as Python does."""
    return _find_words(*batch.packed, character_table(), _LOWERED_TO_ASCII if lower_all else _ASCII)


@kernel
def _find_words(data: Bytes, texts: Ints, table: SmallInts, letters: int) -> Words:
    """Two passes, so that neither has a branch at the end of each word to mispredict."""
    edges, offsets = _find_edges(data, texts, table, letters)
    count = offsets[len(offsets) - 1]
    ids, starts = np.empty(count, np.int64), np.empty(count, np.int64)
    ends, prefixes = np.empty(count, np.int64), np.empty(PADDING, np.int64)
    for word in range(len(ids)):
        start, end = edges[2 * word], edges[2 * word + 1]
        prefix, bits = EMPTY, 0
        for ahead in range(PADDING):
            byte = data[start + ahead]
            prefix = prefixes[ahead] = extend(prefix, byte | _LOWER_CASE_BIT)
            bits |= byte
        if bits < 0x80:
            at = min(end, start + PADDING)
            prefix = prefixes[at - start - 1]
        else:
            at, prefix = start, EMPTY
        ids[word], starts[word], ends[word] = _spell(prefix, data, at, end, table), start, end
    return Words(ids, starts, ends, offsets)


@inner_kernel
def _find_edges(data: Bytes, texts: Ints, table: SmallInts, letters: int) -> tuple[Ints, Ints]:
    """Return each word's start and end in turn, and `Words.offsets`."""
    edges, offsets = np.empty(len(data) + len(texts), np.int64), np.zeros(len(texts), np.int64)
    count = 0
    for text in range(len(texts) - 1):
        at, end, inside = texts[text], texts[text + 1], False
        while at < end:
            octet = octets.read(data, at)
            if at + octets.SIZE <= end and not octet & octets.MARKS:
                count, inside = _add_ascii_edges(edges, count, at, octet, inside)
                at += octets.SIZE
                continue
            edges[count] = at
            code, at = decode(data, at)
            kind, lower = describe(table, code)
            was_inside, inside = inside, kind >= DIGIT
            if code < 0x80:
                count += inside != was_inside
                continue
            if letters != _EVERY_SCRIPT:
                # Python lowers the Kelvin sign to k, and İ to an i and a dot that ends the word.
                inside = letters == _LOWERED_TO_ASCII and lower < 0x80
            elif kind == MARK:
                inside = was_inside
            elif kind == UNSPACED:
                edges[count + was_inside] = edges[count]
                count, was_inside = count + was_inside, False
                while at < end and describe(table, decode(data, at).code).kind == MARK:
                    at = decode(data, at).end
            count += inside != was_inside
            if inside and (kind == UNSPACED or (code == _DOTTED_I and letters != _EVERY_SCRIPT)):
                edges[count] = at
                count, inside = count + 1, False
        edges[count] = end
        count += inside
        offsets[text + 1] = count // 2
    return edges, offsets


@leaf_kernel
def _add_ascii_edges(
    edges: Ints, count: int, at: int, octet: np.uint64, inside: bool
) -> tuple[int, bool]:
    """Return the new count, and whether the last of the eight characters is inside a word."""
    within = octets.ascii_letters(octet) | octets.between(octet, 0x30, 0x39)
    changes = within ^ (within << np.uint64(8) | np.uint64(inside) << np.uint64(7))
    for ahead in range(octets.SIZE):
        edges[count] = at + ahead
        count += np.int64(changes >> np.uint64(8 * ahead + 7)) & 1  # type: ignore[assignment]
    return count, within >> np.uint64(63) != 0


@leaf_kernel
def _spell(prefix: int, data: Bytes, at: int, end: int, table: SmallInts) -> int:
    while at < end:
        code, at = decode(data, at)
        prefix = extend(prefix, describe(table, code).lower)
    return prefix


def spell_words(texts: list[str]) -> list[list[str]]:
    """Return each text's words as lower-case strings. For tables and display, not for scoring."""
    batch = Batch(texts)
    words = find_words(batch)
    spelt = spell_chosen(batch, words, slice(None))
    return [spelt[first:end] for first, end in pairwise(words.offsets.tolist())]


def spell_chosen(batch: Batch, words: Words, chosen: Ints | slice) -> list[str]:
    data = batch.packed.data.tobytes()
    spans = zip(words.starts[chosen].tolist(), words.ends[chosen].tolist(), strict=True)
    return [data[start:end].decode().replace("İ", "i").lower() for start, end in spans]


def spelling_ids(spellings: list[str]) -> Ints:
    """Return the id that each string would have as one word, whatever characters it holds."""
    return _spelling_ids(*Batch(spellings, normalize=False).packed, character_table())


@kernel
def _spelling_ids(data: Bytes, texts: Ints, table: SmallInts) -> Ints:
    ids = np.empty(len(texts) - 1, np.int64)
    for text in range(len(ids)):
        ids[text] = _spell(EMPTY, data, texts[text], texts[text + 1], table)
    return ids
