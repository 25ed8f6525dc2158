"""`paraeval analyse`: each system's problems, and where the gap between two comes from."""

import argparse
import sys
from dataclasses import replace

from paraeval.cli.flags import options, study_options
from paraeval.cli.flags.system_inputs import add_systems, read_systems
from paraeval.formats.language_pairs import found_language
from paraeval.formats.places import placing_errors
from paraeval.studies.analyse import analysis_tables
from paraeval.studies.export import analysis_json, analysis_rows
from paraeval.studies.reading.glossary_files import read_glossary
from paraeval.studies.reading.systems import Outputs, align_groups, align_systems
from paraeval.studies.scores import check_among
from paraeval_client.errors import InputError
from paraeval_client.files import STDIN
from paraeval_client.results.analysis import Analysis
from paraeval_client.samples import sample_of_rows

_EXAMPLES, _MOST_DETAILED = 5, 2
_MORE = "For more, add --details [SYSTEM...] or --html FILE. For doubtful problems, add --doubtful."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_systems(parser, group_by="also break the gaps down by")
    flags = options.Flags(parser)
    flags.file("--glossary", "terms and their translations, in columns `source` and `target`")
    flags.switch("--doubtful", "also list likely false alarms, and every kind in any language")
    flags.name("--details", "print examples and gaps: of these, or of all", "SYSTEM", nargs="*")
    flags.count("--examples", f"to print for each system and problem (default: {_EXAMPLES})", 0)
    flags.switch("--all-pairs", "give every pair's gap, not only the baseline's")
    study_options.add_scores(parser)
    study_options.add_data(parser, column_per_system=True)
    study_options.add_resampling(parser, resamples=1000)
    options.add_format(parser, ["csv"])
    study_options.add_page(parser)
    options.add_server(parser)
    parser.set_defaults(reads_all_texts=True)


def run(arguments: argparse.Namespace) -> None:
    study_options.check_page(arguments)
    glossary = arguments.glossary and read_glossary(arguments.glossary, arguments.encoding)
    outputs = _with_scores(arguments, _read(arguments))
    detailed = _detailed(arguments, list(outputs.hypotheses))
    found = found_language([outputs.lp], sample_of_rows(outputs.references, outputs.sources))
    labels = study_options.metric_labels(arguments, outputs.scores, found)
    noun = "item" if arguments.data else "line"
    scorer, all_pairs = options.scorer(arguments), arguments.all_pairs
    if arguments.html:
        from paraeval.cli import systems_page as reports

        all_pairs = all_pairs or reports.has_every_gap(outputs, arguments.resamples)
    needs_intervals = detailed or arguments.html or arguments.format == "json"
    with (
        placing_errors(lambda at, _: f"{noun} {outputs.items[at]}"),
        study_options.waiting(arguments),
    ):
        analysis = scorer.analyse(
            systems=outputs.hypotheses,
            references=outputs.references or None,
            sources=outputs.sources if any(outputs.sources) else None,
            metrics=list(labels),
            scores=outputs.scores,
            lower_is_better=arguments.lower_is_better,
            language=arguments.language,
            glossary=glossary,
            groups={arguments.group_by: outputs.groups} if arguments.group_by else None,
            documents=outputs.documents or None,
            baseline=arguments.baseline,
            all_pairs=all_pairs,
            doubtful=arguments.doubtful,
            resamples=arguments.resamples if needs_intervals else 0,
            seed=arguments.seed,
            confidence=arguments.confidence,
            force=True,
        )
    analysis = study_options.relabelled(analysis, labels, "gaps")
    if arguments.html:
        reports.write_analysis(arguments, scorer, outputs, labels, analysis)
    baseline = analysis.systems[0].name
    asked = [gap for gap in analysis.gaps if arguments.all_pairs or gap.baseline == baseline]
    _print(arguments, replace(analysis, gaps=asked), outputs, detailed)


def _read(arguments: argparse.Namespace) -> Outputs:
    has_texts = arguments.references or arguments.source
    if has_texts and not (arguments.input or arguments.data or sys.stdin.isatty()):
        arguments.input = [STDIN]
    if not arguments.data and not (has_texts and arguments.input):
        raise InputError("give `REF... -i HYP...`, or --data")
    read = read_systems(arguments)
    if isinstance(read, Outputs):
        return read
    if len(pairs := sorted({row.lp for row in read.rows})) > 1:
        raise InputError(f"an analysis is of one language pair: choose --lp {' or '.join(pairs)}")
    if not any(row.system for row in read.rows):
        read = read._replace(rows=[row._replace(system=str(arguments.data)) for row in read.rows])
    if arguments.group_by:
        align_groups(read)  # Refuses an item that is in different groups for different systems.
    return align_systems(read)


def _with_scores(arguments: argparse.Namespace, outputs: Outputs) -> Outputs:
    """Without items' names, leaving a line out would shift the numbers of those after it."""
    columns = [column for own in outputs.scores.values() for column in own.values()]
    missing = {at for column in columns for at, score in enumerate(column) if score is None}
    if missing and not arguments.data:
        raise InputError(f"--score-files: the score of line {min(missing) + 1} is missing")
    study_options.tell_of_missing_scores(len(missing), "items")
    return outputs.without(missing)


def _detailed(arguments: argparse.Namespace, systems: list[str]) -> list[str]:
    """The systems whose examples and gaps are printed."""
    if arguments.details:
        check_among(arguments.details, systems, "--details")
        return list(arguments.details)
    return systems if _asks_for_more(arguments) or len(systems) <= _MOST_DETAILED else []


def _asks_for_more(arguments: argparse.Namespace) -> bool:
    is_asked = arguments.details is not None or arguments.examples is not None
    return bool(is_asked or arguments.all_pairs or arguments.group_by)


def _print(
    arguments: argparse.Namespace, analysis: Analysis, outputs: Outputs, detailed: list[str]
) -> None:
    more = None if _asks_for_more(arguments) else _MORE
    tables = [analysis_tables.overview(analysis)]
    if examples := (1 if more else _EXAMPLES) if arguments.examples is None else arguments.examples:
        flagged = (each for each in analysis.systems if each.findings and each.name in detailed)
        tables += [analysis_tables.finding_table(each, examples) for each in flagged]
    for gap in analysis.gaps:
        if gap.system in detailed or (arguments.all_pairs and gap.baseline in detailed):
            tables += analysis_tables.gap_tables(analysis, gap)
    answer, notes = analysis_tables.answer(analysis), analysis.notes if detailed else []
    data = analysis_json(analysis, outputs.items) if arguments.format == "json" else None
    rows = analysis_rows(analysis, outputs.items)
    study_options.print_results(arguments, data, rows, tables, notes, answer, more)
