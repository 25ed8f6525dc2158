"""Whether the numbers of a claim's evidence bear out one of its own."""

import math

from paraeval.metrics.support.judge.quantities import Quantity

HOLDS, DOUBTED, DENIED = range(1, 4)
"""A doubted number is in the evidence, but perhaps not with the meaning that the claim gives it."""

_ROUGHLY, _FARTHEST_BOUND = 0.12, 2
"""How far off a rough number may be, as a share, and a bound that says anything, as a factor."""
_LOWER, _UPPER = ("above", "over", "at_least"), ("below", "under", "at_most")
_ROUGH, _LOOSE = ("roughly", "nearly"), ("over", "under")
"""The last two are often no bounds, as in "over seven days"."""


def compare(
    claimed: Quantity, given: list[Quantity], claim_stems: set[int]
) -> tuple[int, Quantity] | None:
    """Return the outcome and the number that decides it, unless none bears on the claim's."""
    given = [each for each in given if _is_comparable(claimed, each)]
    same = [each for each in given if math.isclose(each.size, claimed.size)]
    others = [each for each in given if not math.isclose(each.size, claimed.size)]
    agreeing = [each for each in same if not _clash(claimed, each)]
    agreeing += [each for each in others if _admits(claimed, each)]
    if not (agreeing := [each for each in agreeing if not _opposed(claimed, each)]):
        return (DENIED, same[0]) if same else None
    rivals = [each for each in others if each.unit == claimed.unit and each not in agreeing]
    if all(each.owners - claim_stems and not claimed.owners <= each.owners for each in agreeing):
        # If the claim has the owner's own number too, it may just list the two in another order.
        for each in rivals if claimed.unit else []:
            if claimed.owners <= each.owners and each.stem not in claim_stems:
                return DENIED, each
    exact = [each for each in agreeing if not _is_stretched(claimed, each)]
    nearest, best_rival = (
        max((len(each.context & claimed.context) for each in own), default=-1)
        for own in (exact, rivals)
    )
    return (HOLDS, exact[0]) if exact and nearest >= best_rival else (DOUBTED, agreeing[0])


def is_rounding(claimed: Quantity, given: Quantity) -> bool:
    """Of two that agree: whether the first is the second, put less exactly."""
    is_other = claimed.is_negative == given.is_negative and claimed.size != given.size
    return is_other and claimed.bound in (None, *_ROUGH)


def _is_fall(quantity: Quantity) -> bool:
    return quantity.direction == "down" and quantity.link in (None, "by")


def _is_comparable(claimed: Quantity, given: Quantity) -> bool:
    """A minus sign can stand for a fall. Beside a bare measure, it makes another number.

    A bare percentage may well have fallen, in words that we do not know.
    """
    is_same_measure = claimed.has_measure and claimed.unit == given.unit and not given.is_share
    has_direction = (given if claimed.is_negative else claimed).direction is not None
    return claimed.is_negative == given.is_negative or has_direction or is_same_measure


def _opposed(claimed: Quantity, given: Quantity) -> bool:
    if claimed.is_negative != given.is_negative:
        return not _is_fall(given if claimed.is_negative else claimed)
    is_limit = claimed.bound == given.bound == "at_most"  # Then "up to" is no direction.
    return {claimed.direction, given.direction} == {"up", "down"} and not is_limit


def _clash(claimed: Quantity, given: Quantity) -> bool:
    """Of two numbers of one size."""
    if given.bound is None:
        return claimed.bound in ("above", "below", *(_LOOSE if _digits(claimed.size) > 2 else ()))
    bounds = {claimed.bound, given.bound}
    return not (bounds.isdisjoint(_LOWER) or bounds.isdisjoint((*_UPPER, "nearly")))


def _admits(claimed: Quantity, given: Quantity) -> bool:
    """Whether a number of another size is within the claim's bound, or rounds to the claim's."""
    ratio = given.size / claimed.size if claimed.size else math.inf
    is_near = 1 / _FARTHEST_BOUND <= ratio <= _FARTHEST_BOUND
    if given.unit != claimed.unit and (given.has_measure or claimed.has_measure or not is_near):
        return False
    if claimed.bound in _LOWER:
        return ratio > 1 and given.bound not in _UPPER
    if claimed.bound in _UPPER:
        return ratio < 1 and given.bound not in _LOWER
    if claimed.bound in _ROUGH:
        return abs(ratio - 1) <= _ROUGHLY
    # Years and counts are never rounded in silence, but fractions and large sums are.
    may_round = (given.size % 1 != 0 or given.size >= 1e5) and abs(ratio - 1) <= _ROUGHLY
    rounded = float(f"{given.size:.{max(_digits(claimed.size), 1) - 1}e}")
    return may_round and math.isclose(rounded, claimed.size)


def _is_stretched(claimed: Quantity, given: Quantity) -> bool:
    """Of two that agree: whether the claim may still say something else with its number."""
    links = {each.link or (each.direction and "by") for each in (claimed, given)} - {None}
    is_moved = len(links) > 1 and bool(claimed.direction or given.direction)
    if is_moved or (given.bound in _UPPER and claimed.bound not in _UPPER):
        return True
    if math.isclose(claimed.size, given.size):
        return claimed.bound in _LOOSE and given.bound is None
    is_far = max(claimed.size, given.size) > _FARTHEST_BOUND * min(claimed.size, given.size)
    is_coarse = claimed.bound is None and _digits(claimed.size) == 1
    return is_far or is_coarse or (claimed.bound in _LOOSE and given.bound in _LOOSE)


def _digits(size: float) -> int:
    """How many are significant."""
    return len(f"{size:.11e}".partition("e")[0].replace(".", "").rstrip("0"))
