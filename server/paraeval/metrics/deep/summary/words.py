"""What `paraeval-summ++` says about each word of a pair, and where the words stand."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paraeval.alignment import matches
from paraeval.alignment.aligner import Prepared
from paraeval.arrays import Bools, Floats, Ints
from paraeval.grading import columns as column
from paraeval.grading.faults import REPEATED
from paraeval.grading.grades import Grades
from paraeval.metrics.plus import PlusSummary
from paraeval.terms.facts import BEGINS_SENTENCE, FLAGS, STEM
from paraeval.text.batch import Batch
from paraeval.text.claims import LONGEST_CLAIM, claim_spans
from paraeval.text.spans import character_spans

_BLANKED = str.maketrans(dict.fromkeys("\r\n*`", " "))
_COPIED = [
    column.RARITY,
    column.IS_FUNCTION,
    column.REPEATS,
    column.ISOLATED,
    column.OUT_OF_CONTEXT,
    column.SHARED_LETTERS,
    column.FAULT_SIZE,
]


class Text(NamedTuple):
    whole: str
    spans: Ints  # [words, 2], in characters
    stems: Ints  # [words]
    offsets: Ints  # [sentences + 1], in words

    @property
    def sentences(self) -> range:
        return range(len(self.offsets) - 1)

    def words(self, sentence: int) -> slice:
        return slice(*self.offsets[sentence : sentence + 2].tolist())

    def characters(self, words: slice) -> slice:
        return slice(int(self.spans[words.start, 0]), int(self.spans[words.stop - 1, 1]))


class Side(NamedTuple):
    """One text of a pair. Each array has a row for each of its words."""

    text: Text
    weights: Floats
    credits: Floats
    ceilings: Floats
    """The most that a word can earn, after repetition and errors of form."""
    partners: Ints
    """The aligned word in the other text, or -1."""
    features: Floats
    is_function: Bools

    @property
    def earned_share(self) -> float:
        return float(self.weights @ self.credits / self.weights.sum()) if len(self.weights) else 0.0


def claims_only(text: str) -> str:
    """Put each claim on a line, and blank out layout and stock phrases. Offsets stay the same."""
    parts, done = [], 0
    for start, end in claim_spans(text):
        parts += [
            "\n".ljust(start - done) if start > done else "",
            text[start:end].translate(_BLANKED),
        ]
        done = end
    return "".join(parts) or text


def match_words(
    fast: PlusSummary, hypotheses: Batch, references: Batch, pairs: Sequence[tuple[int, int]]
) -> Iterator[tuple[Side, Side]]:
    """Yield the hypothesis's and the reference's side of each pair of places."""
    hypotheses, references = hypotheses.rewritten(claims_only), references.rewritten(claims_only)
    left, right = fast.prepare(hypotheses), fast.prepare(references)
    own = dict(_texts(hypotheses, left, {place for place, _ in pairs}))
    theirs = dict(_texts(references, right, {place for _, place in pairs}))
    for one, other in pairs:
        hypothesis, reference, form = fast.grade(left, one, right, other)
        # Clumsy form conveys no less, so it costs precision only.
        reference = reference._replace(credits=reference.credits / form)
        yield (
            _side(own[one], theirs[other], hypothesis, form),
            _side(theirs[other], own[one], reference, 1.0),
        )


def _texts(batch: Batch, prepared: Prepared, places: set[int]) -> Iterator[tuple[int, Text]]:
    terms, words = prepared.terms, prepared.terms.words()
    for place in places:
        flags, stems = terms.facts[slice(*terms.offsets[place : place + 2]), [FLAGS, STEM]].T
        spans = character_spans(batch, place, words)
        yield place, Text(batch.texts[place], spans, stems, _sentence_offsets(flags))


def _sentence_offsets(flags: Ints) -> Ints:
    """A sentence that is too long for the model is read in equal parts."""
    ends = sorted({0, *np.flatnonzero(flags & BEGINS_SENTENCE).tolist(), len(flags)})
    offsets = [0]
    for first, end in pairwise(ends):
        parts = -(-(end - first) // LONGEST_CLAIM)
        offsets += [first + (end - first) * part // parts for part in range(1, parts + 1)]
    return np.array(offsets)


def _side(text: Text, other: Text, grades: Grades, form: float) -> Side:
    aligned, seen, weights, credits = grades
    tiers = aligned[:, matches.TIER]
    partners = np.where(tiers == matches.UNMATCHED, -1, aligned[:, matches.OTHER_START])
    # The alignment uses a word once, but one mention of a name can convey several.
    is_said = np.isin(text.stems, other.stems)
    features = np.column_stack(
        [credits, tiers == matches.LITERAL, np.minimum(seen[:, _COPIED], 2), is_said]
    )
    ceilings = form * (seen[:, column.FAULT] != REPEATED)
    return Side(
        text, weights, credits, ceilings, partners, features, seen[:, column.IS_FUNCTION] > 0
    )
