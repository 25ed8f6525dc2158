"""The flags and files from which `compare` and `analyse` take several systems' outputs."""

import argparse
from collections import defaultdict
from pathlib import Path

from paraeval.cli.flags import input_options, study_options
from paraeval.cli.flags.options import SEVERAL, Flags
from paraeval.report.terminal import tell
from paraeval.studies.reading.judgments import NO_COLUMN, Judgments, Row, Wanted
from paraeval.studies.reading.systems import Outputs, labelled_rows, read_outputs
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines


def add_systems(parser: argparse.ArgumentParser, group_by: str) -> None:
    parser.usage = "%(prog)s (REF... -i BASELINE HYP... | --data FILE) [-m SPEC...] [options]"
    input_options.add_aligned_files(parser, "each system's output, the baseline first")
    meaning = "a table with a row per system and item, a WMT test set or folder"
    Flags(parser).file("--data", meaning)
    flags = Flags(parser, "input")
    flags.name("--baseline", "the system to set the others against (default: the first)", "SYSTEM")
    flags.name("--group-by", f"{group_by} each value of a column or attribute", "COLUMN")
    flags.file("--documents", "the document of each line, so that documents are resampled whole")
    meaning = "for each system in order a file with a score per line, or the output of comet-score"
    details = SEVERAL | {"action": "append", "metavar": ("NAME", "FILE")}
    Flags(parser, "outside scores").add("--score-files", meaning, **details)


def read_systems(arguments: argparse.Namespace) -> Outputs | Judgments:
    """Return the systems side by side, or as rows if those have labels to match or split by."""
    score_files = {name: list(map(Path, files)) for name, *files in arguments.score_files}
    if len(score_files) < len(arguments.score_files) or not all(score_files.values()):
        raise InputError("each --score-files takes a name of its own, and then a file per system")
    files = [*arguments.references, *arguments.input, *filter(None, [arguments.source])]
    files += [path for paths in score_files.values() for path in paths]
    if arguments.data:
        if files or arguments.documents:
            raise InputError(
                "give either --data, or REF, -i, --score-files and --documents, not both"
            )
        return _read_data(arguments)
    if arguments.exclude_systems or arguments.lp or (arguments.group_by and not arguments.input):
        raise InputError("--exclude-systems, --lp and --group-by choose among the rows of --data")
    if arguments.scores:
        raise InputError("--scores names columns of --data; files of scores go in --score-files")
    arguments.needs = study_options.needed_texts(arguments)
    has_texts = bool(arguments.references or arguments.source)
    if has_texts != bool(arguments.input) or not files:
        raise InputError("give `REF... -i BASELINE HYP...`, or --data, or --score-files")
    systems = {}
    if arguments.input:
        input_options.check_inputs(arguments)
        systems = input_options.aligned_systems(arguments, arguments.group_by)
    outputs = read_outputs(systems, score_files, arguments.encoding)
    if arguments.documents or arguments.document_column:
        outputs = outputs._replace(documents=_read_documents(arguments, len(outputs.items)))
    if any(own.groups or len(set(own.pairs)) > 1 for own in systems.values()):
        return labelled_rows(systems, outputs)
    return outputs


def _read_documents(arguments: argparse.Namespace, segments: int) -> list[str]:
    if arguments.document_column not in (None, NO_COLUMN):
        raise InputError("--document-column is for --data; for files, see --documents")
    if not (path := arguments.documents):
        return []
    lines = [" ".join(compose(line).split()) for line in read_lines(path, arguments.encoding)]
    if (named := len(lines) - lines.count("")) != segments or not all(lines[:segments]):
        raise InputError(
            f"{path} must name a document on each of {segments} lines, and has {named}"
        )
    return lines[:segments]


def _read_data(arguments: argparse.Namespace) -> Judgments:
    judgments = study_options.read_data(arguments.data, arguments, Wanted(None))
    if humans := sorted({row.system for row in judgments.rows if row.is_human}):
        tell(f"human translations are left out: {', '.join(humans)}")
    rows = [row for row in judgments.rows if not row.is_human]
    if absent := {(row.lp, row.item) for row in rows if row.is_missing}:
        tell(f"items are left out where a translation was not supplied: {len(absent):,}")
    rows = [row for row in rows if (row.lp, row.item) not in absent]
    if "sources" not in study_options.needed_texts(arguments) and _sources_differ(rows):
        tell("the sources are left out, since they differ between systems")
        rows = [row._replace(source=None) for row in rows]
    return judgments._replace(rows=rows)


def _sources_differ(rows: list[Row]) -> bool:
    sources = defaultdict(set)
    for row in rows:
        sources[row.lp, row.system].add((row.item, row.source))
    firsts: dict[str, object] = {}
    is_read = any(row.source for row in rows)
    return is_read and any(firsts.setdefault(lp, own) != own for (lp, _), own in sources.items())
