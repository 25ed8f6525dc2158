"""Every line that NIST's scorer printed, to its printed digits."""

import json
from collections import Counter
from dataclasses import astuple

import pytest

import paraeval
from benchmarks.suites.slots import read_cold_start
from paraeval.runtime.limits import Limits
from paraeval.scorers.slots.knowledge_base import resolve
from paraeval.scorers.slots.queries import entry_points
from paraeval.scorers.slots.reading import read_queries, read_run
from tests.shared_data import shared

KBP = shared("kbp")
CASES = sorted(path.parent for path in KBP.rglob("expected.json"))


def official(path):
    lines = (line.split("\t") for line in path.read_text().splitlines()[1:] if "\t" in line)
    return {
        (name, hop): [float(cell) for cell in cells if cell.strip()]
        for name, _, hop, *cells in lines
    }


def cells(line, with_counts=True):
    counts = astuple(line.counts) if line.counts and with_counts else ()
    return pytest.approx([*counts, line.precision, line.recall, line.f1], abs=0.0000501)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_row_and_summary_line(case):
    result = paraeval.slots(**read_cold_start(case))
    summary = {(line.aggregate, line.hop): cells(line, False) for line in result.summary}
    assert official(case / "official.summary.tsv") == summary
    for report, variant, rows in [
        ("sf", "SF-", result.sf_rows),
        ("ldcmax", "LDC-MAX-", result.ldc_max_rows),
        ("ldcmean", "LDC-MEAN-", result.ldc_mean_rows),
    ]:
        ours = {(row.query, str(row.hop)): cells(row) for row in rows}
        for line in result.summary:
            if line.aggregate.startswith(variant):
                ours[line.aggregate.removeprefix(variant), line.hop] = cells(line)
        assert official(case / f"official.{report}.tsv") == ours


def test_the_command_prints_the_official_summary_as_json(cli):
    case = KBP / "rules"
    files = ["--queries", case / "queries.xml", "--assessments", case / "assessments.tsv"]
    printed = json.loads(cli("slots", *files, case / "run.tsv", "-f", "json").out)["summary"]
    expected = json.loads((case / "expected.json").read_text())["summary"]
    for ours, theirs in zip(printed, expected, strict=True):
        assert {name: ours[name] for name in theirs} == pytest.approx(theirs, abs=0.0000501)


def test_a_knowledge_base_resolves_to_the_official_run():
    case = KBP / "kb-resolve"
    entries = entry_points(read_queries(case / "sf-queries.xml"), [])
    expected = sorted(astuple(fill)[:5] for fill in read_run(case / "official.run.tsv").fills)
    for name in ("kb.tac", "official.validated.tac"):
        fills = resolve(read_run(case / name).knowledge_base, entries, Counter(), Limits())
        assert sorted(astuple(fill)[:5] for fill in fills) == expected
