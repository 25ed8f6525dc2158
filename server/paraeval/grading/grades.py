"""One pair's alignment, with the weight and credit of each term."""

from typing import NamedTuple

import numpy as np

from paraeval.alignment.aligner import Prepared
from paraeval.arrays import Floats, IntMatrix
from paraeval.grading.bigrams import Bigrams
from paraeval.grading.columns import Observations
from paraeval.grading.observations import ObservedText, observe
from paraeval.grading.parameters import Parameters
from paraeval.grading.weighing import form_factor, weigh
from paraeval.runtime.kernels import inner_kernel, kernel
from paraeval.tables.index import PhraseIndex


class Grades(NamedTuple):
    """One text of a pair. Each array has a row for each of its terms."""

    alignment: IntMatrix
    seen: Observations
    weights: Floats
    credits: Floats
    """The share of its weight that a term earns."""


class GradedPair(NamedTuple):
    hypothesis: Grades
    reference: Grades
    form: float
    """What the hypothesis's errors of form have left of every credit, on both sides."""


@kernel
def grade(
    index: PhraseIndex,
    bigrams: Bigrams,
    hypotheses: Prepared,
    one: int,
    references: Prepared,
    other: int,
    fit: Parameters,
) -> GradedPair:
    hypothesis, reference = observe(index, bigrams, hypotheses, one, references, other)
    form = form_factor(hypothesis.seen, len(reference.seen), fit)
    return GradedPair(_grades(hypothesis, form, fit), _grades(reference, form, fit), form)


@inner_kernel
def _grades(text: ObservedText, form: float, fit: Parameters) -> Grades:
    weights, credits = np.empty(len(text.seen)), np.empty(len(text.seen))
    for term in range(len(weights)):
        weight, earned = weigh(text.seen, term, fit)
        weights[term], credits[term] = weight, form * earned / weight
    return Grades(text.alignment, text.seen, weights, credits)
