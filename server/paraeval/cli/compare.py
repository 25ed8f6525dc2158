"""`paraeval compare`: intervals and paired tests for systems on the same segments."""

import argparse
from copy import copy
from functools import partial
from typing import Any, get_args

from paraeval.cli.flags import options, study_options
from paraeval.cli.flags.options import Flags
from paraeval.cli.flags.system_inputs import add_systems, read_systems
from paraeval.formats.language_pairs import found_language, target_of
from paraeval.formats.places import located, placing_errors
from paraeval.report import screen
from paraeval.report.scores import tell_of_empty_outputs
from paraeval.report.tabular import Table
from paraeval.studies.compare import comparison_tables as shown
from paraeval.studies.compare.verdicts import against_baseline
from paraeval.studies.export import comparison_json, comparison_rows
from paraeval.studies.pages.standings import can_pair_all
from paraeval.studies.reading.systems import Outputs, align_groups, align_systems
from paraeval_client.errors import InputError
from paraeval_client.results.studies import Comparison, SystemTestName
from paraeval_client.samples import sample_of_rows

_RANKS = "A new rank starts at a system that one of the rank above beats, among all pairs' tests."
_MARKS = "Against the baseline, b: + is significantly better, - worse, and ~ could be chance."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_systems(parser, group_by="also compare within")
    Flags(parser).switch("--all-pairs", "test every pair, and rank the systems in clusters")
    Flags(parser, "statistics").choice("--test", "the paired test", get_args(SystemTestName))
    study_options.add_scores(parser)
    study_options.add_data(parser, column_per_system=True)
    study_options.add_output(parser, resamples=10_000)


def run(arguments: argparse.Namespace) -> None:
    outputs, parts = _read(arguments)
    scorer = options.scorer(arguments)
    groups = {}
    for value, part in parts.items():
        own = copy(arguments)
        own.language = arguments.language or target_of(part.lp)
        with located(f"{arguments.group_by} {value}"):
            groups[value] = _compare(own, part, scorer)
    titled = {f"{arguments.group_by} {value}: ": each for value, each in groups.items()}
    whole = _compare(arguments, outputs, scorer, titled) if outputs else None
    parts_of_all = [whole] if whole else groups.values()
    study_options.tell_of_missing_scores(sum(len(own.left_out) for own in parts_of_all), "segments")
    tell_of_empty_outputs(
        (system.name, next(iter(system.metrics.values())).details)
        for comparison in parts_of_all
        for system in comparison.systems
    )
    _print(arguments, whole, groups, titled)


def _print(
    arguments: argparse.Namespace,
    whole: Comparison | None,
    groups: dict[str, Comparison],
    titled: dict[str, Comparison],
) -> None:
    tables, summary = [], []
    for prefix, comparison in (({"": whole} if whole else {}) | titled).items():
        for metric in comparison.systems[0].metrics:
            own = [shown.system_table(comparison, metric, is_ranking=arguments.all_pairs)]
            own += [shown.system_matrix(comparison, metric)] if arguments.matrix else []
            tables += [table._replace(title=prefix + table.title) for table in own]
        summary += [prefix + line for line in shown.comparison_summary(comparison)]
    first, more = whole or next(iter(groups.values())), None
    has_ranks = any(score.rank for score in first.systems[0].metrics.values())
    if arguments.format == "text" and not (arguments.details or arguments.matrix):
        more = "For more, add --details or --html FILE."
        more += " For ranks in clusters, add --all-pairs." * bool(first.tests and not has_ranks)
        if whole:
            summary = shown.comparison_summary(whole)
        else:  # The first line of each has its counts, and the others seldom differ.
            lines = (line for own in groups.values() for line in shown.comparison_summary(own)[1:])
            summary = list(dict.fromkeys(lines))
        tables = [table._replace(notes=[]) for table in tables]  # Those are the signatures.
        if sum(map(screen.height, tables)) > screen.ROWS and len(tables) > 1:
            tables = _overview(arguments, whole, groups)
            summary += [_MARKS] if first.tests and not arguments.all_pairs else []
    summary += [_RANKS] if has_ranks and len(first.systems) > 2 else []
    answer = shown.comparison_answer(whole, is_ranking=arguments.all_pairs) if whole else []
    data, rows = comparison_json(whole, groups), comparison_rows(whole, groups)
    study_options.print_results(arguments, data, rows, tables, summary, answer, more)


def _overview(
    arguments: argparse.Namespace, whole: Comparison | None, groups: dict[str, Comparison]
) -> list[Table]:
    """Each group by the first metric, and all the segments by every metric."""
    table = partial(shown.overview_table, is_ranking=arguments.all_pairs)
    tables = []
    if groups:
        parts = ({"(all)": whole} if whole else {}) | groups
        columns = {name: (own, next(iter(own.systems[0].metrics))) for name, own in parts.items()}
        metric = next(iter(columns.values()))[1]
        tables.append(table(f"{metric} by {arguments.group_by}", columns))
    if whole and len(metrics := whole.systems[0].metrics) > 1:
        title = "Every metric, on all segments" if groups else ""
        tables.append(table(title, {metric: (whole, metric) for metric in metrics}))
    return tables


def _compare(
    arguments: argparse.Namespace,
    outputs: Outputs,
    scorer: Any,
    groups: dict[str, Comparison] | None = None,
) -> Comparison:
    """Compare one group, or all the segments, whose page also shows the `groups` by title."""
    sample = sample_of_rows(outputs.references, outputs.sources)
    found = found_language([outputs.lp], sample)
    labels = study_options.metric_labels(arguments, outputs.scores, found)
    has_page, is_text = bool(arguments.html) and groups is not None, arguments.format == "text"
    # A page and a terminal rank every pair. One run serves the baseline too, given the same draws.
    adds_pairs = groups is not None and (has_page or is_text) and not arguments.all_pairs
    adds_pairs = adds_pairs and can_pair_all(outputs, arguments.resamples, arguments.confidence)
    noun = "item" if arguments.data else "line"
    with (
        placing_errors(lambda at, _: f"{noun} {outputs.items[at]}"),
        study_options.waiting(arguments),
    ):
        comparison: Comparison = scorer.compare(
            systems=outputs.hypotheses,
            references=outputs.references or None,
            sources=outputs.sources or None,
            metrics=list(labels),
            scores=outputs.scores,
            lower_is_better=arguments.lower_is_better,
            documents=outputs.documents or None,
            baseline=arguments.baseline,
            all_pairs=arguments.all_pairs or adds_pairs,
            force=True,
            **study_options.resampling(arguments),
        )
    comparison = study_options.relabelled(comparison, labels, "tests")
    if has_page:
        from paraeval.cli.systems_page import write_comparison

        kept = outputs.without(set(comparison.left_out))
        write_comparison(arguments, scorer, kept, labels, comparison, groups or {})
    return against_baseline(comparison, keeps_ranks=is_text) if adds_pairs else comparison


def _read(arguments: argparse.Namespace) -> tuple[Outputs | None, dict[str, Outputs]]:
    """Return all the segments, unless they are in several language pairs, and each group's."""
    study_options.check_page(arguments)
    judgments = read_systems(arguments)
    if isinstance(judgments, Outputs):
        return judgments, {}
    if not arguments.group_by:
        return align_systems(judgments), {}
    groups = align_groups(judgments)
    if len({group.lp for group in groups.values()}) == 1:
        return align_systems(judgments), groups
    if arguments.html:
        raise InputError("--html reports on one language pair: choose it with --lp")
    return None, groups
