"""Reading a number in digits. `text` holds the scanner's entry for each character."""

import math

from paraeval.arrays import SmallInts
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms.characters import DIGIT, class_of, form_of
from paraeval.text.hashing import EMPTY, extend

_ZERO, _DOT, _COMMA, _SLASH, _SPACE = map(ord, "0.,/ ")
_FIXED_SPACES = tuple(map(ord, "\u00a0\u202f\u2009"))
_MOST_SIGNIFICANT, _MOST_DIGITS = 12, 22
_LARGEST_DENOMINATOR = 99
_LONGEST_INDIAN = 18


@leaf_kernel
def read_number(
    text: SmallInts, first: int, at: int, end: int, point: int
) -> tuple[int, float, int]:
    """Return the id of a number's digits, its value or NaN if it is too long, and its end.

    A separator before exactly three digits groups thousands, unless it is the language's decimal
    `point`. Otherwise either separator is a decimal point, since translations keep the source's.
    """
    start, spelling, mantissa, scale, in_fraction = at, EMPTY, 0.0, 1.0, False
    digits = significant = group = 0
    while at < end:
        code = form_of(text[at])
        if class_of(text[at]) == DIGIT:
            spelling, mantissa = extend(spelling, code), 10 * mantissa + (code - _ZERO)
            digits, group, scale = digits + 1, group + 1, scale * (10 if in_fraction else 1)
            significant = digits if code != _ZERO else significant
        elif in_fraction or not _digits_from(text, at + 1, end):
            break
        elif mantissa > 0 and group <= 3 and _groups_thousands(text, at, end, point):
            group = 0
        elif code in (_DOT, _COMMA):
            spelling, in_fraction = extend(spelling, _DOT), True
        else:
            break
        at += 1
    if significant > _MOST_SIGNIFICANT or digits > _MOST_DIGITS:
        return spelling, math.nan, at
    if not in_fraction and (start == first or form_of(text[start - 1]) != _SLASH):
        denominator, following = _denominator(text, at, end)
        if 0 < mantissa < denominator <= _LARGEST_DENOMINATOR:
            return spelling, mantissa / denominator, following
    return spelling, mantissa / scale, at


@leaf_kernel
def _groups_thousands(text: SmallInts, at: int, end: int, point: int) -> bool:
    code, run = form_of(text[at]), _digits_from(text, at + 1, end)
    if code == _COMMA and point != _COMMA:
        last = min(end, at + _LONGEST_INDIAN)
        while run == 2 and at + 3 < last and form_of(text[at + 3]) == _COMMA:  # Indian: 1,00,000.
            at, run = at + 3, _digits_from(text, at + 4, end)
        return run == 3
    is_space = code in _FIXED_SPACES or (code == _SPACE and point == _COMMA)
    return run == 3 and (is_space or (code == _DOT and point != _DOT))


@leaf_kernel
def _denominator(text: SmallInts, at: int, end: int) -> tuple[int, int]:
    """Return the value and the end of the `/2` in `1/2`, or 0. A second slash makes it a date."""
    digits = _digits_from(text, at + 1, end) if at < end and form_of(text[at]) == _SLASH else 0
    following, value = at + 1 + digits, 0
    if digits > 2 or (following < end and form_of(text[following]) == _SLASH):
        return 0, at
    for digit in range(at + 1, following):
        value = 10 * value + form_of(text[digit]) - _ZERO
    return value, following


@leaf_kernel
def _digits_from(text: SmallInts, start: int, end: int) -> int:
    """How many digits follow, up to the four that are too many for a group."""
    at = start
    while at < min(end, start + 4) and class_of(text[at]) == DIGIT:
        at += 1
    return at - start
