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
from paraeval.studies.compare import comparison_tables
from paraeval.studies.compare.verdicts import judged
from paraeval.studies.export import comparison_json, comparison_rows
from paraeval.studies.pages.standings import can_pair_all
from paraeval.studies.reading.systems import Outputs, align_groups, align_systems
from paraeval_client.errors import InputError
from paraeval_client.results.studies import Comparison, SystemTestName
from paraeval_client.samples import sample_of_rows

_RANKS = "A new rank starts at a system that one of the rank above beats."
_IN_BRACKETS = "Ranks are in brackets."
_MARKS = "b is the baseline; + is significantly better than it, and - significantly worse."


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
            own = [
                comparison_tables.system_table(comparison, metric, is_ranking=arguments.all_pairs)
            ]
            own += [comparison_tables.system_matrix(comparison, metric)] if arguments.matrix else []
            tables += [table._replace(title=prefix + table.title) for table in own]
        summary += [prefix + line for line in comparison_tables.comparison_summary(comparison)]
    answer = comparison_tables.comparison_answer(whole) if whole else []
    ranks = [_RANKS] if arguments.all_pairs and arguments.resamples else []
    if arguments.format != "text" or arguments.details or arguments.matrix:
        data, rows = comparison_json(whole, groups), comparison_rows(whole, groups)
        study_options.print_results(arguments, data, rows, tables, summary + ranks, answer)
        return
    # Unless it is the whole, the first comparison's counts of systems and segments are its own.
    first = whole or next(iter(groups.values()))
    notes = comparison_tables.comparison_summary(first)[0 if whole else 1 :] + ranks
    tables = [table._replace(notes=[]) for table in tables]  # They are the signatures.
    if sum(map(screen.height, tables)) > screen.ROWS and len(tables) > 1:
        tables = _overview(arguments, whole, groups)
        notes.insert(0, _IN_BRACKETS if arguments.all_pairs else _MARKS)
    clusters = "" if arguments.all_pairs else " For ranks in clusters, add --all-pairs."
    screen.print_screen(
        answer, tables, [*notes, f"For more, add --details or --html FILE.{clusters}"]
    )


def _overview(
    arguments: argparse.Namespace, whole: Comparison | None, groups: dict[str, Comparison]
) -> list[Table]:
    """Each group by the first metric, and all the segments by every metric."""
    table = partial(comparison_tables.overview_table, is_ranking=arguments.all_pairs)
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
    has_page = bool(arguments.html) and groups is not None
    # A page tests every pair. One run serves it and the baseline, if both take the same draws.
    for_page = has_page and not arguments.all_pairs
    for_page = for_page and can_pair_all(outputs, arguments.resamples, arguments.confidence)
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
            all_pairs=arguments.all_pairs or for_page,
            force=True,
            **study_options.resampling(arguments),
        )
    comparison = study_options.relabelled(comparison, labels, "tests")
    if has_page:
        from paraeval.cli.systems_page import write_comparison

        shown = outputs.without(set(comparison.left_out))
        write_comparison(arguments, scorer, shown, labels, comparison, groups or {})
    if for_page:
        baseline = comparison.systems[0].name
        return judged(comparison, [test for test in comparison.tests if test.baseline == baseline])
    return comparison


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
