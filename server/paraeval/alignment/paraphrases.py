"""Paraphrases, related words and antonyms, from a table."""

import numpy as np

from paraeval.alignment.candidates import WIDTH, is_open, propose
from paraeval.alignment.chains import chain, pair_places
from paraeval.alignment.knowledge import LIKELY_OPPOSITE, OPPOSITE, WEAKEST_MATCH
from paraeval.alignment.links import LEFT, RIGHT, STRENGTH, Phrases, find_links
from paraeval.alignment.matches import (
    ANTONYM,
    OTHER_END,
    OTHER_START,
    PARAPHRASE,
    RELATED,
    SURE,
    TIER,
    UNMATCHED,
    Spans,
    context_of,
    is_match,
    support,
)
from paraeval.alignment.negations import CLOSE
from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import inner_kernel, leaf_kernel
from paraeval.tables.index import Occurrences, PhraseIndex
from paraeval.terms.facts import FLAGS, FUNCTION, HAS_OPPOSITE, IS_UNSPACED, KIND, MEASURE, RARITY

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
    other_facts: IntMatrix,
    mine: IntMatrix,
    theirs: IntMatrix,
) -> IntMatrix:
    links = find_links(index, left.chains, right.chains)
    places = pair_places(left.chains, right.chains, links)
    candidates, count = np.empty((len(places), WIDTH), np.int64), 0
    (_, starts, lengths), (_, other_starts, other_lengths) = left, right
    for row in range(len(places)):
        one, other = places[row, LEFT], places[row, RIGHT]
        strength = links[places[row, 2], STRENGTH]
        start, other_start = starts[one], other_starts[other]
        spans = start, start + lengths[one], other_start, other_start + other_lengths[other]
        propose(candidates, count, spans, UNMATCHED, strength)
        if not is_open(candidates, count, mine, theirs):  # This is the quicker test.
            continue
        if strength >= LIKELY_OPPOSITE:
            is_judged = strength == OPPOSITE or _fills_the_gap(mine, theirs, spans)
            strength = _opposition(facts, other_facts, mine, theirs, spans) * is_judged
            tier = ANTONYM if strength else UNMATCHED
        else:
            tier = _tier(facts, other_facts, mine, theirs, spans, strength)
        propose(candidates, count, spans, tier, strength)
        count += tier != UNMATCHED
    return candidates[:count]


@leaf_kernel
def _tier(
    facts: IntMatrix,
    other_facts: IntMatrix,
    mine: IntMatrix,
    theirs: IntMatrix,
    spans: Spans,
    strength: int,
) -> int:
    """A word has many senses, so the looser a pair is, the more its context must agree."""
    if facts[spans[1] - 1, KIND] == other_facts[spans[3] - 1, KIND] == MEASURE:
        return UNMATCHED  # Days are not weeks.
    context = context_of(facts, mine, theirs, spans)
    is_phrase = min(spans[1] - spans[0], spans[3] - spans[2]) > 1
    if facts[spans[0], FLAGS] & IS_UNSPACED:
        context -= not is_phrase and 0 < context < 4  # A lone character has many senses.
    elif context and is_phrase:  # A phrase has fewer senses.
        context = min(context + 1, 4)
    elif context in (2, 3) and facts[spans[0], RARITY] < _MANY_SENSES:
        context -= 1
    if strength >= _NEEDED_STRENGTH[context] or (
        strength >= WEAKEST_MATCH and context == 4 and _fills_the_gap(mine, theirs, spans)
    ):
        return PARAPHRASE
    return RELATED if context or strength >= _FAIR else UNMATCHED


@leaf_kernel
def _fills_the_gap(mine: IntMatrix, theirs: IntMatrix, spans: Spans) -> bool:
    """Whether two spans stand between the same neighbours, which leaves them few senses."""
    start, end, other_start, other_end = spans
    before = mine[start - 1, OTHER_END] if start else 0
    after = mine[end, OTHER_START] if end < len(mine) else len(theirs)
    is_framed = (start == 0 or is_match(mine[start - 1, TIER])) and (
        end == len(mine) or is_match(mine[end, TIER])
    )
    return bool(is_framed and (before, after) == (other_start, other_end))


@leaf_kernel
def _opposition(
    facts: IntMatrix, other_facts: IntMatrix, mine: IntMatrix, theirs: IntMatrix, spans: Spans
) -> int:
    """How surely two antonyms speak of one thing. A language's listed ones need less context."""
    term, _, other, _ = spans
    context, is_light = context_of(facts, mine, theirs, spans), facts[term, KIND] == FUNCTION
    if context >= 3 + is_light and support(mine, theirs, *spans) >= 2:
        return SURE
    is_in_place = term > 0 and is_match(mine[term - 1, TIER]) and mine[term - 1, OTHER_END] == other
    is_in_place = is_in_place and facts[term - 1, KIND] != FUNCTION
    is_listed = facts[term, FLAGS] & other_facts[other, FLAGS] & HAS_OPPOSITE
    return CLOSE if is_listed and (is_in_place or (context >= 2 and not is_light)) else 0
