"""Anaphora results in the terminal."""

from paraeval.report import annotations
from paraeval.report.annotations import fraction, percent
from paraeval.scorers.coreference.report import Words, print_chain_errors, print_documents, show
from paraeval_client.results.coreference import AnaphoraResult, SuccessRate

_LABELS = {
    "muc": "task 2: MUC",
    "pronoun_overlap": "task 3: pronouns, by overlap",
    "chain_overlap": "task 4: MUC, by overlap",
    "pleonastic": "pleonastic pronouns",
    "elliptical": "elliptical subjects",
}


def print_anaphora(result: AnaphoraResult, words: Words) -> None:
    """Tasks for which neither side has anything are left out."""
    print_documents(result)
    rates = [("all pronouns", result.success_rate)]
    if len(result.by_language) > 1:
        rates += [*result.by_language.items(), ("mean of languages", result.across_languages)]
    annotations.print_section(
        ["task 1", "success rate", "with half credit", "resolved", "credit"],
        ([label, *_success_cells(rate)] for label, rate in rates if rate.pronouns),
    )
    measures = ((label, getattr(result, name)) for name, label in _LABELS.items())
    annotations.print_section(
        ["measure", *annotations.MEASURE_HEADER],
        (
            [label, *annotations.measure_cells(measure)]
            for label, measure in measures
            if measure.precision_denominator or measure.recall_denominator
        ),
    )
    annotations.print_estimates(result.estimates)
    annotations.print_ignored(result.ignored)
    annotations.print_errors(
        ["error", "document", "mention", "antecedent", "credit"],
        (
            [
                error.kind.replace("_", " "),
                error.mention.document,
                show(error.mention, words),
                show(error.antecedent, words) if error.antecedent else "",
                f"{error.credit:.2f}",
            ]
            for error in result.errors
        ),
    )
    print_chain_errors(result.chain_errors, words)


def _success_cells(rate: SuccessRate) -> list[str]:
    counts = (fraction(earned, rate.pronouns) for earned in (rate.resolved, rate.credit))
    return [percent(rate.plain), percent(rate.half_credit), *counts]
