"""From strings to one array of bytes. Python only encodes and joins; a kernel does the rest."""

from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bytes, IntMatrix, Ints
from paraeval.runtime.kernels import inner_kernel, kernel, leaf_kernel
from paraeval.text import octets
from paraeval.text.composing import compose
from paraeval.text.hashing import EMPTY, extend, find_slot, pair_id, table_size
from paraeval_client.segments import without_surrogates

PADDING = octets.SIZE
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
        joined = np.frombuffer(_JOINER.join([*map(str.encode, texts), _TAIL]), np.uint8)
    except UnicodeEncodeError:
        return pack(list(map(without_surrogates, texts)), distinct=distinct)
    given = len(texts)
    data, rows = np.empty_like(joined), np.empty((_ROWS, given + 1), np.int64)
    kept, size, doubtful = _compact(joined, data, rows, distinct)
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
def _compact(joined: Bytes, data: Bytes, rows: IntMatrix, distinct: bool) -> tuple[int, int, int]:
    """Copy the texts to `data` and fill in `rows`. Counts kept texts, bytes and doubtful texts."""
    given = rows.shape[1] - 1
    table = np.zeros((2, table_size(given * distinct)), np.int64)
    keys, firsts = table[0], table[1]
    offsets, kept, doubtful, start = rows[_OFFSETS], 0, 0, 0
    offsets[0] = 0
    for text in range(given):
        size, key, may_change = _copy_text(joined, start, data, offsets[kept])
        start += size + 1
        offsets[kept + 1] = offsets[kept] + size
        rows[_KEPT, kept], rows[_DOUBTFUL, doubtful] = text, kept
        place = _first_copy(data, offsets, keys, firsts, key, kept) if distinct else kept
        rows[_PLACES, text] = place
        if place == kept:
            kept += 1
            doubtful += may_change
    octets.write(data, offsets[kept], np.uint64(0))
    return kept, offsets[kept], doubtful


@leaf_kernel
def _copy_text(joined: Bytes, start: int, data: Bytes, place: int) -> tuple[int, int, bool]:
    """Return the size of the text at `start`, its id, and whether NFC may change it."""
    size, key, leads = 0, EMPTY, np.uint64(0)
    while True:
        octet = octets.read(joined, start + size)
        octets.write(data, place + size, octet)
        ends = octets.at_least(octet, _END)
        if ends:
            break
        size, key = size + octets.SIZE, extend(key, octet)  # type: ignore[arg-type]
        leads |= octets.at_least(octet, _LEAD_OF_MARKS)
    own = octets.before(ends)
    leads |= octets.at_least(octet & own, _LEAD_OF_MARKS)
    size += octets.count(own)
    return size, pair_id(extend(key, octet & own), size), leads != 0  # type: ignore[arg-type]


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
