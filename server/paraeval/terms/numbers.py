"""Making one term of a number however it is written, and marking the measures around it."""

from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms import facts as fact
from paraeval.terms.characters import JOINER, NEWLINE
from paraeval.terms.clock import HALF_OF_DAY
from paraeval.terms.facts import (
    END,
    FIRST,
    FLAGS,
    HAS_VALUE,
    ID,
    IN_DIGITS,
    KIND,
    LAST,
    MARKS,
    NUMBER,
    START,
    STEM,
    VALUE,
    from_bits,
    to_bits,
)
from paraeval.text.hashing import EMPTY, extend

SMALL_NUMBER_RARITY, _NUMBER_RARITY = 450, 800
"""One, two, first and second are often hardly numbers, and other words can stand for them."""
_AT_FIRST = fact.BEGINS_SENTENCE | IN_DIGITS | fact.IS_CLOCK | HALF_OF_DAY
_SEPARATING_MARKS = MARKS & ~(1 << JOINER | 1 << NEWLINE)
_LEAST_MAGNITUDE, _LARGEST = 10_000, 1e21


@leaf_kernel
def join_numbers(facts: IntMatrix, first: int, end: int) -> int:
    """Rewrite one text's rows in place, and return their new end.

    `twenty-five`, `2.5 million`, `minus five` and `6th` become a term each, identified by value.
    """
    term = count = first
    while term < end:
        start, after_currency = term, count > first and _has(facts, count - 1, fact.IS_CURRENCY)
        is_negative = _has(facts, term, fact.IS_MINUS) and _is_number_next(facts, term, end)
        term += is_negative
        if _has(facts, term, HAS_VALUE):
            value, term = _read_amount(facts, term, end, after_currency)
            if _is_rough_multiple(facts, term, end):
                term += 2
                value = _joint(value, from_bits(facts[term, VALUE]), False, True)
            _write_number(facts, count, start, term, 0 - value if is_negative else value)
        else:
            fact.copy_row(facts, term, count)
        if count > first:
            _mark_measure(facts, count - 1, count, count - 1 == first)
        term, count = term + 1, count + 1
    return count


@leaf_kernel
def _has(facts: IntMatrix, term: int, flags: int) -> bool:
    return bool(facts[term, FLAGS] & flags)


@leaf_kernel
def _runs_on(facts: IntMatrix, term: int, end: int) -> bool:
    return term + 1 < end and not _has(facts, term, _SEPARATING_MARKS | fact.IS_ORDINAL)


@leaf_kernel
def _is_number_next(facts: IntMatrix, term: int, end: int) -> bool:
    return _runs_on(facts, term, end) and _has(facts, term + 1, HAS_VALUE)


@leaf_kernel
def _is_rough_multiple(facts: IntMatrix, term: int, end: int) -> bool:
    """Whether a number goes on as 600 does in 600多万."""
    is_rough = _runs_on(facts, term, end) and _has(facts, term + 1, fact.IS_ROUGH)
    if not (is_rough and _is_number_next(facts, term + 1, end)) or _has(facts, term + 2, IN_DIGITS):
        return False
    return from_bits(facts[term + 2, VALUE]) >= _LEAST_MAGNITUDE


@leaf_kernel
def _read_amount(facts: IntMatrix, term: int, end: int, is_money: bool) -> tuple[float, int]:
    """Return the value of the number that begins at `term`, and its last term."""
    value, place, is_spelt_out = from_bits(facts[term, VALUE]), 0.0, False
    while _runs_on(facts, term, end) and abs(value) < _LARGEST:
        is_glued = facts[term + 1, FIRST] == facts[term, LAST]
        is_connected = _has(facts, term + 1, fact.IS_POINT | fact.IS_AND)
        following = term + 1 + (is_connected and _is_number_next(facts, term + 1, end))
        other = from_bits(facts[following, VALUE])
        follows_digits = _has(facts, term, IN_DIGITS)
        if follows_digits and is_glued and _has(facts, following, fact.IS_ORDINAL_SUFFIX):
            facts[following, FLAGS] |= fact.IS_ORDINAL
            return value, following
        is_thousands = is_glued and other == 1000  # Only `k` cannot be a unit such as `m`.
        if (is_money or is_thousands) and _has(facts, following, fact.IS_MAGNITUDE):
            return value * other, following
        is_digits = _has(facts, following, IN_DIGITS)
        if not _has(facts, following, HAS_VALUE) or (is_digits and not is_glued):
            break
        if following > term + 1 and _has(facts, term + 1, fact.IS_POINT):
            place = 1.0
        if place and other < 10 and not follows_digits:
            place /= 10
            joint = value + place * other
        elif (
            is_glued
            and (is_spelt_out or (value < 10 and _are_digit_words(facts, following, end)))
            and other < 10
        ):
            joint, is_spelt_out = 10 * value + other, True  # A year in Chinese, digit by digit.
        elif following > term + 1:
            joint = value + other if value % 100 == 0 and 0 < other < 100 <= value else value
        else:
            place, joint = 0.0, _joint(value, other, follows_digits, is_glued)
        if joint == value and not (other == 0 and (place or is_glued)):
            break
        value, term = joint, following
    return value, term


@leaf_kernel
def _are_digit_words(facts: IntMatrix, term: int, end: int) -> bool:
    """Whether this term and the next are both characters for single digits."""
    count = 0
    for near in range(term, min(term + 2, end)):
        is_digit = _has(facts, near, HAS_VALUE) and from_bits(facts[near, VALUE]) < 10
        count += is_digit and _has(facts, near, fact.IS_UNSPACED)
    return count == 2


@leaf_kernel
def _joint(known: float, value: float, follows_digits: bool, is_glued: bool) -> float:
    """The value of two adjacent numbers read as one, or else `known`."""
    place = 1.0
    while place <= value:
        place *= 10
    multiplied = abs(known) % value if value else 0.0
    if value == place / 10 and value >= (10 if is_glued else 100) and multiplied:
        return known + multiplied * (value - 1) * (1 if known > 0 else -1)
    is_round = known > 0 and known % place == 0 and (value < 1 or not follows_digits)
    return known + value if is_round else known


@leaf_kernel
def _write_number(facts: IntMatrix, row: int, first: int, last: int, value: float) -> None:
    """An ordinal has the stem of its cardinal, so that `July 6` meets `July 6th`."""
    # Rounding off the last bits makes 28.2 times a billion equal 28,200,000,000.
    stem = extend(extend(EMPTY, NUMBER), (to_bits(value) + 128) >> 8)
    flags = facts[first, FLAGS] & _AT_FIRST | facts[last, FLAGS] & (MARKS | fact.IS_ORDINAL)
    is_word = first == last and _has(facts, first, fact.IS_UNSPACED)
    facts[row, START], facts[row, FIRST] = facts[first, START], facts[first, FIRST]
    facts[row, END], facts[row, LAST] = facts[last, END], facts[last, LAST]
    facts[row, ID], facts[row, STEM] = extend(stem, flags & fact.IS_ORDINAL), stem
    facts[row, KIND], facts[row, VALUE] = NUMBER, to_bits(value)
    facts[row, FLAGS], facts[row, fact.TRIGRAMS] = flags | HAS_VALUE, 0
    is_small = value in (1.0, 2.0) or is_word
    facts[row, fact.RARITY] = SMALL_NUMBER_RARITY if is_small else _NUMBER_RARITY


@leaf_kernel
def _mark_measure(facts: IntMatrix, before: int, term: int, opens_text: bool) -> None:
    """Mark a unit after a number. A currency sign moves behind its number, where it is spoken."""
    is_counted = facts[before, KIND] == NUMBER or _has(facts, before, fact.IS_RATE)
    if is_counted and _has(facts, term, fact.IS_UNIT) and facts[term, KIND] != NUMBER:
        facts[term, KIND] = fact.MEASURE
    elif facts[term, KIND] != NUMBER:
        return
    elif _has(facts, before, fact.IS_NUMBER_LABEL) and _has(facts, term, IN_DIGITS):
        facts[before, KIND] = fact.FUNCTION  # `No. 5` is no negation.
    elif _has(facts, before, fact.IS_CURRENCY) and (
        opens_text or facts[before - 1, KIND] != NUMBER
    ):
        for column in range(fact.FACTS):
            facts[before, column], facts[term, column] = facts[term, column], facts[before, column]
        placed = (facts[before, FLAGS] ^ facts[term, FLAGS]) & (MARKS | fact.BEGINS_SENTENCE)
        facts[before, FLAGS], facts[term, KIND] = facts[before, FLAGS] ^ placed, fact.MEASURE
        facts[term, FLAGS] = (facts[term, FLAGS] ^ placed) & ~fact.IS_CURRENCY
