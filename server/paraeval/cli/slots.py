"""`paraeval slots`: a Cold Start run or knowledge base, or relations against gold ones."""

import argparse
from dataclasses import replace
from pathlib import Path

from paraeval.cli.flags.annotation_options import add_analysis, responses, score, show
from paraeval.cli.flags.options import Flags
from paraeval.scorers.slots import reading
from paraeval.scorers.slots.relation_reading import is_docred, read_fills, read_labels
from paraeval.scorers.slots.report import print_relations, print_slots
from paraeval_client.errors import InputError

_POLICY = ("match", "unassessed", "duplicates")
_COLD_START_FLAGS = ("assessments", "query_ids", "rows", *_POLICY)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    Flags(parser).file("response", "a run, a knowledge base, or predicted relations", "RUN")
    key = parser.add_mutually_exclusive_group(required=True)
    key.add_argument("--queries", type=Path, metavar="XML", help="Cold Start LDC or SF queries")
    key.add_argument(
        "--labels", type=Path, metavar="GOLD", help="a gold relation per instance, or BIO tags"
    )
    key.add_argument(
        "--fills", type=Path, metavar="GOLD", help="gold subject, relation and filler, or DocRED"
    )

    tac = Flags(parser, "with --queries")
    tac.file("--assessments", "required", "TSV")
    tac.file("--query-ids", "the queries to score")
    meaning = "how a fill finds its assessment (default: exact, with both provenances)"
    tac.add("--match", meaning, choices=["exact", "string", "caseless"])
    tac.add("--unassessed", "(default: ignored)", choices=["ignored", "wrong"])
    tac.add("--duplicates", "(default: wrong)", choices=["ignored", "wrong"])
    tac.add("--rows", "print these rows too", choices=["sf", "ldc-max", "ldc-mean"])
    meaning = "the label for no relation (default: no_relation)"
    Flags(parser, "with --labels or --fills").name("--negative", meaning, "LABEL")
    add_analysis(parser)


def run(arguments: argparse.Namespace) -> None:
    for flag in ("negative",) if arguments.queries else _COLD_START_FLAGS:
        if getattr(arguments, flag) is not None:
            goes = "does not go" if arguments.queries else "only goes"
            raise InputError(f"--{flag.replace('_', '-')} {goes} with --queries")
    if arguments.queries:
        _score_cold_start(arguments)
    else:
        _score_relations(arguments)


def _score_cold_start(arguments: argparse.Namespace) -> None:
    if not arguments.assessments:
        raise InputError("--queries needs --assessments")
    encoding, listed = arguments.encoding, arguments.query_ids
    result = score(
        arguments,
        "slots",
        queries=reading.read_queries(arguments.queries, encoding),
        assessments=reading.read_assessments(arguments.assessments, encoding),
        run=reading.read_run(arguments.response, encoding),
        query_ids=reading.read_query_ids(listed, encoding) if listed else (),
        baseline=arguments.baseline and reading.read_run(arguments.baseline, encoding),
        **{name: choice for name in _POLICY if (choice := getattr(arguments, name))},
    )
    rows = {"sf": result.sf_rows, "ldc-max": result.ldc_max_rows, "ldc-mean": result.ldc_mean_rows}
    show(arguments, print_slots, result, rows.get(arguments.rows, []))


def _score_relations(arguments: argparse.Namespace) -> None:
    files = responses(arguments)
    if arguments.labels and not is_docred(arguments.labels, arguments.encoding):
        ids, sides = read_labels(arguments.labels, list(files.values()), arguments.encoding)
        given: list[object] = list(sides)
    else:
        paths = (arguments.fills or arguments.labels, *files.values())
        ids, given = [], [read_fills(path, arguments.encoding) for path in paths]
    result = score(
        arguments,
        "relations",
        **dict(zip(("key", *files), given, strict=True)),
        **({} if arguments.negative is None else {"negative": arguments.negative}),
    )
    if ids:
        named = [replace(error, instance=ids[int(error.instance) - 1]) for error in result.errors]
        result = replace(result, errors=named)
    show(arguments, print_relations, result)
