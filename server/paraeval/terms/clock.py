"""Times of day, read on the 24-hour clock: `3 pm` and `15:00` both become the one term 15."""

from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms import facts as fact
from paraeval.terms.characters import PAUSE
from paraeval.terms.facts import END, FIRST, FLAGS, LAST, MARKS, VALUE, copy_row, from_bits, to_bits

HALF_OF_DAY = fact.IS_MORNING | fact.IS_AFTERNOON
NOON, _MIDNIGHT, _MINUTES = 12, 24, 60


@leaf_kernel
def read_times(facts: IntMatrix, first: int, end: int) -> int:
    """Rewrite one text's rows in place, and return their new end. Minutes stay a term."""
    term = count = first
    while term < end:
        copy_row(facts, term, count)
        if facts[term, FLAGS] & fact.HAS_VALUE and 0 <= from_bits(facts[term, VALUE]) <= _MIDNIGHT:
            term, count = _read_time(facts, term, end, count)
        term, count = term + 1, count + 1
    return count


@leaf_kernel
def _read_time(facts: IntMatrix, term: int, end: int, row: int) -> tuple[int, int]:
    """The hour is in `row` already. Returns the last term read, and the last row written."""
    hour, hour_row = from_bits(facts[row, VALUE]), row
    if _has_minutes(facts, term, end):
        has_leading_zero = hour < 10 and facts[term, LAST] - facts[term, FIRST] == 2
        facts[row, FLAGS] |= fact.IS_CLOCK | fact.IS_MORNING * has_leading_zero
        term += 1
        if from_bits(facts[term, VALUE]):
            row += 1
            copy_row(facts, term, row)
        else:
            _absorb(facts, row, term)
    is_followed = term + 1 < end and not facts[term, FLAGS] & MARKS
    if is_followed and facts[term + 1, FLAGS] & HALF_OF_DAY and 1 <= hour < NOON + 1:
        term += 1
        hour = hour % NOON + NOON * (facts[term, FLAGS] & fact.IS_AFTERNOON != 0)
        facts[hour_row, FLAGS] |= fact.IS_CLOCK | facts[term, FLAGS] & HALF_OF_DAY
        _absorb(facts, row, term)
    if facts[hour_row, FLAGS] & fact.IS_CLOCK:
        facts[hour_row, VALUE] = to_bits(hour if hour else _MIDNIGHT)
    return term, row


@leaf_kernel
def _has_minutes(facts: IntMatrix, hour: int, end: int) -> bool:
    if hour + 1 == end or not facts[hour, FLAGS] & facts[hour + 1, FLAGS] & fact.IN_DIGITS:
        return False
    is_joined = facts[hour, FLAGS] & 1 << PAUSE and facts[hour + 1, FIRST] == facts[hour, LAST] + 1
    has_two_digits = facts[hour + 1, LAST] - facts[hour + 1, FIRST] == 2
    return bool(is_joined and has_two_digits and 0 <= from_bits(facts[hour + 1, VALUE]) < _MINUTES)


@leaf_kernel
def _absorb(facts: IntMatrix, row: int, term: int) -> None:
    facts[row, END], facts[row, LAST] = facts[term, END], facts[term, LAST]
    facts[row, FLAGS] = facts[row, FLAGS] & ~MARKS | facts[term, FLAGS] & MARKS
