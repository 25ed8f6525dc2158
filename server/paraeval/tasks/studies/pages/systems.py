"""The page of `compare` and `analyse`: who leads, and how any two systems differ."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from paraeval.report.html.pages import write_page
from paraeval.report.tabular import Table
from paraeval.tasks.studies import cells, comparison_tables
from paraeval.tasks.studies.pages import answer
from paraeval.tasks.studies.pages.matching import Matcher
from paraeval.tasks.studies.pages.plots import Estimate, interval_bars
from paraeval.tasks.studies.pages.standings import Retester, best_first
from paraeval.tasks.studies.pages.system_data import (
    metric_data,
    segment_data,
    shown_segments,
    system_matches,
)
from paraeval_client.results.studies import Comparison


def write_systems(
    path: Path,
    comparison: Comparison,
    groups: Mapping[str, Comparison],
    retester: Retester,
    matcher: Matcher,
) -> None:
    """Each group is keyed by the words that begin its tables' titles."""
    outputs, ranked = retester.outputs, retester.ranked(comparison)
    metrics = list(comparison.systems[0].metrics)
    leads = [retester.lead(ranked, metric) for metric in metrics]
    shown = shown_segments(comparison, outputs)
    matches = system_matches(comparison, outputs, shown, matcher)
    names = [system.name for system in comparison.systems]
    write_page(
        path,
        Path(__file__).with_name("systems.html"),
        {
            "systems": names,
            "metrics": [metric_data(ranked, lead, shown) for lead in leads],
            "segments": [segment_data(names, outputs, at, matches) for at in shown],
            "matchedBy": matches.metric,
        },
        who_leads=answer.who_leads(leads),
        how_surely=answer.how_surely(leads),
        leads=leads,
        summary=comparison_tables.comparison_summary(ranked),
        systems=[system.name for system in best_first(ranked, metrics[0])],
        baseline=names[0],
        tested_again=ranked is not comparison,
        standings={
            metric: (
                _standing(comparison, ranked, metric, ""),
                [_standing(each, each, metric, prefix) for prefix, each in groups.items()],
            )
            for metric in metrics
        },
        matches=matches,
        has_texts=bool(outputs.hypotheses),
        shown=len(shown),
        total=len(outputs.items),
        signatures={name: each.signature for name, each in comparison.systems[0].metrics.items()},
        decimals_for=cells.decimals_for,
        p_cell=cells.p_cell,
    )


def _standing(
    comparison: Comparison, ranked: Comparison, metric: str, prefix: str
) -> dict[str, object]:
    """The table that the command prints, with the best system first and with `ranked`'s ranks."""
    systems = [
        replace(
            own, metrics={metric: replace(own.metrics[metric], rank=other.metrics[metric].rank)}
        )
        for own, other in zip(comparison.systems, ranked.systems, strict=True)
    ]
    table = comparison_tables.system_table(replace(comparison, systems=systems), metric)
    rows, baseline = {row[0]: row for row in table.rows}, systems[0].name
    scores = {system.name: system.metrics[metric] for system in best_first(comparison, metric)}
    titles = {"difference": f"minus {baseline}", "": f"against {baseline}"}
    header = [titles.get(title, title) for title in table.header]
    return {
        "table": Table(prefix + table.title, header, [rows[name] for name in scores]),
        "bars": interval_bars(
            [Estimate(each.score, each.interval, name == baseline) for name, each in scores.items()]
        ),
        "matrix": comparison_tables.system_matrix(ranked, metric),
    }
