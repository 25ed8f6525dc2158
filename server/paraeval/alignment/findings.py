"""The one judge of what changed between two aligned texts, and how surely.

It fills in each term's `FINDING`, `CONFIDENCE` and `RIVAL`. A changed thing has a rival in its
place on the other side, and a stray one has not. `negations` has found the contradictions already.
"""

from paraeval.alignment import matches
from paraeval.alignment.chains import NOWHERE, Chains, first_place
from paraeval.alignment.exchanges import are_swapped_numbers, is_exchanged, is_pivot
from paraeval.alignment.matches import FINDING, SURE, TIER, find_rival, is_match, note
from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms import facts as fact
from paraeval.terms.facts import CONTENT, FLAGS, FUNCTION, KIND, MEASURE, NUMBER, RARITY, STEM
from paraeval.terms.numbers import SMALL_NUMBER_RARITY

LIKELY = 950
"""The most confidence in a name that only a capital marks, and in a number that both texts have."""
_COMMON, _LEAST_NAME = 500, 300
"""A capitalised word is a name more surely as its rarity rises from `_COMMON` to `RARE`."""


@leaf_kernel
def find_changes(
    facts: IntMatrix, others: IntMatrix, other_stems: Chains, mine: IntMatrix, theirs: IntMatrix
) -> None:
    for term in range(len(mine)):
        kind, tier = facts[term, KIND], mine[term, TIER]
        is_light = kind == FUNCTION and not facts[term, FLAGS] & (fact.IS_PRONOUN | fact.ORIENTS)
        if mine[term, FINDING] or (is_light and tier == matches.LITERAL):
            continue
        if is_match(tier):
            _judge_match(facts, others, mine, theirs, term)
        elif kind == FUNCTION:
            _judge_pronoun(facts, others, mine, theirs, term)
        elif tier != matches.RELATED and (kind != CONTENT or facts[term, FLAGS] & fact.IS_NAME):
            is_said = first_place(other_stems.keys, other_stems.heads, facts[term, STEM]) != NOWHERE
            if kind != CONTENT:
                _judge_detail(facts, others, mine, theirs, term, is_said)
            elif not is_said:
                _judge_name(facts, others, mine, theirs, term)


@leaf_kernel
def _judge_match(
    facts: IntMatrix, others: IntMatrix, mine: IntMatrix, theirs: IntMatrix, term: int
) -> None:
    is_role = facts[term, KIND] != FUNCTION or facts[term, FLAGS] & fact.IS_PRONOUN
    if is_pivot(facts, others, mine, theirs, term) or are_swapped_numbers(facts, mine, term):
        note(mine, term, matches.SWAPPED, SURE, NOWHERE)
    elif is_role and is_exchanged(mine, theirs, term):  # The members of a list may do so freely.
        note(mine, term, matches.SWAPPED, LIKELY, NOWHERE)


@leaf_kernel
def _judge_pronoun(
    facts: IntMatrix, others: IntMatrix, mine: IntMatrix, theirs: IntMatrix, term: int
) -> None:
    if facts[term, FLAGS] & fact.IS_PRONOUN:
        rival = find_rival(others, mine, theirs, term, FUNCTION, fact.IS_PRONOUN)
        if rival != NOWHERE and others[rival, STEM] != facts[term, STEM]:
            note(mine, term, matches.CHANGED_PRONOUN, SURE, rival)


@leaf_kernel
def _judge_detail(
    facts: IntMatrix,
    others: IntMatrix,
    mine: IntMatrix,
    theirs: IntMatrix,
    term: int,
    is_said: bool,
) -> None:
    kind, confidence = facts[term, KIND], LIKELY if is_said else SURE
    if kind == fact.NEGATION:
        if not facts[term, FLAGS] & fact.HAS_NEGATIVE_AFFIX:
            note(mine, term, matches.STRAY_NEGATION, SURE, NOWHERE)
        return
    rival = find_rival(others, mine, theirs, term, kind, 0)
    follows_other_number = (
        term > 0 and facts[term - 1, KIND] == NUMBER and not is_match(mine[term - 1, TIER])
    )
    if kind == fact.MARKUP:
        note(mine, term, matches.BROKEN_MARKUP, SURE, rival)
    elif rival != NOWHERE and not (kind == MEASURE and follows_other_number):
        note(mine, term, matches.CHANGED_NUMBER, confidence, rival)
    elif kind == NUMBER and facts[term, RARITY] != SMALL_NUMBER_RARITY:
        note(mine, term, matches.STRAY_NUMBER, confidence, NOWHERE)


@leaf_kernel
def _judge_name(
    facts: IntMatrix, others: IntMatrix, mine: IntMatrix, theirs: IntMatrix, term: int
) -> None:
    confidence = SURE * (facts[term, RARITY] - _COMMON) // (fact.RARE - _COMMON)
    is_proper = facts[term, FLAGS] & fact.IS_PROPER
    confidence = SURE if is_proper else min(LIKELY, max(_LEAST_NAME, confidence))
    rival = find_rival(others, mine, theirs, term, CONTENT, 0)
    finding = matches.STRAY_NAME if rival == NOWHERE else matches.CHANGED_NAME
    note(mine, term, finding, confidence, rival)
