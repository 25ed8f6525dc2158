"""`paraeval score`: reads blocks of segments, scores each, and prints the corpus scores."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from paraeval.cli.flags import input_options, options, text_options
from paraeval.cli.flags.options import Flags
from paraeval.engine.corpus import CorpusTotals, samples_of
from paraeval.formats.language_pairs import found_language
from paraeval.formats.output import open_output
from paraeval.formats.segments import Block, SegmentColumns, data_files, item_columns
from paraeval.formats.text_files import Format, open_text
from paraeval.report import scores as report
from paraeval.report.segment_scores import SegmentFile, SegmentLines
from paraeval.report.terminal import progress, shows_progress
from paraeval_client.errors import InputError, MixedLanguagesError
from paraeval_client.samples import sample_of_rows

_COUNTED_BYTES = 200_000_000
"""A longer reference file is not read ahead to size the progress bar."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s (REF... -i HYP... | --data FILE...) [-m SPEC...] [options]"
    input_options.add_inputs(parser)
    text_options.add_metrics(parser)
    options.add_format(parser, ["latex"])
    flags = Flags(parser)
    flags.switch("--details", "print every row and signature, and not just one screen")
    flags.switch("-b --score-only", "print bare numbers")
    flags.switch("-sl --sentence-level", "print each segment's scores")
    flags.name("--group-by", "also score each value of a column or attribute", "COLUMN")
    Flags(parser, "columns of --data").name("--item-column", "the ids for -o to keep")
    meaning = "also write unrounded segment scores, as .jsonl, .csv or .tsv, with or without .gz"
    Flags(parser, "output").file("-o --output", meaning)
    options.add_width(parser)
    options.add_server(parser)
    flags = Flags(parser, "where to work")
    flags.name("--cluster", "score --data on a Dask scheduler's workers, or `local`", "ADDRESS")
    flags.count("-j --jobs", "threads, or workers of `--cluster local` (default: one per core)")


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
    _print(arguments, {name: scores.relabelled(specs) for name, scores in scored.items()}, specs)


def _print(arguments: argparse.Namespace, systems: report.Systems, specs: dict[str, str]) -> None:
    first = next(iter(specs))
    parts = [(name, part) for name, scores in systems.items() for part in scores.parts()]
    report.tell_of_empty_outputs((name, part[first].details) for name, part in parts)
    report.tell_of_uncertain_claims([part for _, part in parts])
    if _is_json(arguments):
        report.print_scores_as_json(systems)
    elif arguments.sentence_level:
        pass  # The segments' scores have been printed.
    elif arguments.score_only:
        report.print_bare_scores(systems, arguments.width)
    elif arguments.format == "latex":
        report.print_scores_as_latex(systems, arguments.width)
    else:
        is_higher = len(systems) == 1 or text_options.is_higher_better(arguments, first)
        report.print_scores(
            systems, arguments.width, is_higher_better=is_higher, is_whole=arguments.details
        )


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
        ahead = list(islice(blocks, 2 if shows_progress() else 0))
        total = len(ahead[0].lines) if len(ahead) == 1 else _expected_segments(arguments)
        advance = stack.enter_context(progress("segments", total))
        # A block can take a model many minutes, and an engine tells of each part of it.
        measure = (scorer if arguments.server else scorer.watched(advance)).measure
        for block in chain(ahead, blocks):
            scores = totals.add(block, measure)
            for writer, file in outputs:
                writer.write(file, block, scores)
            if arguments.server:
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
    if not arguments.references or arguments.whole_files or not shows_progress():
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
