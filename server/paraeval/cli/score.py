"""`paraeval score`: reads blocks of segments, scores each, and prints the corpus scores."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from paraeval.cli.flags import input_options, options, text_options
from paraeval.engine.corpus import CorpusTotals, samples_of
from paraeval.formats.language_pairs import found_language
from paraeval.formats.output import open_output
from paraeval.formats.segments import Block, SegmentColumns, data_files, item_columns
from paraeval.formats.text_files import Format, open_text
from paraeval.report import scores as report
from paraeval.report.segment_scores import SegmentFile, SegmentLines
from paraeval.report.terminal import progress
from paraeval_client.errors import InputError, MixedLanguagesError
from paraeval_client.samples import sample_of_rows

_COUNTED_BYTES = 200_000_000
"""A longer reference file is not read ahead to size the progress bar."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    input_options.add_inputs(parser)
    parser.add_argument("--item-column", metavar="NAME", help="in --data, the ids for -o to keep")
    parser.add_argument(
        "--group-by",
        metavar="COLUMN",
        help="also score each value of a column; in a WMT test set, doc, domain or origlang",
    )
    text_options.add_metrics(parser)
    options.add_format(parser, ["latex"])
    parser.add_argument("-b", "--score-only", action="store_true", help="print bare numbers")
    options.add_width(parser)
    parser.add_argument(
        "-sl", "--sentence-level", action="store_true", help="print each segment's scores"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="also write unrounded segment scores, as .jsonl, .csv or .tsv, with or without .gz",
    )
    options.add_server(parser)
    parser.add_argument(
        "--cluster",
        metavar="ADDRESS",
        help="score --data on a Dask scheduler's workers, or `local`",
    )
    parser.add_argument(
        "-j",
        "--jobs",
        type=options.at_least(1),
        metavar="N",
        help="threads, or workers of `--cluster local` (default: one per core)",
    )


def run(arguments: argparse.Namespace) -> None:
    arguments.needs = text_options.needed_texts(arguments)
    input_options.check_inputs(arguments)
    if arguments.sentence_level and arguments.format == "latex":
        raise InputError("-f latex is for corpus scores; leave out -sl")
    if arguments.cluster:
        _check_cluster(arguments)
    specs = text_options.metric_specs(arguments)
    output = SegmentFile(arguments.output, specs) if arguments.output else None
    scorer = _scorer(arguments, specs)
    columns = input_options.data_columns(arguments, arguments.group_by)
    if output:
        columns = columns._replace(items=item_columns(arguments.item_column))
    blocks = input_options.input_blocks(arguments, columns)
    # The first block tells the languages, and the columns that the output keeps.
    first = next(blocks, Block())
    if not arguments.metrics and not arguments.language:
        sample = sample_of_rows(first.references, first.sources)
        found = found_language(first.pairs, sample)
        specs = specs if found == "en" else text_options.metric_specs(arguments, found)
    output = output and replace(output, specs=specs, kept=list(first.kept))
    if arguments.cluster:
        scored = _score_on_cluster(arguments, specs, output, columns, first)
    else:
        blocks = chain([first] if first.lines else [], blocks)
        scored = _score_here(arguments, specs, output, scorer, blocks)
    systems = {name: scores.relabelled(specs) for name, scores in scored.items()}
    for name, scores in systems.items():
        report.tell_of_empty_outputs(name, scores.details_of_parts())
    if _is_json(arguments):
        report.print_scores_as_json(systems)
    elif not arguments.sentence_level:
        table = report.print_scores_as_latex if arguments.format == "latex" else report.print_scores
        (report.print_bare_scores if arguments.score_only else table)(systems, arguments.width)


def _is_json(arguments: argparse.Namespace) -> bool:
    return arguments.format == "json" and not arguments.score_only


def _score_here(
    arguments: argparse.Namespace,
    specs: dict[str, str],
    output: SegmentFile | None,
    scorer: Any,
    blocks: Iterator[Block],
) -> report.Systems:
    keep_segments = arguments.sentence_level and _is_json(arguments)
    totals = CorpusTotals(list(dict.fromkeys(specs.values())), keep_segments)
    writers: list[SegmentFile | SegmentLines] = [output] if output else []
    if arguments.sentence_level and not _is_json(arguments):
        writers.append(SegmentLines(specs, arguments.width, arguments.score_only))
    with ExitStack() as stack:
        outputs = [(writer, stack.enter_context(open_output(writer.path))) for writer in writers]
        for writer, file in outputs:
            writer.write_header(file)
        advance = stack.enter_context(progress("segments", _expected_segments(arguments)))
        for block in blocks:
            scores = totals.add(block, scorer.measure)
            for writer, file in outputs:
                writer.write(file, block, scores)
            advance(len(block.lines))
        try:
            return totals.results(scorer.finalize)
        except MixedLanguagesError:
            if arguments.sentence_level and not _is_json(arguments):  # No corpus score is printed.
                return {}
            raise


def _scorer(arguments: argparse.Namespace, specs: dict[str, str]) -> Any:
    """Return a client for `--server`, or else an engine. Both have `measure` and `finalize`."""
    if arguments.server:
        return options.scorer(arguments)
    from paraeval.engine.core import Engine

    engine = Engine(threads=arguments.jobs)
    for spec in specs.values():  # Refuse a wrong spec before waiting for input.
        engine.metric(spec)
    return engine


def _expected_segments(arguments: argparse.Namespace) -> int | None:
    if not arguments.references or arguments.whole_files or not sys.stderr.isatty():
        return None
    path = arguments.references[0]
    if not path.is_file() or path.stat().st_size > _COUNTED_BYTES:
        return None
    file = open_text(path, arguments.encoding)
    if file.format is not Format.LINES:
        return None
    return sum(1 for _ in file.lines) * max(1, len(arguments.input))


def _check_cluster(arguments: argparse.Namespace) -> None:
    if not arguments.data:
        raise InputError("--cluster scores --data files")
    for path in data_files(arguments.data):
        if not path.is_file():
            raise InputError(f"{path}: no such file; a cluster reads files that every worker sees")
    if arguments.sentence_level:
        raise InputError("with --cluster, write segment scores with --output FILE instead of -sl")
    if arguments.server:
        raise InputError("give either --cluster or --server (also set by PARAEVAL_SERVER)")


def _score_on_cluster(
    arguments: argparse.Namespace,
    specs: dict[str, str],
    output: SegmentFile | None,
    columns: SegmentColumns,
    first: Block,
) -> report.Systems:
    from paraeval.cluster.job import Job, run_job
    from paraeval.engine.batch_scorer import BatchScorer

    job = Job(
        BatchScorer(metrics=specs.values()),
        columns,
        input_options.corpus_name(arguments),
        arguments.encoding,
        output,
        arguments.force,
        samples_of(first),
    )
    return run_job(job, data_files(arguments.data), arguments.cluster, arguments.jobs)
