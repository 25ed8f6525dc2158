"""What the studies' commands share: their flags, their input and their ways to print."""

import argparse
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from paraeval.cli.flags import input_options, options, text_options
from paraeval.cli.flags.options import Flags
from paraeval.formats.output import write_csv
from paraeval.formats.preprocessing import check_rows
from paraeval.formats.segments import ANY_SOURCES
from paraeval.report.latex import latex_lines
from paraeval.report.screen import print_report
from paraeval.report.tabular import Table
from paraeval.report.terminal import print_json, progress, tell, visible
from paraeval.studies.reading.judgments import (
    NO_COLUMN,
    ROLES,
    Judgments,
    Wanted,
    read_judgments,
    read_system_columns,
)
from paraeval.studies.reading.mt_metrics_eval import read_test_set
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.results.analysis import Analysis
from paraeval_client.results.studies import Comparison

Result = TypeVar("Result", Comparison, Analysis)


def add_scores(parser: argparse.ArgumentParser) -> None:
    text_options.add_metrics(parser)
    flags = Flags(parser, "outside scores")
    meaning = (
        "columns of segment scores, such as COMET's; in a folder, files of metric-scores "
        "such as COMET, COMET-refA or '*-refA'. With outside scores, -m has no default"
    )
    flags.names("--scores", meaning)
    flags.names("--lower-is-better", "scores in which less is better")


def add_data(parser: argparse.ArgumentParser, *, column_per_system: bool = False) -> None:
    flags = Flags(parser, "tables and folders")
    flags.names("--lp", "keep only these language pairs", "PAIR")
    flags.names("--reference-names", "in a folder, which to use, or `all` (default: the standard)")
    flags.names("--exclude-systems", "systems to leave out, such as outliers")
    for role in ROLES:
        is_several = column_per_system and role == "hypothesis"
        meaning = "if it has an unusual name" + "; or one for each system" * is_several
        flags.name(f"--{role}-column", meaning, nargs="+" if is_several else 1)
    flags.name("--document-column", f"of the documents to resample whole, or {NO_COLUMN}")
    options.add_encoding(parser)
    parser.set_defaults(reads_all_texts=False)


def add_resampling(parser: argparse.ArgumentParser, resamples: int) -> None:
    options.add_resampling(parser, resamples)
    meaning = "of intervals; any tests are at one minus it"
    Flags(parser, "statistics").add("--confidence", meaning, type=float, default=0.95)


def add_output(parser: argparse.ArgumentParser, resamples: int) -> None:
    add_resampling(parser, resamples)
    Flags(parser).switch("--details", "print every table, and not just one screen")
    options.add_format(parser, ["csv", "latex"])
    Flags(parser, "output").switch("--matrix", "also print every pair's p-value")
    add_page(parser)
    options.add_server(parser)


def add_page(parser: argparse.ArgumentParser) -> None:
    Flags(parser).file("--html", "also write a report page")
    Flags(parser, "output").switch("--all-matches", "mark every output on the page, which is slow")


def check_page(arguments: argparse.Namespace) -> None:
    """Refuse an --html path that cannot be written, before any work is done."""
    if (page := arguments.html) and (page.is_dir() or not page.parent.is_dir()):
        raise InputError(f"--html {page}: name a file in a folder that exists")


def needed_texts(arguments: argparse.Namespace) -> set[str]:
    """What the metrics read, and any sources there are for a page or an analysis."""
    needs = text_options.needed_texts(arguments)
    return needs | {ANY_SOURCES} if arguments.reads_all_texts or arguments.html else needs


def read_data(path: Path, arguments: argparse.Namespace, wanted: Wanted) -> Judgments:
    """Read a table or a folder. Without -l, its target language is used."""
    columns = {role: own[0] for role in ROLES if (own := getattr(arguments, f"{role}_column"))}
    if arguments.reference_names and not path.is_dir():
        raise InputError("--reference-names is for folders; for a table, see --reference-column")
    has_scores = arguments.scores or (wanted.tasks and path.is_dir())
    wanted = replace(
        wanted,
        scores=arguments.scores,
        texts=bool(arguments.metrics or not has_scores or arguments.reads_all_texts),
        needs=needed_texts(arguments),
        group=arguments.group_by,
        pairs=arguments.lp,
        columns=columns,
        documents=arguments.document_column,
        references=arguments.reference_names or wanted.references,
        encoding=arguments.encoding,
        excluded=list(map(compose, arguments.exclude_systems)),
    )
    if len(arguments.hypothesis_column or ()) > 1:
        judgments = read_system_columns(path, wanted, arguments.hypothesis_column)
    else:
        judgments = (read_test_set if path.is_dir() else read_judgments)(path, wanted)
    if wanted.texts and not arguments.force:
        check_rows(path, ((row.system, row.hypothesis, row.references) for row in judgments.rows))
    input_options.default_to_target(arguments, (row.lp for row in judgments.rows))
    return judgments


def metric_labels(
    arguments: argparse.Namespace, scores: Collection[str], found: str
) -> dict[str, str]:
    """Map each full spec to the spec as typed, which labels its results."""
    if scores and not arguments.metrics:
        return {}
    if both := set(scores).intersection(arguments.metrics or ()):
        raise InputError(f"{min(both)!r} is in both -m and the outside scores; rename the scores")
    return {spec: typed for typed, spec in text_options.metric_specs(arguments, found).items()}


def relabelled(result: Result, labels: dict[str, str], pairs: str) -> Result:
    """Label the metrics as they were typed, in the systems and in the field named by `pairs`."""
    systems = [
        replace(system, metrics={labels.get(m, m): each for m, each in system.metrics.items()})
        for system in result.systems
    ]
    own = [
        replace(pair, metric=labels.get(pair.metric, pair.metric))
        for pair in getattr(result, pairs)
    ]
    changes: dict[str, Any] = {"systems": systems, pairs: own}
    return replace(result, **changes)


def waiting(arguments: argparse.Namespace) -> AbstractContextManager[object]:
    """A study in this process shows its own progress. Of a server's, only the time is known."""
    return progress("waiting for the server", None) if arguments.server else nullcontext()


def tell_of_missing_scores(count: int, noun: str) -> None:
    if count:
        tell(f"{noun} are left out where a score is missing: {count:,}")


def resampling(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("test", "resamples", "seed", "confidence")}


def print_results(
    arguments: argparse.Namespace,
    data: object,
    rows: Iterable[Iterable[object]],
    tables: Sequence[Table],
    summary: Sequence[str],
    answer: Sequence[str] = (),
    more: str | None = None,
) -> None:
    """The last two are for the terminal, as in `print_report`."""
    if arguments.format == "json":
        print_json(data)
    elif arguments.format == "csv":
        write_csv(sys.stdout, ([visible(c) if type(c) is str else c for c in row] for row in rows))
    elif arguments.format == "latex":
        print(*latex_lines(tables, summary), sep="\n")
    else:
        print_report(answer, tables, summary, more)
