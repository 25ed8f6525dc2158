"""Slot filling on the large Cold Start case, and templates on the 17 systems of MUC-4."""

import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import paraeval
from benchmarks.timing import Figure, best_time
from paraeval.scorers.slots.reading import read_assessments, read_queries, read_query_ids, read_run
from paraeval.scorers.templates.reading import read_rulings, read_templates
from paraeval_client.results.templates import Ruling, Template
from tools.datasets.files import DATA

TST3 = DATA / "muc" / "tst3"


def figures() -> Iterator[Figure]:
    case = DATA / "kbp" / "random-large"
    official = json.loads((case / "expected.json").read_text())
    seconds, result = best_time(lambda: paraeval.slots(**read_cold_start(case)))
    for ours, theirs in zip(result.summary, official["summary"], strict=True):
        assert round(ours.f1, 4) == theirs["f1"], (ours, theirs)
    yield Figure(
        "Cold Start, 804 entry points, from files",
        f"{seconds:.2f} s (NIST's scorer, as recorded: {official['perl_wall_seconds']:.1f} s)",
        "0.3 s",
        seconds < 0.3,
    )

    gaps = official_gaps(rulings=muc_rulings())
    worst = max(gaps, key=lambda system: abs(gaps[system]))
    yield Figure(
        "MUC-4 F against the official figure, 17 systems, with the rulings",
        f"{mean_size(gaps):.2f} points off on average, at most {abs(gaps[worst]):.2f} ({worst})",
        "2 points",
        abs(gaps[worst]) <= 2,
    )
    files = {"key": TST3 / "key.txt", "response": TST3 / "responses" / "GE.txt"}
    seconds, _ = best_time(
        lambda: paraeval.templates(**{side: read_templates(path) for side, path in files.items()})
    )
    yield Figure("MUC-4 templates, one system, from files", f"{seconds:.2f} s")


def read_cold_start(case: Path) -> dict[str, Any]:
    return {
        "queries": read_queries(case / "queries.xml"),
        "query_ids": read_query_ids(case / "query-ids.txt"),
        "assessments": read_assessments(case / "assessments.tsv"),
        "run": read_run(case / "run.tsv"),
    }


@functools.cache
def muc_templates(system: str = "") -> list[Template]:
    """A system's response, or the key."""
    return read_templates(TST3 / (f"responses/{system}.txt" if system else "key.txt"))


@functools.cache
def muc_rulings() -> list[Ruling]:
    return read_rulings(TST3 / "human-judgements.jsonl")


@functools.cache
def muc_reports() -> dict[str, Any]:
    reports: dict[str, Any] = json.loads((TST3 / "expected.json").read_text())
    return reports


def official_gaps(**options: Any) -> dict[str, float]:
    """Our F minus the published one, in points, for each system."""
    gaps = {}
    for system, report in muc_reports().items():
        result = paraeval.templates(key=muc_templates(), response=muc_templates(system), **options)
        gaps[system] = 100 * result.official_f_measures["P&R"] - report["f_measures"]["P&R"]
    return gaps


def mean_size(gaps: dict[str, float]) -> float:
    return sum(map(abs, gaps.values())) / len(gaps)
