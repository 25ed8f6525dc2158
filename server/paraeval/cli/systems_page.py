"""Making the page of systems from what `compare` or `analyse` found, by working out the rest."""

import argparse
import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from paraeval.cli.flags.study_options import resampling
from paraeval.report.terminal import tell
from paraeval.studies.compare.comparison_tables import best_first
from paraeval.studies.pages.matching import Matcher
from paraeval.studies.pages.standings import MOST_PAIRED_SYSTEMS, Retester
from paraeval.studies.pages.systems import Report, write_systems
from paraeval.studies.reading.systems import Outputs
from paraeval_client.errors import ParaEvalError
from paraeval_client.results.analysis import Analysis
from paraeval_client.results.studies import ComparedSystem, Comparison
from paraeval_client.samples import sample_of_rows

_GAP_RESAMPLES = 1000
_MOST_PAIRED_SEGMENTS = 500_000
"""Pairs of systems times segments, at `_GAP_RESAMPLES`."""


def has_every_gap(outputs: Outputs, resamples: int = _GAP_RESAMPLES) -> bool:
    """Whether the page can afford the gap of every pair of systems."""
    systems = len(outputs.hypotheses)
    work = math.comb(systems, 2) * len(outputs.items) * max(1, resamples / _GAP_RESAMPLES)
    return systems <= MOST_PAIRED_SYSTEMS and work <= _MOST_PAIRED_SEGMENTS


def write_comparison(
    arguments: argparse.Namespace,
    scorer: Any,
    outputs: Outputs,
    labels: Mapping[str, str],
    comparison: Comparison,
    groups: Mapping[str, Comparison],
) -> None:
    analysis = None
    if outputs.references or any(outputs.sources):
        try:
            analysis = _analysed(arguments, scorer, outputs, comparison)
        except ParaEvalError as error:  # A server may offer `compare` alone, or set lower limits.
            tell(f"the page has no problems or gaps: {error}")
    compare = partial(scorer.compare, force=True, **resampling(arguments))
    report = Report(outputs, comparison, groups, analysis, arguments.group_by, arguments.all_pairs)
    _write(arguments, scorer, report, Retester(compare, outputs, labels))


def write_analysis(
    arguments: argparse.Namespace,
    scorer: Any,
    outputs: Outputs,
    labels: Mapping[str, str],
    analysis: Analysis,
) -> None:
    """The tests are those that `compare --all-pairs` makes by default."""
    plan = {"seed": analysis.seed, "confidence": analysis.confidence}
    plan |= {} if analysis.resamples else {"resamples": 0}
    retester = Retester(partial(scorer.compare, force=True, **plan), outputs, labels)
    systems = [ComparedSystem(system.name, system.metrics) for system in analysis.systems]
    comparison = retester.paired(systems) or retester.tested(systems)
    report = Report(outputs, comparison, {}, analysis, arguments.group_by, arguments.all_pairs)
    _write(arguments, scorer, report, retester)


def _write(arguments: argparse.Namespace, scorer: Any, report: Report, retester: Retester) -> None:
    sample = sample_of_rows(report.outputs.references, report.outputs.sources)
    matcher = Matcher(scorer.explain, retester.labels, sample, arguments.all_matches)
    write_systems(arguments.html, report, retester, matcher)


def _analysed(
    arguments: argparse.Namespace, scorer: Any, outputs: Outputs, comparison: Comparison
) -> Analysis:
    """The scores are handed over, so that no metric runs again."""
    metrics = comparison.systems[0].metrics
    analysis: Analysis = scorer.analyse(
        systems=outputs.hypotheses,
        references=outputs.references or None,
        sources=outputs.sources if any(outputs.sources) else None,
        scores={
            metric: {own.name: own.metrics[metric].segments for own in comparison.systems}
            for metric in metrics
        },
        lower_is_better=[metric for metric, own in metrics.items() if not own.higher_is_better],
        language=arguments.language,
        groups={arguments.group_by: outputs.groups} if outputs.groups else None,
        documents=outputs.documents or None,
        baseline=best_first(comparison.systems, next(iter(metrics)))[0].name,
        all_pairs=has_every_gap(outputs),
        resamples=min(arguments.resamples, _GAP_RESAMPLES),
        seed=arguments.seed,
        confidence=arguments.confidence,
        force=True,
    )
    return analysis
