"""From strings to one array of bytes. Python only encodes and joins; a kernel does the rest."""

from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bytes, IntMatrix, Ints
from paraeval.runtime.kernels import inner_kernel, kernel
from paraeval.text.composing import compose
from paraeval.text.hash_tables import find_slot, table_size
from paraeval.text.hashing import EMPTY, extend
from paraeval_client.segments import without_surrogates

PADDING = 8
"""NUL bytes after the last text, so that a kernel may read a few bytes ahead."""

_END = 0xFF
"""Ends each text on its way to the kernel. UTF-8 never holds this byte."""
_JOINER, _TAIL = bytearray([_END]), bytes(PADDING)
_LEAD_OF_MARKS = 0xCC
"""NFC changes nothing below U+0300, whose first byte this is."""

# Rows of the kernel's output: where each kept text starts, and which given text it is; each given
# text's place among the kept ones; the kept texts that NFC may change.
_OFFSETS, _KEPT, _PLACES, _DOUBTFUL = range(4)
_ROWS = 4


class Packed(NamedTuple):
    """Valid UTF-8. Text `i` is `data[offsets[i]:offsets[i + 1]]`."""

    data: Bytes  # [bytes + PADDING]
    offsets: Ints  # [texts + 1]


class Packing(NamedTuple):
    texts: list[str]
    packed: Packed
    places: Ints
    """Where each of the given texts is in `texts`."""
    doubtful: list[int]
    """The places of the texts that NFC may change."""


def pack(texts: list[str], *, distinct: bool = False) -> Packing:
    """Pack every text, or only the first of identical ones. Lone surrogates become U+FFFD."""
    try:
        data = np.frombuffer(_JOINER.join([*map(str.encode, texts), _TAIL]), np.uint8)
    except UnicodeEncodeError:
        return pack(list(map(without_surrogates, texts)), distinct=distinct)
    given = len(texts)
    rows = np.empty((_ROWS, given + 1), np.int64)
    kept, size, doubtful = _compact(data, rows, distinct)
    return Packing(
        texts[:] if kept == given else [texts[at] for at in rows[_KEPT, :kept].tolist()],
        Packed(data[: size + PADDING], rows[_OFFSETS, : kept + 1]),
        rows[_PLACES, :given],
        rows[_DOUBTFUL, :doubtful].tolist() if doubtful else [],
    )


def composed(packing: Packing) -> tuple[list[str], Packed]:
    """Return the same texts in NFC."""
    texts = packing.texts
    for place in packing.doubtful:
        if (text := compose(texts[place])) != texts[place]:
            texts = texts[:] if texts is packing.texts else texts
            texts[place] = text
    return texts, (packing if texts is packing.texts else pack(texts)).packed


@kernel
def _compact(data: Bytes, rows: IntMatrix, distinct: bool) -> tuple[int, int, int]:
    """Close the gaps in `data` and fill in `rows`. Counts kept texts, bytes and doubtful texts."""
    given = rows.shape[1] - 1
    table = np.zeros((2, table_size(given * distinct)), np.int64)
    keys, firsts = table[0], table[1]
    offsets, kept, doubtful = rows[_OFFSETS], 0, 0
    offsets[0] = 0
    read, one = np.uint64(0), np.uint64(1)
    for text in range(given):
        write = np.uint64(offsets[kept])
        key, recent, highest = EMPTY, np.uint64(1), np.uint8(0)
        while data[read] != _END:
            byte = data[read]
            data[write], highest = byte, max(highest, byte)
            recent = recent << np.uint64(8) | np.uint64(byte)
            if recent >> np.uint64(56):  # The leading 1 has seven bytes behind it.
                key, recent = extend(key, recent), one  # type: ignore[arg-type]
            read, write = read + one, write + one
        read += one
        offsets[kept + 1], rows[_KEPT, kept], rows[_DOUBTFUL, doubtful] = write, text, kept
        key = extend(key, recent)  # type: ignore[arg-type]
        place = _first_copy(data, offsets, keys, firsts, key, kept) if distinct else kept
        rows[_PLACES, text] = place
        if place == kept:
            kept += 1
            doubtful += highest >= _LEAD_OF_MARKS  # type: ignore[assignment]
    for ahead in range(PADDING):
        data[offsets[kept] + ahead] = 0
    return kept, offsets[kept], doubtful


@inner_kernel
def _first_copy(data: Bytes, offsets: Ints, keys: Ints, firsts: Ints, key: int, text: int) -> int:
    """Find the first text with this one's bytes. `firsts` holds 1 + the text of each key."""
    slot = find_slot(keys, firsts, key)
    if firsts[slot] and _are_equal(data, offsets, firsts[slot] - 1, text):
        return int(firsts[slot]) - 1
    keys[slot], firsts[slot] = key, text + 1
    return text


@inner_kernel
def _are_equal(data: Bytes, offsets: Ints, one: int, other: int) -> bool:
    size = offsets[one + 1] - offsets[one]
    if size != offsets[other + 1] - offsets[other]:
        return False
    differences = 0
    for at in range(size):
        differences |= data[offsets[one] + at] ^ data[offsets[other] + at]
    return differences == 0
