"""Paraphrases, related words and antonyms, from a table."""

import numpy as np

from paraeval.alignment.candidates import WIDTH, is_open, propose
from paraeval.alignment.chains import chain, pair_places
from paraeval.alignment.knowledge import OPPOSITE
from paraeval.alignment.links import LEFT, RIGHT, STRENGTH, Phrases, find_links
from paraeval.alignment.matches import (
    ANTONYM,
    PARAPHRASE,
    RELATED,
    TIER,
    UNMATCHED,
    context_of,
    support,
)
from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import inner_kernel, leaf_kernel
from paraeval.tables.index import Occurrences, PhraseIndex
from paraeval.terms.facts import FUNCTION, KIND, MEASURE, RARITY

_ANTONYM_STRENGTH = 900
"""Above most paraphrases, so that two opposites are not spent on looser matches."""
_FAIR = 350
_NEEDED_STRENGTH = (1001, 1001, 700, 500, _FAIR)
"""By how well the context agrees. No pair is strong enough to do without it."""
_MANY_SENSES = 440
"""The rarity of words such as "over" and "take"."""


@inner_kernel
def open_phrases(found: Occurrences, text: int, side: IntMatrix) -> Phrases:
    """The phrases of a text that still have a free term. No other can be matched."""
    first, end = found.offsets[text], found.offsets[text + 1]
    kept, count = np.empty((3, end - first), np.int64), 0
    phrases, starts, lengths, _ = found
    for at in range(first, end):
        free = 0
        for term in range(starts[at], starts[at] + lengths[at]):
            free += side[term, TIER] == UNMATCHED
        kept[0, count], kept[1, count], kept[2, count] = phrases[at], starts[at], lengths[at]
        count += free > 0
    return Phrases(chain(kept[0][:count]), kept[1][:count], kept[2][:count])


@inner_kernel
def propose_paraphrases(
    index: PhraseIndex,
    left: Phrases,
    right: Phrases,
    facts: IntMatrix,
    mine: IntMatrix,
    theirs: IntMatrix,
) -> IntMatrix:
    links = find_links(index, left.chains, right.chains)
    places = pair_places(left.chains, right.chains, links)
    candidates, count = np.empty((len(places), WIDTH), np.int64), 0
    (_, starts, lengths), (_, other_starts, other_lengths) = left, right
    for row in range(len(places)):
        one, other, strength = (
            places[row, LEFT],
            places[row, RIGHT],
            links[places[row, 2], STRENGTH],
        )
        start, other_start = starts[one], other_starts[other]
        spans = start, start + lengths[one], other_start, other_start + other_lengths[other]
        propose(candidates, count, *spans, UNMATCHED, strength)
        if not is_open(candidates, count, mine, theirs):  # This is the quicker test.
            continue
        tier = _tier(facts, mine, theirs, spans, strength)
        strength = _ANTONYM_STRENGTH if tier == ANTONYM else strength
        propose(candidates, count, *spans, tier, strength)
        count += tier != UNMATCHED
    return candidates[:count]


@leaf_kernel
def _tier(
    facts: IntMatrix,
    mine: IntMatrix,
    theirs: IntMatrix,
    spans: tuple[int, int, int, int],
    strength: int,
) -> int:
    """A word has many senses, so the looser a pair is, the more its context must agree."""
    if facts[spans[0], KIND] == MEASURE and strength != OPPOSITE:  # Days are not weeks.
        return UNMATCHED
    context = context_of(facts, mine, theirs, spans)
    if strength == OPPOSITE:
        neighbours = support(mine, theirs, *spans)
        return (
            ANTONYM
            if neighbours >= 2 and context >= 3 + (facts[spans[0], KIND] == FUNCTION)
            else UNMATCHED
        )
    if context and min(spans[1] - spans[0], spans[3] - spans[2]) > 1:  # A phrase has fewer senses.
        context = min(context + 1, 4)
    elif context in (2, 3) and facts[spans[0], RARITY] < _MANY_SENSES:
        context -= 1
    if strength >= _NEEDED_STRENGTH[context]:
        return PARAPHRASE
    return RELATED if context or strength >= _FAIR else UNMATCHED
