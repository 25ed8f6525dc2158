"""Numbers compared as people read them: with their bounds, their signs and their owners."""

import math
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from paraeval.alignment.matches import UNMATCHED, VARIANT
from paraeval.arrays import Ints
from paraeval.metrics.support.recognisers.features import LIGHT
from paraeval.metrics.support.recognisers.support import OTHER_NUMBER, information
from paraeval.terms import facts as fact

_WORDS = tomllib.loads(Path(__file__).with_name("quantities.toml").read_text("utf-8"))
_LEAD, _OWNER_REACH = 48, 3
"""How many characters before a number may qualify it, and how many terms may name its owner."""
_ROUGHLY, _FARTHEST_BOUND = 0.12, 2
"""How far off a rough number may be, as a share, and a bound, as a factor."""
_LOWER, _UPPER = ("above", "over", "at_least"), ("below", "under", "at_most")
_DIRECTIONS = {"up": "up", "plus": "up", "down": "down", "less": "down"}
_YEAR = re.compile(r"(?:19|20)\d\d")


def _either(kind: str) -> str:
    return "|".join(f"(?P<{name}>{words})" for name, words in _WORDS[kind].items()).replace(
        "\n", ""
    )


_BEFORE = re.compile(
    rf"(?:(?:{_either('directions')})\s*(?:(?:{_either('links')})\s*)?)?"
    rf"(?:(?:just )?(?:{_either('bounds')})\s*)?(?P<plus>(?<![\w%])\+)?(?:[A-Z]{{0,2}}[$€£¥] ?)?$",
    re.I,
)
_AFTER = re.compile(
    rf"(?: ?[%€°]| per ?cent| prozent| degrees?)?(?:{_either('late_bounds')}"
    rf"| ?(?:{_either('directions')}|{_either('late_directions')})(?! ?(?:\d|from|to)))?",
    re.I,
)
_SCALE = re.compile(rf"\s?({'|'.join(_WORDS['scales'])})\b")


class Quantity(NamedTuple):
    term: int
    stem: int
    terms: range
    """The number, with the words that qualify it."""
    written: str
    size: float
    is_negative: bool
    bound: str | None
    direction: str | None
    is_level: bool
    """Whether something moved to it or from it, and not by it."""
    unit: int | None
    """The stem that follows it."""
    has_measure: bool
    """Whether that is a unit such as `%` or "km", and not just what is counted."""
    owners: set[int]
    """The stems of the telling words just before it."""

    def rounds(self, given: "Quantity") -> bool:
        """Of two that agree: whether this one is the other, put less exactly."""
        is_other = self.is_negative == given.is_negative and not math.isclose(self.size, given.size)
        return is_other and self.bound in (None, "roughly")


def read_quantities(text: str, facts: Ints, spans: Ints) -> Iterator[Quantity]:
    """`facts` is [terms, FACTS], and `spans` is [terms, 2], in characters."""
    kinds, stems = facts[:, fact.KIND].tolist(), facts[:, fact.STEM].tolist()
    has_value = (facts[:, fact.KIND] == fact.NUMBER) & (facts[:, fact.FLAGS] & fact.HAS_VALUE > 0)
    is_telling = (facts[:, fact.KIND] == fact.CONTENT) & (information(facts) > LIGHT)
    openings = (facts[:, fact.FLAGS] & fact.BEGINS_SENTENCE).nonzero()[0]
    for term in has_value.nonzero()[0].tolist():
        (start, end), value = spans[term].tolist(), float(facts[term, fact.VALUE].view(float))
        before, after = _BEFORE.search(text, max(0, start - _LEAD), start), _AFTER.match(text, end)
        assert before and after  # Every part of each is optional.
        said = [name for own in (before, after) for name, part in own.groupdict().items() if part]
        first = min(term, int((spans[:, 1] <= before.start()).sum()))
        nearby = slice(max(first - _OWNER_REACH, *openings[openings <= term][-1:], 0), first)
        bounds = [] if _YEAR.fullmatch(text, start, end) else _WORDS["bounds"]
        scale = _SCALE.match(text, end)
        following = term + 1 + bool(scale)
        kind = kinds[following] if following < len(kinds) else fact.FUNCTION
        yield Quantity(
            term,
            stems[term],
            range(first, min(following, len(kinds))),
            text[start : scale.end() if scale else end],
            abs(value) * (_WORDS["scales"][scale[1]] if scale else 1),
            value < 0,
            next((name for name in said if name in bounds), None),
            next((_DIRECTIONS[name] for name in said if name in _DIRECTIONS), None),
            "level" in said,
            None if kind == fact.FUNCTION else stems[following],
            kind == fact.MEASURE,
            set(facts[nearby, fact.STEM][is_telling[nearby]].tolist()),
        )


def judge_quantity(
    claimed: Quantity, given: list[Quantity], claim_stems: set[int]
) -> tuple[int, Quantity] | None:
    """Return the verdict of the evidence's numbers on one, and the number that decides, if any."""
    given = [each for each in given if _is_comparable(claimed, each)]
    same = [each for each in given if math.isclose(each.size, claimed.size)]
    others = [each for each in given if not math.isclose(each.size, claimed.size)]
    agreeing = [each for each in same if not _clash(claimed, each)]
    agreeing += [each for each in others if _admits(claimed, each)]
    if not (agreeing := [each for each in agreeing if not _opposed(claimed, each)]):
        return (OTHER_NUMBER, same[0]) if same else None
    is_anothers = all(
        each.owners - claim_stems and not claimed.owners <= each.owners for each in agreeing
    )
    for each in others if claimed.unit and is_anothers else []:
        # If the claim has the owner's own number too, it may just list the two in another order.
        if (
            each.unit == claimed.unit
            and claimed.owners <= each.owners
            and each.stem not in claim_stems
        ):
            return OTHER_NUMBER, each
    adds_bound = claimed.bound in ("over", "under") and not any(each.bound for each in same)
    return UNMATCHED if same and adds_bound else VARIANT, agreeing[0]


def _is_comparable(claimed: Quantity, given: Quantity) -> bool:
    """A minus sign can stand for a fall. Beside a bare measure, it makes another number."""
    unsigned = given if claimed.is_negative else claimed
    is_change = unsigned.direction is not None and not unsigned.is_level
    is_same_measure = claimed.has_measure and claimed.unit == given.unit
    return claimed.is_negative == given.is_negative or is_change or is_same_measure


def _clash(claimed: Quantity, given: Quantity) -> bool:
    """Of two numbers of one size. "Over" is often no bound, as in "over seven days"."""
    if given.bound is None:
        is_exact = _digits(claimed.size) > 2
        return claimed.bound in ("above", "below", *(("over", "under") if is_exact else ()))
    bounds = {claimed.bound, given.bound}
    return not (bounds.isdisjoint(_LOWER) or bounds.isdisjoint(_UPPER))


def _digits(size: float) -> int:
    """How many are significant."""
    return len(f"{size:.11e}".partition("e")[0].replace(".", "").rstrip("0"))


def _opposed(claimed: Quantity, given: Quantity) -> bool:
    if claimed.is_negative != given.is_negative:
        unsigned = given if claimed.is_negative else claimed
        return unsigned.direction != "down" or unsigned.is_level
    is_limit = claimed.bound == given.bound == "at_most"  # Then "up to" is no direction.
    return {claimed.direction, given.direction} == {"up", "down"} and not is_limit


def _admits(claimed: Quantity, given: Quantity) -> bool:
    """Whether a number of another size is within the claim's bound, or rounds to the claim's."""
    if given.unit != claimed.unit and (given.has_measure or claimed.has_measure):
        return False
    ratio = given.size / claimed.size if claimed.size else math.inf
    if claimed.bound in _LOWER:
        return 1 < ratio <= _FARTHEST_BOUND and given.bound not in _UPPER
    if claimed.bound in _UPPER:
        return 1 / _FARTHEST_BOUND <= ratio < 1 and given.bound not in _LOWER
    if claimed.bound == "roughly":
        return abs(ratio - 1) <= _ROUGHLY
    # Years and counts are never rounded in silence, but fractions and millions are.
    digits = _digits(claimed.size)
    may_round = digits > 1 and (given.size % 1 != 0 or given.size >= 1e5)
    return may_round and math.isclose(float(f"{given.size:.{digits - 1}e}"), claimed.size)
