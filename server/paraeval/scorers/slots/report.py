"""Slot-filling and relation scores in the terminal."""

from collections.abc import Sequence
from dataclasses import astuple

from paraeval.report import annotations
from paraeval.report.annotations import RATES, percent, rate_cells
from paraeval.report.terminal import print_section
from paraeval_client.results.slots import RelationsResult, SlotRow, SlotsResult, SlotSummary

_RELATIONS_SHOWN = 12
_COUNTS = (
    *("GT", "submitted", "correct", "incorrect", "inexact", "parent incorrect"),
    *("unassessed", "duplicate", "right", "wrong", "ignored"),
)


def print_slots(result: SlotsResult, rows: Sequence[SlotRow], details: bool) -> None:
    totals = [line for line in result.summary if line.aggregate == "SF-ALL-Micro"]
    estimate = result.estimates.get("SF-ALL-Micro.ALL.f1")
    annotations.print_answer("Micro F1", totals[-1].f1, estimate, "over all entry points and hops")
    lines = ([line.aggregate, line.hop, *rate_cells(line)] for line in result.summary)
    print_section(["aggregate", "hop", *RATES], lines, labels=2)
    if details:
        counts = zip(_COUNTS, *map(_counts, totals), strict=True)
        print_section(["SF counts", *(f"hop {line.hop}" for line in totals)], counts)
        annotations.print_estimates(result.estimates)
    print_section(
        ["query", "hop", *(_COUNTS if rows and rows[0].counts else ()), *RATES],
        ([row.query, str(row.hop), *_counts(row), *rate_cells(row)] for row in rows),
    )
    errors = map(astuple, result.errors)
    annotations.print_errors(["error", "row", "slot", "filler", "place"], errors)
    annotations.print_notes([result], details, "the counts")


def print_relations(result: RelationsResult, details: bool) -> None:
    macro = f"and macro F1 {percent(result.macro_f1)}"
    annotations.print_answer("Micro F1", result.micro.f1, result.estimates.get("f1"), macro)
    commonest = sorted(result.by_relation.items(), key=lambda each: -each[1].recall_denominator)
    shown = commonest if details else commonest[:_RELATIONS_SHOWN]
    annotations.print_measures("relation", [("micro average", result.micro), *shown], details)
    if details:
        annotations.print_estimates(result.estimates)
    annotations.print_errors(["instance", "key", "response"], map(astuple, result.errors))
    rarer = f" and {len(commonest) - len(shown)} rarer relations" if shown != commonest else ""
    annotations.print_notes([result], details, f"the counts{rarer}")


def _counts(line: SlotRow | SlotSummary) -> list[str]:
    return list(map(str, astuple(line.counts))) if line.counts else []
