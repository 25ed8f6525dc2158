"""The MUC score report in the terminal."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, astuple
from pathlib import Path

from paraeval.report import annotations
from paraeval.report.annotations import RATES, percent, rate_cells
from paraeval.report.terminal import print_line, print_section
from paraeval.scorers.templates.rows import whole_percent
from paraeval_client.results.templates import TemplateError, TemplateRow, TemplatesResult

_COUNTS = ("POS", "ACT", "COR", "PAR", "INC", "ICR", "IPA", "SPU", "MIS", "NON")
_RATES = ("REC", "PRE", "OVG", "FAL")
_ERROR_COLUMNS = ("message", "templates", "slot", "error", "key", "response")


def print_templates(
    results: Mapping[str, TemplatesResult], clusters: Mapping[str, int], row: str, details: bool
) -> None:
    """`results` are ranked by the F1 of the summary's `row`. `clusters` is empty if not tested."""
    (leader, best), *others = results.items()
    label = f"{_short(leader, results)} leads with F1" if others else "F1"
    credit = ", with paraphrase credit" if best.paraphrase_signature else ""
    scope = f"on {row} (schema: {best.schema}){credit}"
    annotations.print_answer(label, best.summary[row].f1, best.estimates.get(f"{row}.f1"), scope)
    if others:
        _print_ranking(results, clusters, row)
    elif not details:
        annotations.print_measures("row", best.summary.items(), with_counts=False)
    for name, result in results.items():
        if others and (details or result.errors):
            print_line(f"\n{name}")
        if details:
            _print_report(result)
        annotations.print_errors(_ERROR_COLUMNS, map(_error_cells, result.errors))
    if details and best.paraphrase_signature:
        print_line(f"\nparaphrase credit: {best.paraphrase_signature}")
    annotations.print_notes(list(results.values()), details, "MUC's report on each slot")
    if others and not clusters:
        print_line("The order may be chance; --clusters tests it.")


def _print_ranking(
    results: Mapping[str, TemplatesResult], clusters: Mapping[str, int], row: str
) -> None:
    records = [
        ({"cluster": str(clusters[name])} if clusters else {"rank": str(rank)})
        | {"system": _short(name, results)}
        | dict(zip(RATES, rate_cells(result.summary[row]), strict=True))
        | annotations.estimate_cells(result.estimates.get(f"{row}.f1"))
        for rank, (name, result) in enumerate(results.items(), 1)
    ]
    annotations.print_records(records, labels=2)


def _short(path: str, paths: Iterable[str]) -> str:
    """Leave out the folder, if all the systems are in one."""
    return Path(path).name if len({Path(each).parent for each in paths}) == 1 else path


def _print_report(result: TemplatesResult) -> None:
    rows = [*result.slots.items(), *result.subtotals.items(), *result.summary.items()]
    lines = ([name, *_cells(row)] for name, row in rows)
    print_section(["slot", *_COUNTS, *_RATES], lines)
    print_section(
        ["F", *result.f_measures],
        [
            ["from the counts", *map(percent, result.f_measures.values())],
            ["as MUC-4 rounds", *map(percent, result.official_f_measures.values())],
        ],
    )
    views = asdict(result.views)
    views |= {f"text filtering {name}": rate for name, rate in vars(result.text_filtering).items()}
    lines = ([name.replace("_", " "), percent(rate)] for name, rate in views.items())
    print_section(["view", "score"], lines)
    annotations.print_estimates(result.estimates)


def _error_cells(error: TemplateError) -> list[str]:
    templates = f"{error.pair.key or '-'}/{error.pair.response or '-'}"
    return [error.pair.message, templates, error.slot, error.kind, error.key, error.response]


def _cells(row: TemplateRow) -> list[str]:
    rates = (row.recall, row.precision, row.overgeneration, row.fallout)
    return [
        *map(str, astuple(row)[: len(_COUNTS)]),
        *("*" if rate is None else str(whole_percent(rate)) for rate in rates),
    ]
