"""`paraeval table`: build, import and inspect paraphrase tables."""

import argparse
import shutil
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path

from paraeval.cli.flags.options import SEVERAL, Flags, add_actions, add_encoding, add_format
from paraeval.cli.flags.text_options import target_language
from paraeval.formats.paraphrases import read_paraphrases
from paraeval.languages import base_language
from paraeval.report.tables import print_description, print_paraphrases
from paraeval.report.terminal import print_json, tell
from paraeval.runtime.atomic import writing
from paraeval.runtime.resources import LOCAL
from paraeval.tables.catalog import find_table
from paraeval.tables.format import Manifest, Source, Table, open_table
from paraeval.tables.importing import import_table
from paraeval.tables.lookup import describe_table, look_up
from paraeval_client.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_actions(
        parser,
        ("build", "make a table from parallel text and dictionaries", _add_build, _build),
        ("import", "convert a METEOR, PPDB or TSV table", _add_import, _import),
        ("info", "show a table's sizes, sources and settings", _add_table, _info),
        ("lookup", "show a phrase's paraphrases", _add_lookup, _lookup),
    )


def run(arguments: argparse.Namespace) -> None:
    arguments.action(arguments)


def _add_build(parser: argparse.ArgumentParser) -> None:
    flags = Flags(parser)
    meaning = (
        "lines of `foreign TAB target [TAB Pharaoh links]`; a name such as news.en-de.tsv "
        "gives the columns' languages and order"
    )
    flags.file("corpora", meaning, "TSV", nargs="*")
    meaning = "a corpus as line-aligned files, FOREIGN TARGET [LINKS]; may be repeated"
    flags.file("--pair", meaning, **SEVERAL | {"action": "append"})
    meaning = "a wordnet's .tab file, FreeDict's .dict.dz, CC-CEDICT, EDICT, or TSV as for a corpus"
    flags.file("--dictionary", meaning, **SEVERAL)
    _add_making(parser, wordnet="add WordNet's synonyms, antonyms and irregular forms")
    meaning = "keep finished stages here (default: beside the output, until the build succeeds)"
    flags.file("--work", meaning, "FOLDER")


def _add_import(parser: argparse.ArgumentParser) -> None:
    Flags(parser).file("file", "plain or gzipped; its first line tells the format")
    _add_making(parser, wordnet="add WordNet's antonyms and irregular forms")


def _add_making(parser: argparse.ArgumentParser, wordnet: str) -> None:
    flags = Flags(parser)
    flags.file("-o --output", "the table to write", required=True)
    flags.name("-l --language", "of the table", "CODE", type=_language_code, default="en")
    flags.switch("--wordnet", f"{wordnet} (English only)")
    meaning = "credit the files whose names match, in the manifest; may be repeated"
    credit = ("PATTERN", "NAME", "LICENCE")
    flags.add("--source", meaning, nargs=3, action="append", default=[], metavar=credit)
    flags.name("--licence", "the table's own, for the manifest")
    add_encoding(parser)


def _add_table(parser: argparse.ArgumentParser) -> None:
    flags = Flags(parser)
    flags.add("table", "a table's file (default: the bundled table)", nargs="?")
    flags.name("-l --language", "of the bundled table (default: en)", "CODE", type=_language_code)
    flags.switch("--details", "print everything, and not just one screen")
    add_format(parser)


def _add_lookup(parser: argparse.ArgumentParser) -> None:
    Flags(parser).add("phrase", "in quotes if it has several words")
    _add_table(parser)
    Flags(parser).count("-n --top", "show the strongest N")


def _build(arguments: argparse.Namespace) -> None:
    try:
        from paraeval.tables.build.pipeline import Sources, build_table
    except ModuleNotFoundError as error:
        raise InputError(f"{error}; install ParaEval with its `build` extra") from None
    from paraeval.tables.build.corpora import describe_corpus
    from paraeval.tables.build.dictionaries import read_dictionary
    from paraeval.tables.build.workspace import Workspace

    groups = [[path] for path in arguments.corpora] + arguments.pair
    if not (groups or arguments.dictionary) or any(len(p) not in (2, 3) for p in arguments.pair):
        raise InputError(
            "give corpora as TSV files or as --pair FOREIGN TARGET [LINKS], or give --dictionary"
        )
    manifest = _manifest(arguments, list(chain(*groups, arguments.dictionary)))
    read_as = arguments.language, arguments.encoding
    sources = Sources(
        [describe_corpus(group, *read_as) for group in groups],
        [read_dictionary(path, *read_as) for path in sorted(arguments.dictionary)],
        arguments.wordnet,
    )
    folder = arguments.work or arguments.output.with_name(f".{arguments.output.name}.work")
    work = Workspace(folder, tell)
    with writing(f"in {folder}"), work.building(arguments.output):
        build_table(sources, arguments.output, manifest, work)
    if not arguments.work:
        shutil.rmtree(folder)
    _tell_written(arguments.output)


def _import(arguments: argparse.Namespace) -> None:
    manifest = _manifest(arguments, [arguments.file])
    listed = read_paraphrases(arguments.file, arguments.encoding)
    left_out = import_table(listed, arguments.output, manifest, arguments.wordnet)
    for cause, count in left_out.most_common():
        tell(f"left out {count:,}: {cause}")
    _tell_written(arguments.output)


def _info(arguments: argparse.Namespace) -> None:
    description = describe_table(_open(arguments.table, arguments.language))
    if arguments.format == "json":
        print_json(description)
    else:
        print_description(description, arguments.details)


def _lookup(arguments: argparse.Namespace) -> None:
    table = _open(arguments.table, arguments.language)
    paraphrases = look_up(table, arguments.phrase)[: arguments.top]
    if arguments.format == "json":
        print_json({"phrase": arguments.phrase, "paraphrases": paraphrases})
    elif paraphrases:
        print_paraphrases(paraphrases, arguments.details or bool(arguments.top))
    else:
        tell(f"the table has no paraphrase of {arguments.phrase!r}")


def _open(name: str | None, language: str | None = None) -> Table:
    name = name or "default"
    return find_table(LOCAL, name, language) or open_table(Path(name))


def _manifest(arguments: argparse.Namespace, inputs: list[Path]) -> Manifest:
    """Check the options that building and importing share, before any long work."""
    if arguments.output.exists() and not arguments.output.is_file():
        raise InputError(f"{arguments.output} is not a file; name the table to write")
    if arguments.wordnet and arguments.language != "en":
        raise InputError("--wordnet is for English tables only")
    names, sources = sorted(path.name for path in inputs), []
    for pattern, name, licence in arguments.source:
        if not (files := [file for file in names if fnmatch(file, pattern)]):
            raise InputError(f"--source {pattern}: no input file has such a name")
        sources.append(Source(name, licence, files))
    credited = {file for source in sources for file in source.files}
    sources += [Source(name, files=[name]) for name in names if name not in credited]
    if arguments.wordnet or any(name.endswith(".tab") for name in names):
        from paraeval.text.wordnet import open_wordnet

        edition = open_wordnet().edition
        sources.append(Source(f"WordNet {edition} (Princeton University)", "WordNet licence"))
    settings = {"licence": arguments.licence} if arguments.licence else {}
    return Manifest(arguments.language, sources, settings)


def _tell_written(path: Path) -> None:
    pairs = len(_open(str(path.absolute())).pairs)
    tell(f"wrote {path}: {pairs:,} pairs, {path.stat().st_size / 1e6:.1f} MB")


def _language_code(written: str) -> str:
    return base_language(target_language(written))
