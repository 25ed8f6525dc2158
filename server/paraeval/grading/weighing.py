"""From observations to each term's weight and credit, and so to precision, recall and F."""

import numpy as np

from paraeval.alignment.matches import LITERAL, PARAPHRASE, RELATED, SIMILAR, UNMATCHED, VARIANT
from paraeval.alignment.spellings import LEAST_SIMILARITY
from paraeval.arrays import Floats, Ints
from paraeval.grading import columns as column
from paraeval.grading.columns import Observations
from paraeval.grading.faults import CHANGED_NUMBER, CHANGED_PRONOUN, CONTRADICTION
from paraeval.grading.parameters import Parameters
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.stats.f_measure import f_measure
from paraeval.tables.index import FULL_STRENGTH

VALUES = 5
PRECISION, RECALL, WEIGHTED_F, F1, FORM = range(VALUES)
"""What `rate` fills in."""
_LEAST_LIKENESS = LEAST_SIMILARITY / FULL_STRENGTH
_EARN_NOTHING = (CONTRADICTION, CHANGED_NUMBER, CHANGED_PRONOUN)
_FORM_FLOOR = 4
"""Added to the reference's length, so that one slip of form costs little in a short text too."""


@leaf_kernel
def weigh(seen: Observations, term: int, fit: Parameters) -> tuple[float, float]:
    """Return a term's weight, and how much of that it earns."""
    weight = 1 - fit.idf * (1 - seen[term, column.RARITY])
    weight *= 1 - fit.function_word * seen[term, column.IS_FUNCTION]
    weight *= 1 - fit.brevity * (1 - seen[term, column.LENGTH])
    weight *= 1 - fit.frequency * seen[term, column.REPEATS]
    credit = _credit(seen[term, column.TIER], seen[term, column.STRENGTH], fit)
    credit *= 1 - fit.order_penalty * seen[term, column.ONE_NEIGHBOUR]
    credit *= 1 - fit.isolation_penalty * seen[term, column.ISOLATED]
    lost_context = seen[term, column.OUT_OF_CONTEXT]
    credit *= 1 - fit.context_penalty * lost_context
    credit *= 1 - fit.function_word_penalty * lost_context * seen[term, column.IS_FUNCTION]
    credit *= 1 - fit.distortion_penalty * seen[term, column.DISTORTION]
    credit = max(credit, fit.substitute * seen[term, column.SUBSTITUTED])
    credit = max(credit, fit.shared_letters * seen[term, column.SHARED_LETTERS])
    faults = fit.omitted * seen[term, column.OMITTED]
    if seen[term, column.FAULT_SIZE]:
        faults += fit[int(seen[term, column.FAULT])] * seen[term, column.FAULT_SIZE]
        credit *= seen[term, column.FAULT] not in _EARN_NOTHING
    return weight + faults, weight * credit


@leaf_kernel
def _credit(tier: float, strength: float, fit: Parameters) -> float:
    if (tier == LITERAL) | (tier == UNMATCHED):  # One branch for the two commonest.
        return 1.0 * (tier == LITERAL)
    if tier == VARIANT:
        return fit.variant
    if tier == PARAPHRASE:
        return fit.loose_paraphrase + (fit.paraphrase - fit.loose_paraphrase) * strength
    if tier == SIMILAR:
        likeness = (strength - _LEAST_LIKENESS) / (1 - _LEAST_LIKENESS)
        return fit.similar + (fit.variant - fit.similar) * likeness
    if tier == RELATED:
        return fit.loosely_related + (fit.related - fit.loosely_related) * strength
    return 0.0


@leaf_kernel
def form_factor(hypothesis: Observations, reference_terms: int, fit: Parameters) -> float:
    """The share of all credit that is left after errors of fluency, case and punctuation."""
    cost = 0.0
    for term in range(len(hypothesis)):
        cost += fit.unseen_bigram * hypothesis[term, column.UNSEEN_BIGRAM]
        cost += fit.listed * hypothesis[term, column.LISTED]
        cost += fit.wrong_case * hypothesis[term, column.WRONG_CASE]
        cost += fit.missing_mark * hypothesis[term, column.MISSING_MARK]
        cost += fit.plain_quote * hypothesis[term, column.PLAIN_QUOTE]
        cost += fit.junk_mark * hypothesis[term, column.JUNK_MARKS]
    return 1 / (1 + cost / (reference_terms + _FORM_FLOOR))


@leaf_kernel
def rate(
    hypothesis: Observations, reference: Observations, fit: Parameters, values: Floats
) -> None:
    form = form_factor(hypothesis, len(reference), fit)
    precision, recall = form * _earned_share(hypothesis, fit), form * _earned_share(reference, fit)
    values[PRECISION], values[RECALL] = precision, recall
    values[WEIGHTED_F] = f_measure(precision, recall, fit.recall_share, 1 - fit.recall_share)
    values[F1], values[FORM] = f_measure(precision, recall), form


@kernel
def rate_observed(seen: Observations, bounds: Ints, fit: Parameters) -> Floats:
    """Return [pairs, VALUES]. `bounds` cuts `seen` into each pair's hypothesis and reference.

    A fit observes its pairs once, and calls this with each set of parameters that it tries.
    """
    values = np.empty((len(bounds) // 2, VALUES))
    for pair in range(len(values)):
        start, middle, end = bounds[2 * pair], bounds[2 * pair + 1], bounds[2 * pair + 2]
        rate(seen[start:middle], seen[middle:end], fit, values[pair])
    return values


@leaf_kernel
def _earned_share(seen: Observations, fit: Parameters) -> float:
    total = earned = 0.0
    for term in range(len(seen)):
        weight, gain = weigh(seen, term, fit)
        total, earned = total + weight, earned + gain
    return earned / total if total > 0 else 0.0
