"""What every scorer of annotations prints alike: the answer, a short table, and the notes."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from paraeval.report.screen import COLUMNS
from paraeval.report.terminal import print_line, print_section
from paraeval_client.results.annotations import Estimate, Measure

RATES = ("precision", "recall", "F1")


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.2f}"


def fraction(numerator: float, denominator: float) -> str:
    return "/".join(f"{count:.2f}".removesuffix(".00") for count in (numerator, denominator))


def p_value(value: float | None) -> str:
    return "-" if value is None else f"{value:.4f}"


def rate_cells(scores: Any) -> list[str]:
    """Return the cells under `RATES`."""
    return list(map(percent, (scores.precision, scores.recall, scores.f1)))


def estimate_cells(estimate: Estimate | None) -> dict[str, str]:
    """Return what is known of a score's interval and its test, by column."""
    cells = {}
    if estimate and estimate.interval:
        cells["95% interval"] = " to ".join(map(percent, estimate.interval))
    if estimate and estimate.baseline is not None:
        cells |= {"baseline": percent(estimate.baseline), "p": p_value(estimate.p_value)}
    return cells


def print_text(text: str) -> None:
    print_line(textwrap.fill(text, COLUMNS, break_on_hyphens=False))


def print_answer(name: str, score: float | None, estimate: Estimate | None, scope: str) -> None:
    known = ", ".join(map(" ".join, estimate_cells(estimate).items()))
    print_text(f"{name} {percent(score)}{known and f' ({known})'}, {scope}")


def print_records(records: Sequence[Mapping[str, str]], labels: int = 1) -> None:
    """Print a section with a column for each name that any row has."""
    header = list(dict.fromkeys(name for record in records for name in record))
    print_section(header, ([each.get(name, "") for name in header] for each in records), labels)


def print_measures(title: str, measures: Iterable[tuple[str, Any]], with_counts: bool) -> None:
    records = []
    for name, each in measures:
        cells = {title: name, **dict(zip(RATES, rate_cells(each), strict=True))}
        if with_counts and isinstance(each, Measure):
            precision = each.precision_numerator, each.precision_denominator
            cells["precision counts"] = fraction(*precision)
            cells["recall counts"] = fraction(each.recall_numerator, each.recall_denominator)
        records.append(cells)
    print_records(records)


def print_estimates(estimates: Mapping[str, Estimate]) -> None:
    print_records(
        [
            {"estimate": name, "score": percent(each.score), **estimate_cells(each)}
            for name, each in estimates.items()
        ]
    )


def print_errors(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print_section(header, rows, labels=len(header))


def print_notes(results: Sequence[Any], details: bool, more: str) -> None:
    """End a report on one result or several. `more` says what --details would add."""
    ignored: Counter[str] = Counter()
    for result in results:
        ignored |= Counter(result.ignored)
    estimates = [each for result in results for each in result.estimates.values()]
    notes = []
    if ignored:
        counts = "; ".join(f"{cause.replace('_', ' ')} {n}" for cause, n in ignored.items())
        notes.append(f"Ignored{', at most for one system' if results[1:] else ''}: {counts}.")
    if estimates and not any(each.interval for each in estimates):
        notes.append("No intervals: they are too narrow with fewer than ten units to resample.")
    if not details:
        tests = ", and every estimate" if estimates else ""
        notes.append(f"--details adds {more}{tests}. --errors lists the mistakes.")
    if notes:
        print_line()
    for note in notes:
        print_text(note)
