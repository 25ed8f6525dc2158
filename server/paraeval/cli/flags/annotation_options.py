"""Flags that every scorer of annotations takes."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from paraeval.cli.flags import options
from paraeval.report.terminal import print_json


def add_key_and_response(parser: argparse.ArgumentParser, formats: str) -> None:
    parser.add_argument("key", type=Path, metavar="KEY", help=formats)
    parser.add_argument("response", type=Path, metavar="RESPONSE", help="the system's, likewise")


def add_analysis(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--baseline",
        type=Path,
        metavar="FILE",
        help="a second response to test against, with 1,000 draws unless --resamples is given",
    )
    options.add_resampling(parser, resamples=0)
    parser.add_argument("--errors", action="store_true", help="list the errors behind the scores")
    add_details(parser, "print the counts behind the scores, and every interval and test")
    options.add_common(parser)


def add_details(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument("--details", action="store_true", help=meaning)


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
