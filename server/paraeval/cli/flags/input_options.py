"""The flags that name hypotheses and references, and the blocks of segments that they give."""

import argparse
import sys
from collections.abc import Iterable, Iterator

from paraeval.cli.flags.options import SEVERAL, Flags, add_encoding
from paraeval.formats import segments
from paraeval.formats.aligned import (
    NO_SOURCES,
    AlignedFiles,
    aligned_blocks,
    document_block,
    whole_systems,
)
from paraeval.formats.language_pairs import target_of
from paraeval.formats.out_of_step import noting_shifts
from paraeval.formats.preprocessing import checked_blocks
from paraeval_client.errors import InputError

_ROLES = ("reference", "source", "system", "lp")


def add_aligned_files(parser: argparse.ArgumentParser, hypotheses: str) -> None:
    flags = Flags(parser)
    meaning = "references: lines, a WMT test set, subtitles, XLIFF, TMX or PO"
    flags.file("references", meaning, "REF", nargs="*")
    flags.file("-i --input", hypotheses, "HYP", **SEVERAL)
    flags.file("--source", "source texts, for the metrics that read them")
    Flags(parser, "input").count("-nr --num-refs", "tab-separated references on each line of REF")
    add_force(parser)
    # A command replaces `needs` with its metrics' own.
    parser.set_defaults(needs=("references",), whole_files=False)


def add_force(parser: argparse.ArgumentParser) -> None:
    Flags(parser, "input").switch("--force", "accept text that seems tokenised or wrapped")


def add_inputs(parser: argparse.ArgumentParser) -> None:
    add_aligned_files(parser, "each system's output (default: stdin)")
    meaning = (
        "instead of REF and HYP: one corpus in JSON, CSV, TSV, Parquet, WMT's XML or SGML, "
        "or fairseq's output, as a file, several shards or their folder"
    )
    Flags(parser).file("--data", meaning, **SEVERAL)
    meaning = "each of REF, HYP and --source is one text, such as an article or its summary"
    Flags(parser, "input").switch("--whole-files", meaning)
    add_encoding(parser)
    columns = Flags(parser, "columns of --data")
    columns.names("--hypothesis-column", "if it has an unusual name; or one for each system")
    for role in _ROLES:
        is_optional = role in ("system", "lp")
        columns.name(f"--{role}-column", "if it has an unusual name" + ", or none" * is_optional)


def check_inputs(arguments: argparse.Namespace) -> None:
    if arguments.data and (arguments.references or arguments.input or arguments.source):
        raise InputError("give either --data, or REF and -i HYP, not both")
    if arguments.data and arguments.num_refs:
        raise InputError("--num-refs is for REF; in --data, give each reference a column")
    if arguments.whole_files and (arguments.data or arguments.num_refs):
        raise InputError("--whole-files takes one text from each file, so no --data or --num-refs")
    # A named file may hold the sources too, which shows only once it is read.
    may_hold_them = (arguments.references or arguments.input) and not arguments.whole_files
    if not (arguments.data or arguments.source or may_hold_them) and "sources" in arguments.needs:
        raise InputError(NO_SOURCES)
    if not arguments.data and not arguments.references and "references" in arguments.needs:
        raise InputError(
            "name the reference files first, as in `REF -i HYP -m bleu`, or use --data"
        )
    if not arguments.data and not arguments.input and sys.stdin.isatty():
        raise InputError("name the hypotheses with -i HYP, or pipe them in")


def input_blocks(
    arguments: argparse.Namespace, columns: segments.SegmentColumns
) -> Iterator[segments.Block]:
    if arguments.data:
        paths = segments.data_files(arguments.data)
        blocks = segments.data_blocks(paths, columns, corpus_name(arguments), arguments.encoding)
    else:
        files = AlignedFiles(
            references=arguments.references,
            hypotheses=arguments.input,
            encoding=arguments.encoding,
            source=arguments.source,
            references_per_line=arguments.num_refs,
        )
        # `aligned_blocks` refuses to group plain files.
        is_whole = arguments.whole_files and not columns.group
        blocks = iter([document_block(files)]) if is_whole else aligned_blocks(files, columns)
    blocks = noting_shifts(blocks)
    return blocks if arguments.force else checked_blocks(blocks)


def aligned_systems(
    arguments: argparse.Namespace, group: str | None = None
) -> dict[str, segments.Block]:
    """Read `REF -i HYP` whole. Without -l, a test set's target language is used."""
    columns = segments.segment_columns([], {"group": group}, arguments.needs)
    columns = columns._replace(items=[segments.DOCUMENT_ID])
    if not (systems := whole_systems(input_blocks(arguments, columns))):
        raise InputError("there are no segments to score")
    default_to_target(arguments, (pair for own in systems.values() for pair in own.pairs))
    return systems


def default_to_target(arguments: argparse.Namespace, pairs: Iterable[str]) -> None:
    """Without -l, the language is the target of the language pairs, if they have only one."""
    if len(targets := set(map(target_of, set(pairs)))) == 1:
        arguments.language = arguments.language or targets.pop()


def data_columns(
    arguments: argparse.Namespace, group: str | None = None
) -> segments.SegmentColumns:
    names = {role: getattr(arguments, f"{role}_column") for role in _ROLES} | {"group": group}
    return segments.segment_columns(arguments.hypothesis_column, names, arguments.needs)


def corpus_name(arguments: argparse.Namespace) -> str:
    """What the system is called when `--data` names none."""
    first, *more = arguments.data
    return f"{first} and {len(more)} more" if more else str(first)
