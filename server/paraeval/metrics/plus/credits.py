"""Each word's weight and credit in one pair, with a reason for all the credit that it lacks."""

from collections.abc import Iterator

import numpy as np

from paraeval.alignment import matches as tiers
from paraeval.arrays import FloatMatrix
from paraeval.grading import columns as column
from paraeval.grading.columns import Observations
from paraeval.grading.parameters import Parameters
from paraeval.grading.weighing import weigh
from paraeval.metrics.plus.matches import Side
from paraeval.runtime.kernels import kernel
from paraeval.tables.format import STRICT
from paraeval_client.results.scores import WordCredit

_FAULTS = {
    "contradiction": "contradicted",
    "stray_negation": "unmatched negation",
    "changed_number": "changed number or measure",
    "stray_number": "unmatched number",
    "changed_name": "changed name",
    "stray_name": "unmatched name",
    "changed_pronoun": "changed pronoun",
    "exchanged": "roles changed places",
    "wrong_form": "another form in the same context",
    "misspelt": "misspelt",
    "unknown": "unknown, rare or untranslated word",
    "repeated": "repeated",
}
_TIERS = {
    tiers.UNMATCHED: "unmatched",
    tiers.VARIANT: "another form",
    tiers.PARAPHRASE: "paraphrase",
    tiers.SIMILAR: "similar spelling",
    tiers.RELATED: "only related",
    tiers.ANTONYM: "opposite",
}
_CIRCUMSTANCES = {
    column.OMITTED: "left out",
    column.ONE_NEIGHBOUR: "without one neighbour",
    column.ISOLATED: "without its neighbours",
    column.OUT_OF_CONTEXT: "context changed or moved",
    column.DISTORTION: "moved",
}
_CAUSES = np.array([column.FAULT_SIZE, column.TIER, *_CIRCUMSTANCES])
"""All that can lower a term's credit. A fault is first, so that no lesser cause takes its blame."""
# For the parameter of each error of form, its observation and its name.
_FORM_ERRORS = {
    "unseen_bigram": (column.UNSEEN_BIGRAM, "unlikely after the word before"),
    "listed": (column.LISTED, "part of a list of words"),
    "wrong_case": (column.WRONG_CASE, "wrong case"),
    "missing_mark": (column.MISSING_MARK, "missing punctuation"),
    "plain_quote": (column.PLAIN_QUOTE, "other quotation marks"),
    "junk_mark": (column.JUNK_MARKS, "too much punctuation in the text"),
}
_WORTH_A_NOTE = 0.25


def word_credits(
    sides: tuple[Side, Side], index: int, form: float, stakes: tuple[float, float], fit: Parameters
) -> Iterator[WordCredit]:
    """The products of weight and credit add up to each side's precision or recall."""
    totals = sides[0].grades.seen.sum(axis=0).tolist()
    slips = {name: totals[at] * getattr(fit, key) for key, (at, name) in _FORM_ERRORS.items()}
    of_form = {f"form: {name}": size / sum(slips.values()) for name, size in slips.items() if size}
    for name, (grades, span), stake in zip(("hypothesis", "reference"), sides, stakes, strict=True):
        weights = grades.weights / grades.weights.sum()
        columns = weights, grades.credits, grades.seen, grades.alignment, _losses(grades.seen, fit)
        rows = zip(*(each.tolist() for each in columns), strict=True)
        for term, (weight, credit, seen, aligned, lost) in enumerate(rows):
            reasons = _fault(seen, aligned), _tier(seen), *_CIRCUMSTANCES.values()
            losses = {reason: loss for reason, loss in zip(reasons, lost, strict=True) if loss > 0}
            if to_form := credit / form - credit:
                losses |= {reason: share * to_form for reason, share in of_form.items()}
            notes, cost = list(_notes(seen, aligned, fit)), stake * weight * (1 - credit)
            yield WordCredit(span(term, term + 1), name, index, weight, credit, notes, losses, cost)


@kernel
def _losses(seen: Observations, fit: Parameters) -> FloatMatrix:
    """Return [terms, causes], by weighing a perfect match and putting each cause back in turn."""
    trial, losses = seen.copy(), np.empty((len(seen), len(_CAUSES)))
    for term in range(len(seen)):
        for cause in _CAUSES:
            trial[term, cause] = tiers.LITERAL if cause == column.TIER else 0
        before = 1.0
        for step, cause in enumerate(_CAUSES):
            trial[term, cause] = seen[term, cause]
            weight, earned = weigh(trial, term, fit)
            losses[term, step], before = before - earned / weight, earned / weight
    return losses


def _fault(seen: list[float], aligned: list[int]) -> str:
    if aligned[tiers.FINDING] == tiers.BROKEN_MARKUP:
        return "changed tag or placeholder"
    return _FAULTS.get(Parameters._fields[int(seen[column.FAULT])], "")


def _tier(seen: list[float]) -> str:
    is_loose = seen[column.TIER] == tiers.PARAPHRASE and seen[column.STRENGTH] < STRICT
    return "loose paraphrase" if is_loose else _TIERS.get(int(seen[column.TIER]), "")


def _notes(seen: list[float], aligned: list[int], fit: Parameters) -> Iterator[str]:
    """Notes are for errors. Rewording moves credit too, but is no error."""
    if seen[column.FAULT_SIZE] * fit[int(seen[column.FAULT])] >= _WORTH_A_NOTE:
        yield _fault(seen, aligned)
    elif seen[column.OMITTED] * fit.omitted >= _WORTH_A_NOTE and not seen[column.IS_FUNCTION]:
        yield _CIRCUMSTANCES[column.OMITTED]
    for parameter, (at, note) in _FORM_ERRORS.items():
        if seen[at] * getattr(fit, parameter) >= _WORTH_A_NOTE:
            yield note
