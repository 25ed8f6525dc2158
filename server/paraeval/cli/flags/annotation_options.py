"""Flags that every scorer of annotations takes."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from paraeval.cli.flags import options
from paraeval.cli.flags.options import Flags
from paraeval.report.terminal import print_json


def add_key_and_response(parser: argparse.ArgumentParser, formats: str) -> None:
    flags = Flags(parser)
    flags.file("key", formats, "KEY")
    flags.file("response", "the system's, likewise", "RESPONSE")


def add_analysis(parser: argparse.ArgumentParser) -> None:
    flags = Flags(parser)
    meaning = "a second response to test against, with 1,000 draws unless --resamples is given"
    flags.file("--baseline", meaning)
    options.add_resampling(parser, resamples=0)
    flags.switch("--errors", "list the errors behind the scores")
    flags.switch("--details", "print the counts behind the scores, and every interval and test")
    options.add_common(parser)


def score(arguments: argparse.Namespace, function: str, **inputs: object) -> Any:
    """Call a scorer, here or on the server, with the inputs and the flags for its analysis."""
    flags = {name: getattr(arguments, name) for name in ("resamples", "seed", "errors")}
    return getattr(options.scorer(arguments), function)(**inputs, **flags)


def show(
    arguments: argparse.Namespace, print_text: Callable[..., None], result: object, *more: object
) -> None:
    """Print the result as JSON if that was asked for, or else with `print_text`."""
    if arguments.format == "json":
        print_json(result)
    else:
        print_text(result, *more, details=arguments.details)


def responses(arguments: argparse.Namespace) -> dict[str, Path]:
    """Return the files to score, by the keyword that each goes to."""
    files = {"response": arguments.response, "baseline": arguments.baseline}
    return {side: path for side, path in files.items() if path}
