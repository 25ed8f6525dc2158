"""What an alignment says about each term. No fitted parameter enters here."""

from typing import NamedTuple

import numpy as np

from paraeval.alignment import matches
from paraeval.alignment.aligner import Prepared, Text, align
from paraeval.alignment.chains import NOWHERE
from paraeval.alignment.matches import Sides
from paraeval.arrays import IntMatrix, Ints
from paraeval.grading import columns as column
from paraeval.grading.bigrams import Bigrams, observe_bigrams, prefetch_bigrams
from paraeval.grading.columns import Observations
from paraeval.grading.context import observe_context, observe_gaps
from paraeval.grading.faults import observe_faults, observe_omissions
from paraeval.grading.form import observe_case, observe_marks
from paraeval.grading.letters import observe_shared_letters
from paraeval.grading.listing import observe_listing
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.tables.index import FULL_STRENGTH, PhraseIndex
from paraeval.terms import facts as fact

_LONG_WORD, _USUAL_LENGTH = 12, 0.4


class ObservedText(NamedTuple):
    alignment: IntMatrix  # [terms, matches.COLUMNS]
    seen: Observations


@kernel
def observe(
    index: PhraseIndex,
    bigrams: Bigrams,
    hypotheses: Prepared,
    one: int,
    references: Prepared,
    other: int,
) -> tuple[ObservedText, ObservedText]:
    """Return the hypothesis and then the reference."""
    left, right, mine, theirs = align(index, hypotheses, one, references, other)
    prefetch_bigrams(bigrams.counts, left.facts, mine, theirs)
    both = np.zeros((len(mine) + len(theirs), column.COLUMNS), np.float32)
    seen, other_seen = both[: len(mine)], both[len(mine) :]
    observe_shared_letters(
        (left.facts, left.characters, mine, seen),
        (right.facts, right.characters, theirs, other_seen),
    )
    _observe_side(left, right, (mine, theirs), seen, False)
    _observe_side(right, left, (theirs, mine), other_seen, True)
    observe_omissions(left.facts, right.facts, mine, theirs, other_seen)
    observe_case(left.facts, right.facts, mine, seen)
    observe_marks(left, right, mine, theirs, seen)
    observe_listing(left.facts, right.facts, mine, theirs, seen)
    if bigrams.corpus:
        observe_bigrams(bigrams, left.facts, right.facts, mine, theirs, seen)
    return ObservedText(mine, seen), ObservedText(theirs, other_seen)


@leaf_kernel
def _observe_side(
    text: Text, other: Text, sides: Sides, seen: Observations, is_reference: bool
) -> None:
    facts, (mine, theirs) = text.facts, sides
    for term in range(len(mine)):
        seen[term, column.TIER] = mine[term, matches.TIER]
        seen[term, column.STRENGTH] = mine[term, matches.STRENGTH] / FULL_STRENGTH
        seen[term, column.RARITY] = facts[term, fact.RARITY] / fact.RAREST
        letters = facts[term, fact.LAST] - facts[term, fact.FIRST]
        is_function = facts[term, fact.KIND] == fact.FUNCTION
        is_word = is_function | (facts[term, fact.KIND] == fact.CONTENT)
        is_word &= not facts[term, fact.FLAGS] & fact.IS_REWRITTEN
        seen[term, column.LENGTH] = min(letters / _LONG_WORD, 1.5) if is_word else _USUAL_LENGTH
        seen[term, column.IS_FUNCTION] = is_function
    _observe_repeats(text.stems.following, text.stems.repeats, seen)
    observe_context(mine, theirs, seen)
    observe_gaps(facts, other.facts, mine, theirs, seen)
    observe_faults(facts, other, sides, seen, is_reference)


@leaf_kernel
def _observe_repeats(following: Ints, repeats: Ints, seen: Observations) -> None:
    for term in range(len(seen)):
        if following[term] != NOWHERE:
            if not seen[term, column.REPEATS]:
                seen[term, column.REPEATS] = 1 - 1 / repeats[term]
            seen[following[term], column.REPEATS] = seen[term, column.REPEATS]
