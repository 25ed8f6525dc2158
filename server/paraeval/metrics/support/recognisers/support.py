"""What a text has to say about each term of a hypothesis, read off the graded alignment."""

from typing import NamedTuple

import numpy as np

from paraeval.alignment import matches
from paraeval.alignment.aligner import Prepared, align
from paraeval.alignment.chains import NOWHERE, Chains, first_place
from paraeval.alignment.matches import (
    ANTONYM,
    COLUMNS,
    CONFIDENCE,
    FINDING,
    LITERAL,
    OTHER_END,
    OTHER_START,
    PARAPHRASE,
    RELATED,
    RIVAL,
    SIMILAR,
    STRENGTH,
    SURE,
    TIER,
    UNMATCHED,
    VARIANT,
    put,
)
from paraeval.arrays import Bools, Floats, IntMatrix, Ints
from paraeval.metrics.support.recognisers.recogniser import Pairs, sizes
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.tables.index import FULL_STRENGTH, PhraseIndex
from paraeval.terms.facts import (
    CONTENT,
    FUNCTION,
    KIND,
    MARKUP,
    NEGATION,
    RAREST,
    RARITY,
    STEM,
)
from paraeval.text.batch import spanned

# A verdict is a tier of the alignment, or one of these conflicts.
NEGATED, OTHER_NUMBER, SWAPPED = -1, -2, -3
CONFLICTS = ANTONYM, NEGATED, OTHER_NUMBER, SWAPPED
VERDICTS = {
    UNMATCHED: "missing",
    LITERAL: "literal",
    VARIANT: "variant",
    PARAPHRASE: "paraphrase",
    SIMILAR: "similar",
    RELATED: "related",
    ANTONYM: "antonym",
    NEGATED: "negated",
    OTHER_NUMBER: "other_number",
    SWAPPED: "swapped",
}


class Support(NamedTuple):
    """An entry for each term of each pair's hypothesis, in order."""

    pairs: int
    owners: Ints
    """The entry's pair."""
    terms: Ints
    """Its place in the hypotheses' facts."""
    verdicts: Ints
    strengths: Floats
    starts: Ints
    """Its partner's span, in terms from the beginning of the pair's text."""
    ends: Ints

    @property
    def supported(self) -> Bools:
        return np.isin(self.verdicts, (LITERAL, VARIANT, PARAPHRASE, SIMILAR, RELATED))

    @property
    def conflicting(self) -> Bools:
        return np.isin(self.verdicts, CONFLICTS)

    def total(self, values: Floats | Ints | Bools) -> Floats:
        """Add up each pair's entries."""
        return np.bincount(self.owners, values, self.pairs).astype(float)


def find_support(
    index: PhraseIndex, texts: Prepared, hypotheses: Prepared, pairs: Pairs
) -> Support:
    offsets = hypotheses.terms.offsets
    terms, count = spanned(offsets, pairs.hypotheses), len(pairs.hypotheses)
    owners = np.arange(count).repeat(sizes(offsets, pairs.hypotheses))
    found = np.empty((len(terms), COLUMNS), np.int64)
    _judge_pairs(index, texts, hypotheses, *pairs, found)
    verdicts, strengths, starts, ends = found.T[[TIER, STRENGTH, OTHER_START, OTHER_END]]
    return Support(count, owners, terms, verdicts, strengths / FULL_STRENGTH, starts, ends)


def information(facts: Ints) -> Floats:
    """Each term's weight: its rarity, or 0 for a function word and for markup."""
    weights: Floats = ~np.isin(facts[:, KIND], (FUNCTION, MARKUP)) * facts[:, RARITY] / RAREST
    return weights


@kernel
def _judge_pairs(
    index: PhraseIndex,
    texts: Prepared,
    hypotheses: Prepared,
    right: Ints,
    left: Ints,
    found: IntMatrix,
) -> None:
    entry = 0
    for pair in range(len(left)):
        hypothesis, text, mine, _ = align(index, hypotheses, left[pair], texts, right[pair])
        judged = found[entry : entry + len(mine)]
        _read_findings(hypothesis.facts, text.facts, text.stems, mine, judged)
        entry += len(mine)


@leaf_kernel
def _read_findings(
    left: IntMatrix, right: IntMatrix, stems: Chains, mine: IntMatrix, judged: IntMatrix
) -> None:
    for term in range(len(mine)):
        kind, finding, other = left[term, KIND], mine[term, FINDING], mine[term, OTHER_START]
        put(judged, term, mine[term, TIER], mine[term, STRENGTH], other, mine[term, OTHER_END])
        is_sure = mine[term, CONFIDENCE] == SURE
        if finding == matches.NEGATED:
            judged[term, TIER] = NEGATED
        elif kind in (FUNCTION, NEGATION):
            continue
        elif finding == matches.SWAPPED and is_sure:
            judged[term, TIER] = SWAPPED
        elif finding == matches.CHANGED_NUMBER and is_sure:
            put(judged, term, OTHER_NUMBER, SURE, mine[term, RIVAL], mine[term, RIVAL] + 1)
        elif mine[term, TIER] == RELATED and left[term, STEM] == right[other, STEM]:
            # A text supports another form of its word anywhere. "Third" is no form of "three".
            judged[term, TIER] = VARIANT if kind == CONTENT else RELATED
        elif mine[term, TIER] == UNMATCHED:
            # The alignment spends a word once, but a text that says it once supports it twice.
            other = first_place(stems.keys, stems.heads, left[term, STEM])
            if other != NOWHERE:
                put(judged, term, VARIANT, FULL_STRENGTH, other, other + 1)
