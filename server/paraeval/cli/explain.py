"""`paraeval explain`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from paraeval.cli.flags import input_options, options, text_options
from paraeval.engine.corpus import samples_of
from paraeval.formats.language_pairs import in_language, target_of
from paraeval.report.explanation import print_explanation
from paraeval.report.terminal import print_json, tell
from paraeval_client.errors import InputError
from paraeval_client.segments import DEFAULT_METRIC


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags = options.Flags(parser)
    flags.name("-H --hypothesis", "instead of files", "TEXT")
    flags.names("-r --reference", "one or more, with --hypothesis", "TEXT", default=None)
    flags.name("-S --source-text", "with --hypothesis, for a metric that reads it", "TEXT")
    input_options.add_inputs(parser)
    flags.count("--line", "of the files, as `score -sl` numbers them (default: the first segment)")
    flags.name("--system", "if the files hold several")
    text_options.add_metrics(parser, [DEFAULT_METRIC], one=True)
    flags.switch("--details", "print every reference, word and claim's evidence")
    options.add_format(parser)
    options.add_width(parser)
    flags.file("--html", "also write it as a web page")
    options.add_server(parser)


def run(arguments: argparse.Namespace) -> None:
    arguments.needs = text_options.needed_texts(arguments)
    hypothesis, references, source, pair, sample = _segment(arguments)
    [(typed, spec)] = text_options.metric_specs(arguments).items()
    explanation = options.scorer(arguments).explain(
        hypothesis=hypothesis,
        references=references or None,
        sources=source,
        metric=in_language(spec, target_of(pair)),
        language_sample=sample,
        force=arguments.force or bool(_files(arguments)),  # Files are checked as they are read.
    )
    if arguments.html:
        from paraeval.report.html.explanation import write_explanation

        write_explanation(arguments.html, explanation)
    if arguments.format == "json":
        print_json(explanation)
    else:
        print_explanation(explanation, typed, arguments.width, is_detailed=arguments.details)


def _files(arguments: argparse.Namespace) -> list[Path]:
    return [
        *arguments.references,
        *arguments.input,
        *arguments.data,
        *filter(None, [arguments.source]),
    ]


def _segment(
    arguments: argparse.Namespace,
) -> tuple[str, Sequence[str], str | None, str, list[str]]:
    """Return the hypothesis, references, source, language pair and corpus's sample, if any."""
    typed = [
        arguments.hypothesis is not None,
        bool(arguments.reference) or arguments.source_text is not None,
    ]
    if all(typed) and not _files(arguments):
        return arguments.hypothesis, arguments.reference, arguments.source_text, "", []
    if any(typed) or not _files(arguments):
        raise InputError(
            "give --hypothesis TEXT and --reference TEXT, or files as in `REF -i HYP --line 3`"
        )
    input_options.check_inputs(arguments)
    found, samples = [], dict[str, list[str]]()
    is_chosen, has_others, unit = bool(arguments.line), False, "line"
    # Read to the end, so that files out of step are refused here as they are by `score`.
    for block in input_options.input_blocks(arguments, input_options.data_columns(arguments)):
        arguments.line = arguments.line or block.lines[0]
        has_others, unit = has_others or block.lines[-1] != arguments.line, block.unit
        samples = samples_of(block, samples) | samples
        found += [
            (
                block.hypotheses[row],
                block.references[row],
                block.sources[row] if block.sources else None,
                own.pair,
                samples.get(own.pair, []),
            )
            for own, rows in block.by_slice().items()
            for row in rows
            if block.lines[row] == arguments.line and arguments.system in (None, own.system)
        ]
    if len(found) != 1:
        advice = "; name one system's file, or choose with --system" if found else ""
        advice += f" for the system {arguments.system!r}" if arguments.system and not found else ""
        raise InputError(f"{len(found)} segments are on line {arguments.line or 1}{advice}")
    if has_others and not is_chosen:
        tell(f"this is the first segment, at {unit} {arguments.line}; choose another with --line N")
    return found[0]
