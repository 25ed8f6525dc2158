"""Hypotheses aligned with their references, as the detectors read them."""

from typing import NamedTuple

import numpy as np

from paraeval.alignment import matches
from paraeval.alignment.aligner import align_pairs
from paraeval.arrays import Bools, IntMatrix
from paraeval.studies.analyse.problems.texts import Texts

_MATCHING_TIERS = [matches.LITERAL, matches.VARIANT, matches.PARAPHRASE, matches.SIMILAR]
_IS_MATCH = np.isin(np.arange(matches.ANTONYM + 1), _MATCHING_TIERS)
_LONGEST_TRANSLATION = 4
"""In terms, relative to its source."""
_LONGEST_LABEL = 6
_CLAUSE, _LOOSE = 6, 0.4
"""How many terms on either side show whether two texts are close, and the share that may differ."""


class Side(NamedTuple):
    """One side's terms, and what the alignment says of each."""

    texts: Texts
    alignment: IntMatrix  # [terms, matches.COLUMNS]
    is_matched: Bools

    @classmethod
    def of(cls, texts: Texts, alignment: IntMatrix) -> "Side":
        return cls(texts, alignment, _IS_MATCH[alignment[:, matches.TIER]])

    @property
    def is_contradicted(self) -> Bools:
        is_sure: Bools = self.alignment[:, matches.CONFIDENCE] == matches.SURE
        return self.found(matches.NEGATED, matches.OPPOSED) & is_sure

    def found(self, *findings: int) -> Bools:
        """Return [terms]: whether the alignment has one of these findings about each."""
        return np.isin(self.alignment[:, matches.FINDING], findings)

    def rival(self, row: int, other: "Side") -> int:
        """The other text's row that a finding sets against this one."""
        return int(other.texts.offsets[self.texts.owners[row]] + self.alignment[row, matches.RIVAL])

    def partner(self, row: int, other: "Side") -> int | None:
        """The other text's row that this one is matched with, or the first of several."""
        first = other.texts.offsets[self.texts.owners[row]]
        return (
            int(first + self.alignment[row, matches.OTHER_START]) if self.is_matched[row] else None
        )

    def unmatched_around(self, row: int, reach: int) -> list[int]:
        return [near for near in self.texts.around(row, reach) if not self.is_matched[near]]

    def is_close(self, row: int) -> bool:
        """Whether most of the terms around this one are matched."""
        others = set(self.unmatched_around(row, _CLAUSE)) - {row}
        return len(others) <= _LOOSE * (len(self.texts.around(row, _CLAUSE)) - 1)

    def counterpart(self, rows: range, other: "Side", reach: int = matches.REACH) -> range | None:
        """The other text's rows between the partners of the nearest matches around some terms.

        None if those are out of `reach`, far from each other, or in the wrong order.
        """
        text = int(self.texts.owners[rows[0]])
        own, theirs = self.texts.rows(text), other.texts.rows(text)
        sides = (rows[0], -1, matches.OTHER_END), (rows[-1], 1, matches.OTHER_START)
        ends = []
        for (row, step, column), edge in zip(sides, (theirs.start, theirs.stop), strict=True):
            for near in range(row + step, row + step * (reach + 1), step):
                is_inside = own.start <= near < own.stop
                if not is_inside or self.is_matched[near]:
                    ends.append(theirs.start + self.alignment[near, column] if is_inside else edge)
                    break
        is_close = len(ends) == 2 and 0 <= ends[1] - ends[0] <= 2 * matches.REACH
        return range(*ends) if is_close else None


class Pairs(NamedTuple):
    """An absent reference or source is an empty text."""

    hypothesis: Side
    reference: Side
    sources: Texts
    growth: float
    """How many times as long as its source a reference of this corpus usually is."""

    @classmethod
    def aligned(
        cls, hypotheses: Texts, references: Texts, sources: Texts, growth: float
    ) -> "Pairs":
        own, others = align_pairs(hypotheses.metric.index, hypotheses.prepared, references.prepared)
        return cls(Side.of(hypotheses, own), Side.of(references, others), sources, growth)

    @property
    def has_source(self) -> Bools:
        """Return [pairs]. A column called `source` may hold no more than the name of a data set."""
        given, wanted = self.sources.sizes, self.reference.texts.sizes
        plausible: Bools = (given > _LONGEST_LABEL) | (given * _LONGEST_TRANSLATION > wanted)
        return plausible
