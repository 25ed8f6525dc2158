"""The alignment's findings and errors of language, as faults. A term has at most one."""

import numpy as np

from paraeval.alignment import matches
from paraeval.alignment.aligner import Text
from paraeval.alignment.chains import NOWHERE, first_place
from paraeval.alignment.exchanges import is_framed
from paraeval.alignment.matches import CONFIDENCE, FINDING, OTHER_START, SURE, TIER, is_match
from paraeval.arrays import IntMatrix
from paraeval.grading.columns import FAULT, FAULT_SIZE, OMITTED, SHARED_LETTERS, Observations
from paraeval.grading.parameters import Parameters
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms import facts as fact
from paraeval.terms.facts import CONTENT, FLAGS, FUNCTION, KIND, RARITY

# A fault is known by the place of its cost among the parameters.
_place = Parameters._fields.index
NO_FAULT = 0
CONTRADICTION, CHANGED_NUMBER = _place("contradiction"), _place("changed_number")
CHANGED_PRONOUN, WRONG_FORM = _place("changed_pronoun"), _place("wrong_form")
MISSPELT, UNKNOWN, REPEATED = _place("misspelt"), _place("unknown"), _place("repeated")
_COSTS = {
    matches.NEGATED: "contradiction",
    matches.OPPOSED: "contradiction",
    matches.STRAY_NEGATION: "stray_negation",
    matches.CHANGED_NUMBER: "changed_number",
    matches.STRAY_NUMBER: "stray_number",
    matches.BROKEN_MARKUP: "changed_number",
    matches.CHANGED_NAME: "changed_name",
    matches.STRAY_NAME: "stray_name",
    matches.CHANGED_PRONOUN: "changed_pronoun",
    matches.SWAPPED: "exchanged",
}
_FAULT_OF_FINDING = np.array([NO_FAULT, *(_place(_COSTS[kind]) for kind in sorted(_COSTS))])

_USUAL_LETTERS = 7
_RAREST_KNOWN = 0.3
"""How far the rarest of known words counts as an unknown one."""


@leaf_kernel
def observe_faults(
    facts: IntMatrix, other: Text, sides: matches.Sides, seen: Observations, is_reference: bool
) -> None:
    mine, theirs = sides
    for term in range(len(mine)):
        finding, fault, size = mine[term, FINDING], NO_FAULT, 1.0
        is_name = finding in (matches.CHANGED_NAME, matches.STRAY_NAME)
        # Only the reference's capitals mark names, since a hypothesis could simply drop its own.
        must_be_sure = finding == matches.OPPOSED or (is_name and not is_reference)
        if finding and (mine[term, CONFIDENCE] == SURE or not must_be_sure):
            fault, size = _FAULT_OF_FINDING[finding], mine[term, CONFIDENCE] / SURE
            size *= 1 - is_name * seen[term, SHARED_LETTERS]
        elif is_reference or mine[term, TIER] in (matches.LITERAL, matches.RELATED):
            continue
        elif is_match(mine[term, TIER]):
            fault = _fault_of_match(facts, other.facts, mine, theirs, term)
        elif facts[term, KIND] == CONTENT:
            stem = facts[term, fact.STEM]
            if first_place(other.stems.keys, other.stems.heads, stem) != NOWHERE:
                fault = REPEATED
            elif facts[term, FLAGS] & fact.IS_UNKNOWN or facts[term, RARITY] > fact.RARE:
                fault, size = UNKNOWN, _strangeness(facts, seen, term)
        if fault != NO_FAULT:
            seen[term, FAULT], seen[term, FAULT_SIZE] = fault, size


@leaf_kernel
def observe_omissions(
    facts: IntMatrix, reference: IntMatrix, mine: IntMatrix, theirs: IntMatrix, seen: Observations
) -> None:
    """The reference's unmatched terms are left out, as far as the hypothesis has too few of them.

    Otherwise it would pay to delete whatever the reference words differently.
    """
    offered, wanted = _unmatched_rarity(facts, mine), _unmatched_rarity(reference, theirs)
    for term in range(len(theirs) if offered < wanted else 0):
        if not is_match(theirs[term, TIER]):
            seen[term, OMITTED] = (1 - offered / wanted) * reference[term, RARITY] / fact.RAREST


@leaf_kernel
def _unmatched_rarity(facts: IntMatrix, side: IntMatrix) -> int:
    total = 0
    for term in range(len(side)):
        total += facts[term, RARITY] * (not is_match(side[term, TIER]))
    return total


@leaf_kernel
def _strangeness(facts: IntMatrix, seen: Observations, term: int) -> float:
    """By a word's length, or running words together would hide them, less the letters it shares."""
    size = 1.0 - seen[term, SHARED_LETTERS]
    size *= (facts[term, fact.LAST] - facts[term, fact.FIRST]) / _USUAL_LETTERS
    if not facts[term, FLAGS] & fact.IS_UNKNOWN:
        size *= _RAREST_KNOWN * (facts[term, RARITY] - fact.RARE) / (fact.RAREST - fact.RARE)
    return float(size)


@leaf_kernel
def _fault_of_match(
    facts: IntMatrix, other_facts: IntMatrix, mine: IntMatrix, theirs: IntMatrix, term: int
) -> int:
    other, tier = mine[term, OTHER_START], mine[term, TIER]
    if tier == matches.SIMILAR and facts[term, FLAGS] & fact.IS_UNKNOWN:
        is_plain = not other_facts[other, FLAGS] & (fact.IS_NAME | fact.IS_UNKNOWN)
        return MISSPELT if is_plain else NO_FAULT
    is_inflected = tier == matches.VARIANT and facts[term, KIND] in (CONTENT, FUNCTION)
    is_wrong = is_inflected and len(mine) > 2 and is_framed(mine, theirs, term, other)
    return WRONG_FORM if is_wrong else NO_FAULT
