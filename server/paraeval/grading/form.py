"""Case and punctuation, counted so that a hypothesis cannot gain by changing them blindly.

A mark is missing only where both texts have the same two words around it. A mark is junk only if
the hypothesis has more of its class than the reference has and its own wording explains. And errors
of case never cost more than writing everything in lower case would.
"""

from paraeval.alignment.aligner import Text
from paraeval.alignment.matches import (
    LITERAL,
    OTHER_END,
    OTHER_START,
    SIMILAR,
    TIER,
    UNMATCHED,
    VARIANT,
)
from paraeval.arrays import IntMatrix, Ints
from paraeval.grading.columns import JUNK_MARKS, MISSING_MARK, PLAIN_QUOTE, WRONG_CASE, Observations
from paraeval.grading.context import follows
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms import facts as fact
from paraeval.terms.characters import ENCLOSER, JOINER, NEWLINE, PAUSE, STOP, STRAY
from paraeval.terms.facts import BEGINS_SENTENCE, CASE, FLAGS, IS_CAPITALISED, IS_LOWER_CASE

_CLAUSE_MARKS = 1 << STOP | 1 << PAUSE
_SHORTEST_TITLE = 3
_USUAL_INTRUSIONS = 2
"""Between the same two words, a text may have this many more wrong clause marks than right ones."""


@leaf_kernel
def observe_case(
    facts: IntMatrix, reference: IntMatrix, mine: IntMatrix, seen: Observations
) -> None:
    errors = capitals = sentences = 0
    for term in range(len(reference)):
        sentences += reference[term, FLAGS] & BEGINS_SENTENCE != 0
    for term in range(len(mine)):
        case, wanted = facts[term, FLAGS] & CASE, _wanted_case(reference, mine, term)
        if not (case and wanted):
            continue
        capitals += wanted != IS_LOWER_CASE
        if wanted == IS_LOWER_CASE and case == IS_CAPITALISED and sentences:
            sentences -= 1  # It may begin a sentence, as often as the reference begins one.
        elif case != wanted:
            seen[term, WRONG_CASE], errors = 1, errors + 1
    if _is_mechanical(facts, errors) and not _is_mechanical(reference, 1):
        seen[0, WRONG_CASE] += max(0, capitals - errors)
    for term in range(len(mine) - 1, -1, -1):
        if errors > capitals and seen[term, WRONG_CASE]:
            seen[term, WRONG_CASE], errors = 0, errors - 1


@leaf_kernel
def _wanted_case(reference: IntMatrix, mine: IntMatrix, term: int) -> int:
    """The case that the reference calls for, or 0 if it leaves that open."""
    is_same_word = mine[term, TIER] in (LITERAL, VARIANT, SIMILAR)
    flags = reference[mine[term, OTHER_START], FLAGS] if is_same_word else 0
    if flags & fact.HAS_INNER_CAPITAL:
        return int(flags & CASE)
    if term == 0 and len(reference) and reference[0, FLAGS] & IS_CAPITALISED:
        return IS_CAPITALISED
    return 0 if flags & BEGINS_SENTENCE else int(flags & CASE)


@leaf_kernel
def _is_mechanical(facts: IntMatrix, errors: int) -> bool:
    """Whether all the words after the first have capitals, or none has although some need them."""
    found = 0
    for term in range(1, len(facts)):
        found |= facts[term, FLAGS]
    if found & IS_CAPITALISED:
        return len(facts) > _SHORTEST_TITLE and not found & IS_LOWER_CASE
    return errors > 0


@leaf_kernel
def observe_marks(
    left: Text, right: Text, mine: IntMatrix, theirs: IntMatrix, seen: Observations
) -> None:
    """What belongs to no one place is put on the last term."""
    facts, reference, marks = left.facts, right.facts, (left.marks, right.marks)
    rewordings = line_breaks = missing = intrusions = 0
    for term in range(len(mine)):
        has, other = facts[term, FLAGS], mine[term, OTHER_END] - 1
        line_breaks += has & 1 << NEWLINE != 0 and not has & 1 << STOP
        if follows(mine, theirs, term + 1) and mine[term, TIER] == LITERAL:
            seen[term, MISSING_MARK] = _lacks_mark(has, reference, other)
            missing += seen[term, MISSING_MARK] > 0
            if has & _CLAUSE_MARKS:
                intrusions += -1 if reference[other, FLAGS] & fact.MARKS else 1
        else:
            rewordings += 1
    if len(mine):
        _observe_quotes(facts, reference, mine, theirs, seen)
        bare = _unpunctuated(*marks) * min(1.0, len(mine) / max(len(theirs), 1))
        seen[len(seen) - 1, MISSING_MARK] += max(0.0, bare - missing)
        junk = _junk(*marks, len(mine), rewordings, line_breaks)
        seen[len(seen) - 1, JUNK_MARKS] = max(junk, (intrusions - _USUAL_INTRUSIONS) / 2)


@leaf_kernel
def _unpunctuated(marks: Ints, wanted: Ints) -> int:
    """The reference's stops and commas, if the hypothesis has none at all."""
    has_any = marks[STOP] or marks[PAUSE]
    return 0 if has_any else int(wanted[STOP] + wanted[PAUSE])


@leaf_kernel
def _observe_quotes(
    facts: IntMatrix, reference: IntMatrix, mine: IntMatrix, theirs: IntMatrix, seen: Observations
) -> None:
    """Where the reference has its language's own quotation marks, any others or none are wrong."""
    for other in range(len(theirs)):
        wanted, term = reference[other, FLAGS] & fact.QUOTES, -1
        for near in range(other, min(other + 2, len(theirs)) if wanted else other):
            if theirs[near, TIER] != UNMATCHED:
                term = theirs[near, OTHER_END if near == other else OTHER_START] - 1
                wanted &= ~facts[term, FLAGS] if term >= 0 else 0
        if wanted and term >= 0:
            seen[term, PLAIN_QUOTE] = 1


@leaf_kernel
def _lacks_mark(has: int, reference: IntMatrix, other: int) -> bool:
    """A comma may stand for a stop, but a question must stay one. `Mr.` needs no stop."""
    wanted = reference[other, FLAGS]
    is_final = other + 1 == len(reference) or reference[other + 1, FLAGS] & BEGINS_SENTENCE != 0
    ends_sentence = is_final and wanted & 1 << STOP != 0
    if ends_sentence and (wanted ^ has) & fact.ENDS_QUESTION:
        return True
    if ends_sentence or wanted & 1 << PAUSE:
        return not has & (_CLAUSE_MARKS | 1 << ENCLOSER)
    return wanted & 1 << ENCLOSER != 0 and not has & (fact.MARKS ^ 1 << NEWLINE)


@leaf_kernel
def _junk(marks: Ints, wanted: Ints, terms: int, rewordings: int, line_breaks: int) -> float:
    """Each place where the wording differs may bring a mark, up to what prose of its length has."""
    junk = max(0.0, marks[STRAY] - wanted[STRAY] - min(rewordings, 1 + terms / 20))
    junk += max(0.0, marks[STOP] - wanted[STOP] - min(rewordings, 0.5 + terms / 10))
    junk += max(0.0, marks[PAUSE] - wanted[PAUSE] - min(rewordings, 2 + terms / 8))
    junk += max(0.0, marks[ENCLOSER] - wanted[ENCLOSER] - min(2 * rewordings, 4 + terms / 8))
    junk += max(0.0, marks[JOINER] - wanted[JOINER] - (2 + terms / 6 + min(rewordings, 1)))
    return junk + max(0.0, line_breaks - wanted[NEWLINE] - (1 + terms / 6))
