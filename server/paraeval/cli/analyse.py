"""`paraeval analyse`: each system's problems, and where the gap between two comes from."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from paraeval.cli.flags import options, study_options
from paraeval.cli.flags.system_inputs import add_systems, read_systems
from paraeval.formats.language_pairs import found_language
from paraeval.formats.places import placing_errors
from paraeval.studies.analyse import analysis_tables
from paraeval.studies.export import analysis_json, analysis_rows
from paraeval.studies.reading.glossary_files import read_glossary
from paraeval.studies.reading.systems import Outputs, align_groups, align_systems
from paraeval_client.errors import InputError
from paraeval_client.files import STDIN
from paraeval_client.results.analysis import Analysis
from paraeval_client.samples import sample_of_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_systems(parser, group_by="also break the gaps down by")
    parser.add_argument(
        "--glossary",
        type=Path,
        metavar="FILE",
        help="terms and their translations, in the columns `source` and `target` of a table",
    )
    parser.add_argument(
        "--all-pairs", action="store_true", help="give every pair's gap, not only the baseline's"
    )
    parser.add_argument(
        "--examples",
        type=options.at_least(0),
        default=5,
        metavar="N",
        help="segments to print for each system and problem (default: %(default)s)",
    )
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
    outputs = _read(arguments)
    found = found_language([outputs.lp], sample_of_rows(outputs.references, outputs.sources))
    labels = study_options.metric_labels(arguments, outputs.scores, found)
    noun = "item" if arguments.data else "line"
    scorer, all_pairs = options.scorer(arguments), arguments.all_pairs
    if arguments.html:
        from paraeval.cli import systems_page as reports

        all_pairs = all_pairs or reports.has_every_gap(outputs, arguments.resamples)
    with placing_errors(lambda segment, _: f"{noun} {outputs.items[segment]}"):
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
            baseline=arguments.baseline,
            all_pairs=all_pairs,
            resamples=arguments.resamples,
            seed=arguments.seed,
            confidence=arguments.confidence,
            force=True,
        )
    analysis = study_options.relabelled(analysis, labels, "gaps")
    if arguments.html:
        reports.write_analysis(arguments, scorer, outputs, labels, analysis)
    baseline = analysis.systems[0].name
    asked = [gap for gap in analysis.gaps if arguments.all_pairs or gap.baseline == baseline]
    _print(arguments, replace(analysis, gaps=asked), outputs)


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


def _print(arguments: argparse.Namespace, analysis: Analysis, outputs: Outputs) -> None:
    tables = [analysis_tables.score_table(analysis), analysis_tables.problem_table(analysis)]
    if arguments.examples:
        flagged = (system for system in analysis.systems if system.findings)
        tables += [analysis_tables.finding_table(each, arguments.examples) for each in flagged]
    tables += [
        table for gap in analysis.gaps for table in analysis_tables.gap_tables(analysis, gap)
    ]
    data = analysis_json(analysis, outputs.items) if arguments.format == "json" else None
    study_options.print_results(arguments, data, analysis_rows(analysis, outputs.items), tables, [])
