"""Anaphora results in the terminal."""

from paraeval.report import annotations
from paraeval.report.annotations import fraction, percent
from paraeval.report.terminal import print_section
from paraeval.scorers.coreference.report import Words, print_chain_errors, scope_of, show
from paraeval_client.results.coreference import AnaphoraError, AnaphoraResult, SuccessRate

_LABELS = {
    "muc": "task 2: MUC",
    "pronoun_overlap": "task 3: pronouns, by overlap",
    "chain_overlap": "task 4: MUC, by overlap",
    "pleonastic": "pleonastic pronouns",
    "elliptical": "elliptical subjects",
}


def print_anaphora(result: AnaphoraResult, words: Words, details: bool) -> None:
    """Tasks for which neither side has anything are left out, and the first of the rest leads."""
    measures = {name: getattr(result, name) for name in _LABELS}
    tasks = [name for name, m in measures.items() if m.precision_denominator + m.recall_denominator]
    if result.success_rate.pronouns or not tasks:
        label, score, name = "Success rate", result.success_rate.plain, "success_rate.plain"
    else:
        label, score, name = f"{_LABELS[tasks[0]]} F1", measures[tasks[0]].f1, f"{tasks[0]}.f1"
    annotations.print_answer(label, score, result.estimates.get(name), scope_of(result))
    rates = [("all pronouns", result.success_rate)]
    if len(result.by_language) > 1:
        rates += result.by_language.items() if details else []
        rates.append(("mean of languages", result.across_languages))
    print_section(
        ["task 1", "success rate", "with half credit", "resolved", "credit"],
        ([label, *_success_cells(rate)] for label, rate in rates if rate.pronouns),
    )
    annotations.print_measures("measure", ((_LABELS[at], measures[at]) for at in tasks), details)
    if details:
        annotations.print_estimates(result.estimates)
    annotations.print_errors(
        ["error", "document", "mention", "antecedent", "credit"],
        (_error_cells(error, words) for error in result.errors),
    )
    print_chain_errors(result.chain_errors, words)
    annotations.print_notes([result], details, "the counts by language and task")


def _error_cells(error: AnaphoraError, words: Words) -> list[str]:
    mentions = (show(each, words) if each else "" for each in (error.mention, error.antecedent))
    return [error.kind.replace("_", " "), error.mention.document, *mentions, f"{error.credit:.2f}"]


def _success_cells(rate: SuccessRate) -> list[str]:
    counts = (fraction(earned, rate.pronouns) for earned in (rate.resolved, rate.credit))
    return [percent(rate.plain), percent(rate.half_credit), *counts]
