"""The MUC score report in the terminal."""

from collections.abc import Mapping
from dataclasses import asdict, astuple

from paraeval.report import annotations
from paraeval.report.annotations import percent
from paraeval.report.terminal import print_line, print_table
from paraeval.scorers.templates.rows import whole_percent
from paraeval_client.results.templates import TemplateRow, TemplatesResult

_COUNTS = ("POS", "ACT", "COR", "PAR", "INC", "ICR", "IPA", "SPU", "MIS", "NON")
_RATES = ("REC", "PRE", "OVG", "FAL")


def print_templates(results: Mapping[str, TemplatesResult], muc3: bool) -> None:
    """Print each system's report, and the headline figures side by side if there are several."""
    for number, (name, result) in enumerate(results.items()):
        print_line("\n" * bool(number) + f"{name} (schema: {result.schema})")
        _print_report(result)
    if len(results) > 1:
        headline = "MATCHED/MISSING" if muc3 else "ALL TEMPLATES"
        totals = {name: result.summary[headline] for name, result in results.items()}
        annotations.print_section(
            [headline, "recall", "precision", "F1"],
            (
                [name, *map(percent, (row.recall, row.precision, row.f1))]
                for name, row in totals.items()
            ),
        )


def _print_report(result: TemplatesResult) -> None:
    rows = [*result.slots.items(), *result.subtotals.items(), *result.summary.items()]
    print_table(["slot", *_COUNTS, *_RATES], ([name, *_cells(row)] for name, row in rows))
    annotations.print_section(
        ["F", *result.f_measures],
        [
            ["from the counts", *map(percent, result.f_measures.values())],
            ["as MUC-4 rounds", *map(percent, result.official_f_measures.values())],
        ],
    )
    filtering = {
        f"text filtering {name}": rate for name, rate in asdict(result.text_filtering).items()
    }
    views = asdict(result.views) | filtering
    annotations.print_section(
        ["view", "score"], ([name.replace("_", " "), percent(rate)] for name, rate in views.items())
    )
    if result.paraphrase_signature:
        print_line(f"\nparaphrase credit: {result.paraphrase_signature}")
    annotations.print_ignored(result.ignored)
    annotations.print_estimates(result.estimates)
    annotations.print_errors(
        ["message", "templates", "slot", "error", "key", "response"],
        (
            [
                error.pair.message,
                f"{error.pair.key or '-'}/{error.pair.response or '-'}",
                *(error.slot, error.kind, error.key, error.response),
            ]
            for error in result.errors
        ),
    )


def _cells(row: TemplateRow) -> list[str]:
    rates = (row.recall, row.precision, row.overgeneration, row.fallout)
    return [
        *map(str, astuple(row)[: len(_COUNTS)]),
        *("*" if rate is None else str(whole_percent(rate)) for rate in rates),
    ]
