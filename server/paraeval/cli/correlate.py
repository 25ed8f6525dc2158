"""`paraeval correlate`: how well metrics agree with human judgments."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from paraeval.cli.flags import input_options, options, study_options
from paraeval.formats.language_pairs import found_language
from paraeval.formats.places import placing_errors
from paraeval.report.terminal import tell
from paraeval.studies.correlate import study_tables
from paraeval.studies.correlate.score_files import write_score_files
from paraeval.studies.export import study_json, study_rows
from paraeval.studies.reading.judgments import Judgments, language_sample, without_blanks
from paraeval_client.results.scores import empty_notice
from paraeval_client.results.studies import (
    HUMAN,
    STATISTICS,
    MetricTestName,
    Resampled,
    Study,
    SystemScoring,
    UndefinedGroups,
)

_SWITCHES = {
    "first_reference": "score against each row's first reference only",
    "include_humans": "keep judged human translations among the systems",
    "single_references": "also study each single reference against all of them",
    "rank_humans": "also study whether metrics rank human translations above systems",
}
_CHOICES = {
    "system_score": (SystemScoring, "a system's corpus score, or the mean of its segments"),
    "undefined_groups": (UndefinedGroups, "how an item or group with no correlation counts"),
    "resample": (Resampled, "what the intervals generalise over"),
    "test": (MetricTestName, "the test between metrics"),
}
_PASSED_ON = (*_SWITCHES, *_CHOICES, "human_gap", "rank_by")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="JSON Lines, CSV or TSV with a row per system and item, or an mt-metrics-eval folder",
    )
    parser.add_argument(
        "--human", default="", metavar="NAME", help="the judgments' name, if there are several"
    )
    study_options.add_scores(parser)
    group = parser.add_argument_group("the study")
    group.add_argument(
        "--group-by", metavar="COLUMN", help="also correlate within these groups (default: lp)"
    )
    for name, summary in _SWITCHES.items():
        group.add_argument(_flag(name), action="store_true", help=summary)
    for name, (kind, summary) in _CHOICES.items():
        choices = get_args(kind)
        group.add_argument(
            _flag(name),
            choices=choices,
            default=choices[0],
            help=f"{summary} (default: %(default)s)",
        )
    statistics: dict[str, Any] = {"choices": STATISTICS, "metavar": "NAME", **options.SEVERAL}
    group.add_argument(
        "--statistics", help="which to print, with intervals: any of %(choices)s", **statistics
    )
    group.add_argument(
        "--rank-by",
        help="test a level by the first of these that it has (default: pearson; pooled, kendall)",
        **statistics,
    )
    group.add_argument(
        "--human-gap",
        type=float,
        default=25.0,
        metavar="POINTS",
        help="the least human difference that counts in kendall_like (default: %(default)g)",
    )
    study_options.add_data(parser)
    input_options.add_force(parser)
    study_options.add_output(parser, resamples=1000)
    parser.add_argument(
        "--write-scores",
        type=Path,
        metavar="FOLDER",
        help="also write the text metrics' scores as mt-metrics-eval reads them",
    )


def run(arguments: argparse.Namespace) -> None:
    study_options.check_page(arguments)
    judgments = study_options.read_data(
        arguments.file, arguments, arguments.human, arguments.group_by
    )
    for role in ("system", "item"):
        if not any(getattr(row, role) for row in judgments.rows):
            tell(f"no column names the {role}; if there is one, choose it with --{role}-column")
    if missing := sum(row.is_missing for row in judgments.rows):
        tell(f"outputs with no translation or reference supplied count as unjudged: {missing:,}")
    if (arguments.metrics or not judgments.scores) and (
        empty := sum(not row.hypothesis.strip() for row in judgments.rows if not row.is_missing)
    ):
        tell(empty_notice([{"empty_hypotheses": empty}]))
    sample = language_sample(judgments.rows)
    found = found_language([row.lp for row in judgments.rows], sample)
    labels = study_options.metric_labels(arguments, judgments.scores, found)
    scorer = options.scorer(arguments)
    with placing_errors(lambda row, _: judgments.rows[row].place):
        study = scorer.correlate(
            **_columns(judgments),
            metrics=list(labels),
            force=True,
            lower_is_better=[
                HUMAN if name == judgments.human else name for name in arguments.lower_is_better
            ],
            **{name: getattr(arguments, name) for name in _PASSED_ON}
            | study_options.resampling(arguments),
        )
    study = _relabelled(study, labels)
    if arguments.first_reference:
        judgments = judgments._replace(
            rows=[
                row._replace(references=without_blanks(row.references)[:1])
                for row in judgments.rows
            ],
            reference_names=judgments.reference_names[:1],
        )
    if arguments.write_scores:
        write_score_files(arguments, judgments, study, labels, scorer)
    if arguments.html:
        from paraeval.studies.pages.matching import Matcher
        from paraeval.studies.pages.study import write_study

        matcher = Matcher(scorer.explain, labels, sample)
        write_study(arguments.html, study, judgments, matcher, arguments.statistics)
    tables = []
    for level in study_tables.shown_levels(study):
        tables.append(study_tables.level_table(study, level, arguments.statistics))
        if arguments.matrix and level in study.ranked_by:
            tables.append(study_tables.metric_matrix(study, level))
    study_options.print_results(
        arguments,
        study_json(study),
        study_rows(study),
        tables + study_tables.further_tables(study, judgments.human),
        study_tables.study_summary(study, judgments.human),
    )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _columns(judgments: Judgments) -> dict[str, object]:
    def column(field: str) -> list[Any] | None:
        cells = [getattr(row, field) for row in judgments.rows]
        return cells if any(cells) else None

    rows = judgments.rows
    has_references = all(row.references for row in rows)
    return {
        "human": [None if row.is_missing else row.scores[HUMAN] for row in rows],
        "scores": {name: [row.scores[name] for row in rows] for name in judgments.scores},
        "hypotheses": column("hypothesis"),
        "references": column("references") if has_references else None,
        "sources": None if rows[0].source is None else [row.source for row in rows],
        "systems": column("system"),
        "items": column("item"),
        "language_pairs": column("lp"),
        "groups": column("group"),
        "is_human": column("is_human"),
    }


def _relabelled(study: Study, labels: dict[str, str]) -> Study:
    def label(metric: str) -> str:
        return labels.get(metric, metric)

    return replace(
        study,
        metrics={label(metric): each for metric, each in study.metrics.items()},
        tests=[replace(t, metric=label(t.metric), other=label(t.other)) for t in study.tests],
        single_references=[replace(s, metric=label(s.metric)) for s in study.single_references],
        humans=[replace(each, metric=label(each.metric)) for each in study.humans],
    )
