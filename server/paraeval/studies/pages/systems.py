"""The page of `compare` and `analyse`: who leads, and how any two systems differ."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from paraeval.report.html.pages import write_page
from paraeval.report.tabular import Table
from paraeval.studies import cells
from paraeval.studies.analyse.analysis_tables import problems_of
from paraeval.studies.compare import comparison_tables
from paraeval.studies.compare.comparison_tables import best_first
from paraeval.studies.pages import answer
from paraeval.studies.pages.matching import Matcher
from paraeval.studies.pages.plots import Estimate, interval_bars
from paraeval.studies.pages.standings import Retester
from paraeval.studies.pages.system_data import page_data, shown_segments, system_matches
from paraeval.studies.reading.systems import Outputs
from paraeval_client.results.analysis import PROBLEM_KINDS, Analysis
from paraeval_client.results.studies import Comparison


class Report(NamedTuple):
    outputs: Outputs
    comparison: Comparison
    groups: Mapping[str, Comparison]
    """Each is keyed by the words that begin its tables' titles."""
    analysis: Analysis | None
    column: str | None
    """What the segments are grouped by."""
    is_ranking: bool
    """Whether every pair was asked for, so that no system is the baseline."""


def write_systems(path: Path, report: Report, retester: Retester, matcher: Matcher) -> None:
    outputs, comparison, groups, analysis, _, is_ranking = report
    ranked, metrics = retester.ranked(comparison), list(comparison.systems[0].metrics)
    leads = [retester.lead(ranked, metric) for metric in metrics]
    order = [system.name for system in best_first(ranked.systems, metrics[0])]
    shown = shown_segments(comparison, outputs)
    matches = system_matches(comparison, outputs, shown, matcher)
    write_page(
        path,
        Path(__file__).with_name("systems.html"),
        page_data(outputs, ranked, leads, analysis, shown, matches),
        **report._asdict(),
        problems=analysis and problems_of(analysis, order),
        problem_kinds=PROBLEM_KINDS,
        who_leads=answer.who_leads(leads),
        how_surely=answer.how_surely(leads),
        leads=leads,
        summary=comparison_tables.comparison_summary(ranked),
        systems=order,
        tests_every_pair=len(ranked.tests) > len(metrics) * (len(order) - 1),
        standings={
            metric: (
                _standing(ranked, metric, is_ranking),
                [_standing(each, metric, is_ranking, prefix) for prefix, each in groups.items()],
            )
            for metric in metrics
        },
        matches=matches,
        has_texts=any(map(any, outputs.hypotheses.values())),
        shown=len(shown),
        cells=cells,
    )


def _standing(
    comparison: Comparison, metric: str, is_ranking: bool, prefix: str = ""
) -> dict[str, object]:
    """The table that `compare` prints, with the best system first and the baseline named."""
    table = comparison_tables.system_table(comparison, metric, is_ranking=is_ranking)
    rows = {row[0]: row for row in table.rows}
    baseline = None if is_ranking else comparison.systems[0].name
    scores = {
        system.name: system.metrics[metric] for system in best_first(comparison.systems, metric)
    }
    titles = {"difference": f"minus {baseline}", "": f"against {baseline}"}
    header = [titles.get(title, title) for title in table.header]
    return {
        "table": Table(prefix + table.title, header, [rows[name] for name in scores]),
        "bars": interval_bars(
            [Estimate(each.score, each.interval, name == baseline) for name, each in scores.items()]
        ),
        "matrix": comparison_tables.system_matrix(comparison, metric),
    }
