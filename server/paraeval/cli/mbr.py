"""`paraeval mbr`."""

import argparse
import json
import math
import sys
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from paraeval.cli.flags import input_options, options, text_options
from paraeval.formats.candidates import Candidates, line_candidates, record_candidates, with_sources
from paraeval.formats.output import STDOUT, open_output
from paraeval.formats.places import located
from paraeval.formats.preprocessing import SAMPLED_TEXTS
from paraeval.report.terminal import progress, visible
from paraeval_client.errors import InputError
from paraeval_client.results.scores import Selection
from paraeval_client.samples import sample_of_rows
from paraeval_client.segments import DEFAULT_METRIC
from paraeval_client.wrapped import check_unwrapped

_SAMPLED_SETS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s (HYP -n N | HYP HYP... | --data FILE) [-m SPEC] [options]"
    flags = options.Flags(parser)
    meaning = "an n-best list, fairseq's output, one file with -n, or a file for each candidate"
    flags.file("candidates", meaning, "HYP", nargs="*")
    flags.count("-n --num-candidates", "lines in a row for each source")
    flags.file("--source", "a line for each set, for a metric that reads it")
    flags.file("--data", "records with the list `hypotheses`, and any `references` and `weights`")
    flags = options.Flags(parser, "samples")
    flags.file("-r --references", "samples to score against (default: the candidates)")
    flags.count("-nr --num-references", "as -n, for those samples")
    flags.file("--weights", "a line for each sample")
    meaning = "weights are natural log probabilities; without --weights, an n-best list's scores"
    flags.switch("--log-weights", meaning)
    options.add_common(parser)
    input_options.add_force(parser)
    text_options.add_metrics(parser, [DEFAULT_METRIC], one=True)


def run(arguments: argparse.Namespace) -> None:
    write = _write_json if arguments.format == "json" else _write_lines
    with open_output(STDOUT) as file:
        sets = _candidates(arguments)
        if arguments.source:
            sets = with_sources(sets, arguments.source, arguments.encoding)
        write(file, _select(arguments, sets))


def _candidates(arguments: argparse.Namespace) -> Iterator[Candidates]:
    paths, size = arguments.candidates, arguments.num_candidates
    lines = (paths, size, arguments.references, arguments.num_references, arguments.weights)
    if arguments.data:
        if any(lines):
            raise InputError("--data holds the candidates, references and weights; name no others")
        reads_source = not arguments.source and "sources" in text_options.needed_texts(arguments)
        return record_candidates(arguments.data, arguments.encoding, reads_source)
    if not paths:
        raise InputError("give one file and -n N, or several line-aligned files, or --data FILE")
    if arguments.num_references and not arguments.references:
        raise InputError("-nr counts the lines of --references FILE")
    return line_candidates(*lines, arguments.encoding)


def _check_texts(sets: list[Candidates]) -> None:
    for side in ("hypotheses", "references"):
        texts = [text for each in sets for text in getattr(each, side) or ()]
        names = sets[0].place, ""
        check_unwrapped(texts, names=names, is_one_segment=len(sets) == 1, rows=SAMPLED_TEXTS)


def _select(arguments: argparse.Namespace, sets: Iterator[Candidates]) -> Iterator[Selection]:
    [spec] = text_options.metric_specs(arguments).values()
    first = list(islice(sets, _SAMPLED_SETS))
    mbr, run_each = _selector(arguments, spec, len(first))
    if not first:
        raise InputError("there are no candidates to choose from")
    if not arguments.force:
        _check_texts(first)
    sample = _language_sample(first, text_options.needed_texts(arguments))

    def select(each: Candidates) -> Selection:
        with located(each.place):
            selection: Selection = mbr(
                hypotheses=each.hypotheses,
                references=each.references,
                sources=each.source,
                weights=_exponentiated(each) if arguments.log_weights else each.weights,
                metric=spec,
                language_sample=sample,
                force=True,
            )
        return selection

    with progress("sets", len(first) if len(first) < _SAMPLED_SETS else None) as advance:
        for selection in run_each(select, chain(first, sets)):
            yield selection
            advance(1)


def _selector(arguments: argparse.Namespace, spec: str, sets: int) -> tuple[Any, Any]:
    """Return `mbr`, and a `map` to run it with. A bad spec is refused here, and not in a set."""
    scorer = options.scorer(arguments)
    if arguments.server:
        scorer.measure(hypotheses=[], metrics=[spec])
        return scorer.mbr, map
    engine = scorer.Engine()
    if engine.metric(spec).runs_model or sets < engine.threads:
        return scorer.mbr, map
    # A usual set is too small to share between threads, so each thread takes whole sets.
    return partial(scorer.mbr, engine=scorer.Engine(threads=1)), engine.map


def _language_sample(sets: list[Candidates], needs: set[str]) -> list[str]:
    """It decides for sets too short to tell. Without references, the candidates stand for them."""
    rows = [each.references or each.hypotheses for each in sets if "references" in needs]
    return sample_of_rows(rows, [each.source for each in sets if each.source])


def _exponentiated(candidates: Candidates) -> list[float] | None:
    given = candidates.weights or candidates.model_scores
    if not given:
        return candidates.weights
    logarithms = [logarithm for logarithm in given if logarithm is not None]
    if len(logarithms) < len(given):
        raise InputError("a candidate has no score to weight it by; give --weights FILE")
    if (largest := max(logarithms)) == -math.inf:
        raise InputError("every log weight is -inf, so no sample counts")
    return [math.exp(logarithm - largest) for logarithm in logarithms]


def _write_lines(file: IO[str], selections: Iterator[Selection]) -> None:
    for selection in selections:
        line = selection.hypothesis.replace("\r\n", " ").replace("\n", " ")
        file.write((visible(line) if sys.stdout.isatty() else line) + "\n")


def _write_json(file: IO[str], selections: Iterator[Selection]) -> None:
    file.write('{"selections": [')
    for at, selection in enumerate(selections):
        file.write((",\n  " if at else "\n  ") + json.dumps(asdict(selection), allow_nan=False))
    file.write("\n]}\n")
