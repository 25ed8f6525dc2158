"""What `paraeval-summ++` says about each word of a pair, and where the words stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paraeval.arrays import Bools, Floats, Ints
from paraeval.grading import columns as column
from paraeval.grading.faults import REPEATED
from paraeval.grading.grades import Grades
from paraeval.metrics.plus import PlusSummary
from paraeval.text.batch import Batch
from paraeval.text.claims import claim_spans, unwrapped, worded
from paraeval.text.spans import character_spans


class Side(NamedTuple):
    """One text of a pair. Each array has a row for each of its words."""

    spans: Ints  # [words, 2], in characters
    weights: Floats
    credits: Floats
    ceilings: Floats
    """The most that a word can earn, after repetition and errors of form."""
    is_function: Bools

    @property
    def earned_share(self) -> float:
        return float(self.weights @ self.credits / self.weights.sum()) if len(self.weights) else 0.0

    def within(self, span: tuple[int, int]) -> "Side":
        """The words in a span of characters. Their arrays are views of these."""
        words = slice(*self.spans[:, 0].searchsorted(span))
        return Side._make(array[words] for array in self)


def claims_only(batch: Batch, language: str) -> Batch:
    """Put each claim on a line, and blank out layout and stock phrases. Offsets stay the same."""
    return Batch([_claims_only(text, language) for text in batch.texts], normalize=False)


def _claims_only(text: str, language: str) -> str:
    parts, done, unwrapped_text = [], 0, unwrapped(text, language)
    for start, end in claim_spans(text, language):
        claim = worded(unwrapped_text[start:end])
        parts += ["\n".ljust(start - done) if start > done else "", claim]
        done = end
    return "".join(parts) or text


def match_words(
    fast: PlusSummary, hypotheses: Batch, references: Batch, pairs: Sequence[tuple[int, int]]
) -> Iterator[Side]:
    """Yield the hypothesis's and then the reference's side of each pair of places."""
    left, right = fast.prepare(hypotheses), fast.prepare(references)
    own, theirs = left.terms.words(), right.terms.words()
    for one, other in pairs:
        hypothesis, reference, form = fast.grade(left, one, right, other)
        yield _side(character_spans(hypotheses, one, own), hypothesis, form)
        # Clumsy form conveys no less, so it costs precision only.
        reference = reference._replace(credits=reference.credits / form)
        yield _side(character_spans(references, other, theirs), reference, 1.0)


def _side(spans: Ints, grades: Grades, form: float) -> Side:
    _, seen, weights, credits = grades
    ceilings = form * (seen[:, column.FAULT] != REPEATED)
    return Side(spans, weights, credits, ceilings, seen[:, column.IS_FUNCTION] > 0)
