"""Errors of meaning and grammar that the alignment shows. A term has at most one."""

from paraeval.alignment import matches
from paraeval.alignment.chains import NOWHERE, Chains, first_place
from paraeval.alignment.exchanges import are_swapped_numbers, is_pivot
from paraeval.alignment.matches import LITERAL, OTHER_START, SIMILAR, TIER, VARIANT, is_match
from paraeval.alignment.rivals import find_rival
from paraeval.arrays import IntMatrix
from paraeval.grading.columns import FAULT, FAULT_SIZE, SHARED_LETTERS, Observations
from paraeval.grading.parameters import Parameters
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms import facts as fact
from paraeval.terms.facts import CONTENT, FLAGS, FUNCTION, KIND, RARITY
from paraeval.terms.numbers import SMALL_NUMBER_RARITY

# A fault is known by the place of its cost among the parameters. A changed thing has another in
# its place on the other side, and a stray one has not.
_place = Parameters._fields.index
NO_FAULT = 0
CONTRADICTION, STRAY_NEGATION = _place("contradiction"), _place("stray_negation")
CHANGED_NUMBER, STRAY_NUMBER = _place("changed_number"), _place("stray_number")
CHANGED_NAME, STRAY_NAME = _place("changed_name"), _place("stray_name")
CHANGED_PRONOUN, EXCHANGED = _place("changed_pronoun"), _place("exchanged")
WRONG_FORM, MISSPELT = _place("wrong_form"), _place("misspelt")
UNKNOWN, REPEATED = _place("unknown"), _place("repeated")

_USUAL_LETTERS = 7
_RAREST_KNOWN = 0.3
"""How far the rarest of known words counts as an unknown one."""
_COMMON = 500
"""A capitalised word counts as a name more fully as its rarity rises from this to `RARE`."""


@leaf_kernel
def observe_faults(
    facts: IntMatrix,
    other_facts: IntMatrix,
    other_stems: Chains,
    sides: tuple[IntMatrix, IntMatrix],
    seen: Observations,
    is_reference: bool,
) -> None:
    mine, theirs = sides
    for term in range(len(mine)):
        if mine[term, matches.IS_CONTRADICTED]:
            fault = CONTRADICTION
        elif is_match(mine[term, TIER]):
            if _is_plain(facts, mine, term):
                continue
            fault = _fault_of_match(facts, other_facts, mine, theirs, term, is_reference)
        elif facts[term, KIND] == FUNCTION:
            fault = _fault_of_function_word(facts, other_facts, mine, theirs, term)
        elif mine[term, TIER] == matches.RELATED:
            fault = NO_FAULT
        elif facts[term, KIND] != CONTENT:
            fault = _fault_of_detail(facts, other_facts, mine, theirs, term)
        else:
            fault = _fault_of_word(facts, other_facts, other_stems, sides, term, is_reference)
        if fault != NO_FAULT:
            seen[term, FAULT], seen[term, FAULT_SIZE] = fault, _size(facts, seen, term, fault)


@leaf_kernel
def _is_plain(facts: IntMatrix, mine: IntMatrix, term: int) -> bool:
    """A quick test for the commonest match, which can have no fault: a literal function word."""
    is_light = facts[term, KIND] == FUNCTION and mine[term, TIER] == LITERAL
    return is_light and not facts[term, FLAGS] & (fact.IS_PRONOUN | fact.ORIENTS)


@leaf_kernel
def _size(facts: IntMatrix, seen: Observations, term: int, fault: int) -> float:
    """A word whose letters the other text has is less of a stranger, and "Union" less of a name."""
    if fault not in (UNKNOWN, STRAY_NAME, CHANGED_NAME):
        return 1.0
    size: float = 1.0 - seen[term, SHARED_LETTERS]
    if fault == UNKNOWN:  # By its length, or running words together would hide them.
        size *= (facts[term, fact.LAST] - facts[term, fact.FIRST]) / _USUAL_LETTERS
    if fault == UNKNOWN and not facts[term, FLAGS] & fact.IS_UNKNOWN:
        size *= _RAREST_KNOWN * (facts[term, RARITY] - fact.RARE) / (fact.RAREST - fact.RARE)
    if fault != UNKNOWN and not facts[term, FLAGS] & fact.IS_PROPER:
        size *= min(1.0, max(0.3, (facts[term, RARITY] - _COMMON) / (fact.RARE - _COMMON)))
    return size


@leaf_kernel
def _fault_of_match(
    facts: IntMatrix,
    other_facts: IntMatrix,
    mine: IntMatrix,
    theirs: IntMatrix,
    term: int,
    is_reference: bool,
) -> int:
    other, tier = mine[term, OTHER_START], mine[term, TIER]
    is_role = facts[term, KIND] != FUNCTION or facts[term, FLAGS] & fact.IS_PRONOUN
    if is_role and _is_exchanged(mine, theirs, term):
        return EXCHANGED
    if is_pivot(facts, other_facts, mine, theirs, term) or are_swapped_numbers(facts, mine, term):
        return EXCHANGED
    if is_reference:
        return NO_FAULT
    if tier == SIMILAR and facts[term, FLAGS] & fact.IS_UNKNOWN:
        is_plain = not other_facts[other, FLAGS] & (fact.IS_NAME | fact.IS_UNKNOWN)
        return MISSPELT if is_plain else NO_FAULT
    is_inflected = tier == VARIANT and facts[term, KIND] in (CONTENT, FUNCTION)
    return (
        WRONG_FORM
        if is_inflected and len(mine) > 2 and _is_framed(mine, theirs, term, other)
        else NO_FAULT
    )


@leaf_kernel
def _is_framed(mine: IntMatrix, theirs: IntMatrix, term: int, other: int) -> bool:
    """Whether the terms on both sides of two places match each other literally."""
    for step in (-1, 1):
        if not 0 <= term + step < len(mine):
            if 0 <= other + step < len(theirs):
                return False
        elif mine[term + step, TIER] != LITERAL or mine[term + step, OTHER_START] != other + step:
            return False
    return True


@leaf_kernel
def _is_exchanged(mine: IntMatrix, theirs: IntMatrix, term: int) -> bool:
    """Whether a term has changed places with another, while the words around both stayed.

    Two words that are next to each other, or nearly so, are left to `is_pivot`.
    """
    other = mine[term, OTHER_START]
    place = mine[term - 1, matches.OTHER_END] if term else 0
    if abs(place - other) <= 2 or place >= len(theirs) or not is_match(theirs[place, TIER]):
        return False
    return _is_framed(mine, theirs, term, place) and _is_framed(
        mine, theirs, theirs[place, OTHER_START], other
    )


@leaf_kernel
def _fault_of_function_word(
    facts: IntMatrix, other_facts: IntMatrix, mine: IntMatrix, theirs: IntMatrix, term: int
) -> int:
    if not facts[term, FLAGS] & fact.IS_PRONOUN:
        return NO_FAULT
    rival = find_rival(other_facts, mine, theirs, term, FUNCTION, fact.IS_PRONOUN)
    is_changed = rival != NOWHERE and other_facts[rival, fact.STEM] != facts[term, fact.STEM]
    return CHANGED_PRONOUN if is_changed else NO_FAULT


@leaf_kernel
def _fault_of_detail(
    facts: IntMatrix, other_facts: IntMatrix, mine: IntMatrix, theirs: IntMatrix, term: int
) -> int:
    kind = facts[term, KIND]
    if kind == fact.NEGATION:
        return NO_FAULT if facts[term, FLAGS] & fact.HAS_NEGATIVE_AFFIX else STRAY_NEGATION
    is_of_other_number = (
        kind == fact.MEASURE
        and term > 0
        and facts[term - 1, KIND] == fact.NUMBER
        and not is_match(mine[term - 1, TIER])
    )
    if not is_of_other_number and find_rival(other_facts, mine, theirs, term, kind, 0) != NOWHERE:
        return CHANGED_NUMBER
    is_slight = kind == fact.MEASURE or facts[term, RARITY] == SMALL_NUMBER_RARITY
    return NO_FAULT if is_slight else STRAY_NUMBER


@leaf_kernel
def _fault_of_word(
    facts: IntMatrix,
    other_facts: IntMatrix,
    other_stems: Chains,
    sides: tuple[IntMatrix, IntMatrix],
    term: int,
    is_reference: bool,
) -> int:
    """Only the reference's capitals mark names, since a hypothesis could simply drop its own."""
    flags = facts[term, FLAGS]
    is_said = first_place(other_stems.keys, other_stems.heads, facts[term, fact.STEM]) != NOWHERE
    if is_said:
        return NO_FAULT if is_reference else REPEATED
    if flags & (fact.IS_NAME if is_reference else fact.IS_PROPER):
        has_rival = find_rival(other_facts, sides[0], sides[1], term, CONTENT, 0) != NOWHERE
        return CHANGED_NAME if has_rival else STRAY_NAME
    is_strange = flags & fact.IS_UNKNOWN or facts[term, RARITY] > fact.RARE
    return UNKNOWN if is_strange and not is_reference else NO_FAULT
