"""Which phrases of one text are paraphrases of which phrases of another."""

from typing import NamedTuple

import numpy as np

from paraeval.alignment.chains import NOWHERE, Chains, chain, first_place
from paraeval.arrays import IntMatrix, Ints
from paraeval.runtime.kernels import inner_kernel, prefetch
from paraeval.tables.index import Occurrences, PhraseIndex

# Columns of a link: the first occurrence of its phrase on each side, and the pair's strength.
LEFT, RIGHT, STRENGTH = range(3)
_FILTER = 1024


class Phrases(NamedTuple):
    """The table's phrases in one text, an entry per occurrence."""

    chains: Chains
    starts: Ints
    lengths: Ints


@inner_kernel
def phrases_of(occurrences: Occurrences, text: int) -> Phrases:
    own = slice(occurrences.offsets[text], occurrences.offsets[text + 1])
    chains = chain(occurrences.phrases[own])
    return Phrases(chains, occurrences.starts[own], occurrences.lengths[own])


@inner_kernel
def find_links(index: PhraseIndex, left: Chains, right: Chains) -> IntMatrix:
    """Return [links, 3], a row per pair of distinct phrases however often they occur."""
    _, offsets, paraphrases, strengths = index
    (mine, my_keys, my_heads, following, _), (theirs, their_keys, their_heads, _, _) = left, right
    capacity = 0
    for place, phrase in enumerate(mine):
        prefetch(paraphrases, offsets[phrase])
        is_last = following[place] == NOWHERE
        capacity += is_last * min(offsets[phrase + 1] - offsets[phrase], len(theirs))
    # Nearly all paraphrases are absent, which this says more cheaply than a look-up.
    may_have = np.zeros(_FILTER, np.bool_)
    for phrase in theirs:
        may_have[phrase & (_FILTER - 1)] = True
    links, count = np.empty((capacity, 3), np.int64), 0
    for place, phrase in enumerate(mine):
        if first_place(my_keys, my_heads, phrase) != place:
            continue
        for entry in range(offsets[phrase], offsets[phrase + 1]):
            if not may_have[paraphrases[entry] & (_FILTER - 1)]:
                continue
            other = first_place(their_keys, their_heads, paraphrases[entry])
            if other != NOWHERE:
                links[count, LEFT], links[count, RIGHT] = place, other
                links[count, STRENGTH] = strengths[entry]
                count += 1
    return links[:count]
