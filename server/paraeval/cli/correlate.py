"""`paraeval correlate`: how well metrics agree with human judgments."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from paraeval.cli.flags import input_options, options, study_options
from paraeval.cli.flags.options import Flags
from paraeval.cli.overwriting import check_outputs
from paraeval.formats.language_pairs import found_language
from paraeval.formats.places import placing_errors
from paraeval.report.terminal import tell
from paraeval.studies.correlate import study_tables
from paraeval.studies.correlate.score_files import write_score_files
from paraeval.studies.export import study_json, study_rows
from paraeval.studies.reading.judgments import (
    Judgments,
    Wanted,
    document_labels,
    language_sample,
    system_title,
    without_blanks,
)
from paraeval.studies.reading.mt_metrics_eval import EVERY_REFERENCE
from paraeval_client.errors import InputError
from paraeval_client.results.scores import empty_notice
from paraeval_client.results.studies import (
    HUMAN,
    STATISTICS,
    MetricTestName,
    Resampled,
    SingleStudy,
    SystemScoring,
    TaskSetName,
    UndefinedGroups,
)

_PASSED_ON = (
    *("first_reference", "include_humans", "single_references", "rank_humans", "tasks"),
    *("system_score", "undefined_groups", "resample", "human_gap", "rank_by"),
)
_ASK_FOR_TABLES = ("details", "matrix", "statistics", "single_references", "rank_humans")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE [--human NAME...] [-m SPEC...] [--scores NAME...] [options]"
    flags = Flags(parser)
    meaning = "a table with a row per system and item, or an mt-metrics-eval folder"
    flags.file("file", meaning, nargs="?")
    flags.names("--human", "the judgments' name, if there are several; each name gets a study")
    study_options.add_scores(parser)

    flags = Flags(parser, "the study")
    flags.name("--group-by", "also correlate within these groups (default: lp)", "COLUMN")
    flags.switch("--first-reference", "score against each row's first reference only")
    flags.switch("--include-humans", "keep judged human translations among the systems")
    flags.switch("--include-outliers", "in a folder, keep WMT's outlier systems")
    flags.switch("--single-references", "also study each single reference against all of them")
    flags.switch("--rank-humans", "also study whether metrics put human translations first")
    flags.add("--tasks", "run that year's official WMT tasks", choices=get_args(TaskSetName))
    meaning = "a system's corpus score, or the mean of its segments"
    flags.choice("--system-score", meaning, get_args(SystemScoring))

    flags = Flags(parser, "statistics")
    flags.names("--statistics", "which to print: any of %(choices)s", choices=STATISTICS)
    meaning = "test a level by the first of these that it has (default: pearson; pooled, kendall)"
    flags.names("--rank-by", meaning, choices=STATISTICS)
    meaning = "the test between metrics (default: perm-items, and in a folder wmt)"
    flags.add("--test", meaning, choices=get_args(MetricTestName))
    meaning = "how an item or group with no correlation counts"
    flags.choice("--undefined-groups", meaning, get_args(UndefinedGroups))
    flags.choice("--resample", "what the intervals generalise over", get_args(Resampled))
    meaning = "the least human difference that counts in kendall_like"
    flags.name("--human-gap", meaning, "POINTS", type=float, default=25.0)

    study_options.add_data(parser)
    input_options.add_force(parser)
    study_options.add_output(parser, resamples=1000)
    meaning = "also write the text metrics' scores as mt-metrics-eval reads them"
    Flags(parser, "output").file("--write-scores", meaning, "FOLDER")


def run(arguments: argparse.Namespace) -> None:
    study_options.check_page(arguments)
    every, judgments = _read(arguments)
    for role in ("system", "item"):
        if not any(getattr(row, role) for row in judgments.rows):
            tell(f"no column names the {role}; if there is one, choose it with --{role}-column")
    if missing := sum(row.is_missing for row in judgments.rows):
        tell(f"outputs with no translation or reference supplied count as unjudged: {missing:,}")
    humans = [judgments.human, *arguments.human[1:]]
    outside = {*judgments.scores, *judgments.system_scores} - {HUMAN, *arguments.human[1:]}
    if (arguments.metrics or not outside) and (
        empty := sum(not row.hypothesis.strip() for row in judgments.rows if not row.is_missing)
    ):
        tell(empty_notice([{"empty_hypotheses": empty}]))
    sample = language_sample(judgments.rows)
    found = found_language([row.lp for row in judgments.rows], sample)
    labels = study_options.metric_labels(arguments, outside, found)
    scorer = options.scorer(arguments)
    with placing_errors(lambda row, _: judgments.rows[row].place), study_options.waiting(arguments):
        study = scorer.correlate(
            **_columns(arguments, judgments),
            metrics=list(labels),
            force=True,
            lower_is_better=[
                HUMAN if name == judgments.human else name for name in arguments.lower_is_better
            ],
            **{name: getattr(arguments, name) for name in _PASSED_ON}
            | study_options.resampling(arguments),
        )
    studies = {
        human: _relabelled(each, labels)
        for human, each in zip(humans, [study, *study.more.values()], strict=True)
    }
    unscored = max(each.left_out["missing_scores"] for each in studies.values())
    study_options.tell_of_missing_scores(unscored, "rows")
    if arguments.first_reference:
        every, judgments = map(_with_first_reference, (every, judgments))
    if arguments.write_scores:
        write_score_files(arguments, every, studies[humans[0]], labels, scorer)
    if arguments.html:
        from paraeval.studies.pages.matching import Matcher
        from paraeval.studies.pages.study import write_study

        matcher = Matcher(scorer.explain, labels, sample, arguments.all_matches)
        write_study(arguments.html, studies[humans[0]], judgments, matcher, arguments.statistics)
    _print(arguments, studies)


def _read(arguments: argparse.Namespace) -> tuple[Judgments, Judgments]:
    """Return all the rows, and those to study. A folder brings mt-metrics-eval's defaults."""
    if not arguments.file:  # In `--human NAME FILE`, the flag has taken the file for a name.
        if len(arguments.human) < 2:
            raise InputError("name a file or folder of judgments first")
        arguments.file = Path(arguments.human.pop())
        check_outputs(arguments)
    arguments.human = list(filter(None, dict.fromkeys(arguments.human)))
    is_folder = arguments.file.is_dir()
    if arguments.html and arguments.human[1:]:
        raise InputError("--html reports on one column of judgments: give --human one name")
    arguments.test = arguments.test or ("wmt" if is_folder else "perm-items")
    arguments.include_humans |= bool(arguments.tasks)
    wanted = Wanted(
        human="".join(arguments.human[:1]),
        more_humans=arguments.human[1:],
        references=[EVERY_REFERENCE] if arguments.single_references else (),
        tasks=arguments.tasks,
        system_scores=is_folder and arguments.system_score != "mean",
    )
    every = study_options.read_data(arguments.file, arguments, wanted)
    outliers = sorted({system_title(row.system, row.lp) for row in every.rows if row.is_outlier})
    if arguments.include_outliers or not outliers:
        return every, every
    tell(f"outliers are left out, unless you give --include-outliers: {', '.join(outliers)}")
    return every, every._replace(rows=[row for row in every.rows if not row.is_outlier])


def _with_first_reference(judgments: Judgments) -> Judgments:
    return judgments._replace(
        rows=[
            row._replace(references=without_blanks(row.references)[:1]) for row in judgments.rows
        ],
        reference_names={lp: names[:1] for lp, names in judgments.reference_names.items()},
    )


def _print(arguments: argparse.Namespace, studies: dict[str, SingleStudy]) -> None:
    is_whole = arguments.format != "text" or any(vars(arguments)[flag] for flag in _ASK_FOR_TABLES)
    answer, tables, summary = [], [], []
    for human, study in studies.items():
        own = []
        for level in study_tables.shown_levels(study) if is_whole else ():
            own.append(study_tables.level_table(study, level, arguments.statistics))
            if arguments.matrix and level in study.ranked_by:
                own.append(study_tables.metric_matrix(study, level))
        own += study_tables.further_tables(study, human)
        prefix = f"{human}: " * (len(studies) > 1)
        own = [table._replace(title=prefix + table.title) for table in own]
        tables += own or [study_tables.overview_table(study, human)]
        answer += study_tables.study_answer(study, human)
        summary += study_tables.study_summary(study, human)
    data, rows, summary = study_json(studies), study_rows(studies), list(dict.fromkeys(summary))
    more = None if is_whole else "For intervals and other statistics, add --details or --html FILE."
    study_options.print_results(arguments, data, rows, tables, summary, answer, more)


def _columns(arguments: argparse.Namespace, judgments: Judgments) -> dict[str, object]:
    def column(field: str) -> list[Any] | None:
        cells = [getattr(row, field) for row in judgments.rows]
        return cells if any(cells) else None

    rows = judgments.rows
    has_references = all(row.references for row in rows)
    people = {
        name: [None if row.is_missing else row.scores[name] for row in rows]
        for name in [HUMAN, *arguments.human[1:]]
    }
    # WMT scores a system on the whole test set, of which people judged a part.
    is_whole = arguments.file.is_dir() and arguments.system_score != "mean"
    return {
        "human": people.pop(HUMAN),
        "more_humans": people,
        "system_scores": judgments.system_scores,
        "system_rows": [not row.is_missing for row in rows] if is_whole else None,
        "documents": document_labels(rows) or None,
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


def _relabelled(study: SingleStudy, labels: dict[str, str]) -> SingleStudy:
    def label(metric: str) -> str:
        return labels.get(metric, metric)

    def keyed(by_metric: dict[str, Any]) -> dict[str, Any]:
        return {label(metric): each for metric, each in by_metric.items()}

    return replace(
        study,
        metrics=keyed(study.metrics),
        tasks=[replace(t, values=keyed(t.values), ranks=keyed(t.ranks)) for t in study.tasks],
        tests=[replace(t, metric=label(t.metric), other=label(t.other)) for t in study.tests],
        single_references=[replace(s, metric=label(s.metric)) for s in study.single_references],
        humans=[replace(each, metric=label(each.metric)) for each in study.humans],
    )
