"""Slot-filling and relation scores in the terminal."""

from collections.abc import Sequence
from dataclasses import astuple

from paraeval.report import annotations
from paraeval.report.annotations import percent
from paraeval.report.terminal import print_line, print_table
from paraeval_client.results.slots import RelationsResult, SlotRow, SlotsResult, SlotSummary

_RATES = ("precision", "recall", "F1")
_COUNTS = (
    *("GT", "submitted", "correct", "incorrect", "inexact", "parent incorrect"),
    *("unassessed", "duplicate", "right", "wrong", "ignored"),
)


def print_slots(result: SlotsResult, rows: Sequence[SlotRow]) -> None:
    lines = ([line.aggregate, line.hop, *_rates(line)] for line in result.summary)
    print_table(["aggregate", "hop", *_RATES], lines, labels=2)
    totals = [line for line in result.summary if line.aggregate == "SF-ALL-Micro"]
    columns = [_counts(line) for line in totals]
    annotations.print_section(
        ["SF counts", *(f"hop {line.hop}" for line in totals)], zip(_COUNTS, *columns, strict=True)
    )
    annotations.print_section(
        ["query", "hop", *(_COUNTS if rows and rows[0].counts else ()), *_RATES],
        ([row.query, str(row.hop), *_counts(row), *_rates(row)] for row in rows),
    )
    annotations.print_ignored(result.ignored)
    annotations.print_estimates(result.estimates)
    annotations.print_errors(
        ["error", "row", "slot", "filler", "place"], map(astuple, result.errors)
    )


def print_relations(result: RelationsResult) -> None:
    measures = [*result.by_relation.items(), ("micro average", result.micro)]
    rows = ([name, *annotations.measure_cells(measure)] for name, measure in measures)
    print_table(["relation", *annotations.MEASURE_HEADER], rows)
    print_line(f"\nmacro F1 {percent(result.macro_f1)}")
    annotations.print_ignored(result.ignored)
    annotations.print_estimates(result.estimates)
    annotations.print_errors(["instance", "key", "response"], map(astuple, result.errors))


def _rates(line: SlotRow | SlotSummary) -> list[str]:
    return list(map(percent, (line.precision, line.recall, line.f1)))


def _counts(line: SlotRow | SlotSummary) -> list[str]:
    return list(map(str, astuple(line.counts))) if line.counts else []
