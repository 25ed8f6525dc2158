"""Running the tiers over a batch, and counting the words that they match."""

from typing import NamedTuple

import numpy as np

from paraeval.alignment.chains import chain
from paraeval.alignment.links import LEFT, RIGHT, find_links, phrases_of
from paraeval.arrays import IntMatrix, Ints
from paraeval.metrics.contract import Pairing
from paraeval.metrics.published.packing import LEFT_END, LEFT_START
from paraeval.metrics.published.tiers import Pair, covered, match_literally, search, word_types
from paraeval.runtime.kernels import inner_kernel, kernel
from paraeval.tables.index import Occurrences, PhraseIndex

# Columns for a pair of texts.
HYPOTHESIS_MATCHED, HYPOTHESIS_WORDS, REFERENCE_MATCHED, REFERENCE_WORDS = range(4)
# Columns for a segment: hypothesis words matched in any reference, and 1 if tier 1 was cut short.
CLIPPED, INEXACT = range(2)


class Phrased(NamedTuple):
    """A batch's words, and the table's phrases among them."""

    ids: Ints
    offsets: Ints  # [texts + 1]
    occurrences: Occurrences


@kernel
def pair_up(
    index: PhraseIndex, hypotheses: Phrased, left: int, references: Phrased, right: int
) -> Pair:
    words = chain(hypotheses.ids[hypotheses.offsets[left] : hypotheses.offsets[left + 1]])
    others = references.ids[references.offsets[right] : references.offsets[right + 1]]
    mine = phrases_of(hypotheses.occurrences, left)
    theirs = phrases_of(references.occurrences, right)
    links = find_links(index, mine.chains, theirs.chains)
    return Pair(words, word_types(words, others), mine, theirs, links)


@kernel
def count_matches(
    index: PhraseIndex, hypotheses: Phrased, references: Phrased, pairing: Pairing
) -> tuple[IntMatrix, IntMatrix]:
    """Return counts for [pairs, 4] and for [segments, 2].

    As in BLEU, a word counts as often as any one reference supports it, here by itself and all its
    paraphrases together.
    """
    pairs = np.empty((len(pairing.references), 4), np.int64)
    segments = np.zeros((len(pairing.hypotheses), 2), np.int64)
    for segment, hypothesis in enumerate(pairing.hypotheses):
        words = hypotheses.offsets[hypothesis + 1] - hypotheses.offsets[hypothesis]
        most_matched, most_identical = np.zeros(words, np.int64), np.zeros(words, np.int64)
        first, end = pairing.offsets[segment], pairing.offsets[segment + 1]
        for at in range(first, end):
            pair = pair_up(index, hypotheses, hypothesis, references, pairing.references[at])
            for side in (LEFT, RIGHT):
                matches, exact = search(pair, side)
                pairs[at, 2 * side] = covered(matches, side)
                segments[segment, INEXACT] |= not exact
                if side == LEFT:
                    _raise_to(most_matched, pair.types, matches)
            pairs[at, HYPOTHESIS_WORDS], pairs[at, REFERENCE_WORDS] = words, len(pair.types) - words
            if end - first > 1:
                _raise_to(most_identical, pair.types, match_literally(pair))
        segments[segment, CLIPPED] = max(most_matched.sum(), most_identical.sum())
    return pairs, segments


@inner_kernel
def _raise_to(most: Ints, types: Ints, matches: IntMatrix) -> None:
    """Raise each distinct hypothesis word's count to the number of times that it is matched."""
    counts = np.zeros(len(most), np.int64)
    for row in range(len(matches)):
        for position in range(matches[row, LEFT_START], matches[row, LEFT_END]):
            word = types[position]
            counts[word] += 1
            most[word] = max(most[word], counts[word])
