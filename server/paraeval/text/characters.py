"""Unicode for kernels: decoding UTF-8, and each character's class and lower case."""

import functools
import unicodedata
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Arrays, Bytes, SmallInts
from paraeval.runtime.cache import cache_folder
from paraeval.runtime.derived import derived_arrays
from paraeval.runtime.kernels import leaf_kernel

# Classes from MARK up are parts of words.
OTHER, SPACE, MARK, DIGIT, LETTER, UNSPACED = range(6)
"""`SPACE` is what `str.split` splits at. `UNSPACED` is a letter of a script without word spaces."""

SPACES = [code for code in range(0x3001) if chr(code).isspace()]

_CLASS_BITS = 3
_TABULATED = 0x20000
_LAST_IDEOGRAPH = 0x3FFFF
_UNSPACED_BLOCKS = (
    (0x0E00, 0x0FFF),  # Thai, Lao, Tibetan
    (0x1000, 0x109F),  # Myanmar
    (0x1780, 0x17FF),  # Khmer
    (0x3005, 0x30FF),  # kana
    (0x31F0, 0x9FFF),  # Han
    (0xF900, 0xFAFF),  # Han, compatibility forms
    (0xFF66, 0xFF9F),  # half-width kana
)
_VARIATION_SELECTORS = slice(0xFE00, 0xFE10)


class Character(NamedTuple):
    kind: int
    lower: int


class Decoded(NamedTuple):
    code: int
    end: int
    """The byte at which the next character starts."""


@functools.cache
def character_table() -> SmallInts:
    """The table that `describe` reads: lower case and class, packed, for each code point."""
    stem = cache_folder("characters") / unicodedata.unidata_version
    return derived_arrays(stem, _tabulate)["table"]


def _tabulate() -> Arrays:
    codes = np.arange(_TABULATED, dtype="<u4")
    text = codes.tobytes().decode("utf-32-le", "surrogatepass")
    kinds = np.frombuffer("".join(map(unicodedata.category, text))[::2].encode(), "S1")
    classes = np.select([kinds == b"L", kinds == b"N", kinds == b"M"], [LETTER, DIGIT, MARK], OTHER)
    classes[SPACES] = SPACE
    classes[_VARIATION_SELECTORS] = OTHER
    for first, last in _UNSPACED_BLOCKS:
        block = classes[first : last + 1]
        block[block == LETTER] = UNSPACED
    # Dotted I alone lowers to two characters, and sigma's lower case depends on its place.
    lowered = text.replace("İ", "i").lower().replace("ς", "σ")
    lower = np.frombuffer(lowered.encode("utf-32-le", "surrogatepass"), "<u4")
    return {"table": np.array(lower << _CLASS_BITS | classes, np.int32)}


def classes_and_lower_case(table: SmallInts) -> tuple[SmallInts, SmallInts]:
    """`describe` for all of the table's code points."""
    return table & ((1 << _CLASS_BITS) - 1), table >> _CLASS_BITS


@leaf_kernel
def describe(table: SmallInts, code: int) -> Character:
    if code >= _TABULATED:
        return Character(UNSPACED if code <= _LAST_IDEOGRAPH else OTHER, code)
    entry = int(table[code])
    return Character(entry & ((1 << _CLASS_BITS) - 1), entry >> _CLASS_BITS)


@leaf_kernel
def decode(data: Bytes, at: int) -> Decoded:
    """The code point that starts at byte `at` of valid UTF-8."""
    code = np.int64(data[at])
    if code < 0x80:
        return Decoded(code, at + 1)  # type: ignore[arg-type]
    size = 2 + (code >= 0xE0) + (code >= 0xF0)
    code &= 0xFF >> (size + 1)
    for following in range(at + 1, at + size):
        code = code << 6 | (data[following] & 0x3F)
    return Decoded(code, at + size)  # type: ignore[arg-type]
