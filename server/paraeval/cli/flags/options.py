"""Declaring flags, and those that mean the same in every command."""

import argparse
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import paraeval
from paraeval_client.errors import InputError

SEVERAL: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
"""For a flag that takes several values, and may be repeated."""
_Action = tuple[
    str, str, Callable[[argparse.ArgumentParser], None], Callable[[argparse.Namespace], None]
]
"""Its name, its summary, what adds its flags, and what runs it."""


class Flags:
    """Adds flags by their kind. Each is given as its spellings, such as `-o --output`.

    Those under a `title` are the rarer ones, which a long `--help` only names.
    """

    def __init__(self, parser: argparse.ArgumentParser, title: str = "") -> None:
        groups = {"": parser} | {group.title: group for group in parser._action_groups}
        self._group = groups.get(title) or parser.add_argument_group(title)

    def add(self, flag: str, meaning: str, **details: Any) -> None:
        if (default := details.get("default")) or type(default) is int:
            meaning += " (default: %(default)s)"
        self._group.add_argument(*flag.split(), help=meaning, **details)

    def switch(self, flag: str, meaning: str) -> None:
        self.add(flag, meaning, action="store_true")

    def file(self, flag: str, meaning: str, metavar: str = "FILE", **details: Any) -> None:
        self.add(flag, meaning, type=Path, metavar=metavar, **details)

    def name(self, flag: str, meaning: str, metavar: str = "NAME", **details: Any) -> None:
        self.add(flag, meaning, metavar=metavar, **details)

    def names(self, flag: str, meaning: str, metavar: str = "NAME", **details: Any) -> None:
        self.name(flag, meaning, metavar, **SEVERAL | details)

    def count(self, flag: str, meaning: str, least: int = 1, default: object = None) -> None:
        self.add(flag, meaning, type=_at_least(least), metavar="N", default=default)

    def choice(self, flag: str, meaning: str, choices: Sequence[str]) -> None:
        """The first choice is the default."""
        self.add(flag, meaning, choices=choices, default=choices[0])


def add_actions(parser: argparse.ArgumentParser, *actions: _Action) -> None:
    """The function that runs the chosen action becomes the argument `action`."""
    subparsers = parser.add_subparsers(required=True, metavar="ACTION")
    for name, summary, add_flags, run in actions:
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(action=run)
        add_flags(subparser)


def add_server(parser: argparse.ArgumentParser) -> None:
    meaning = "ask a running server instead of working in-process (also PARAEVAL_SERVER)"
    Flags(parser, "where to work").name("--server", meaning, "ADDRESS")
    parser.set_defaults(server=os.environ.get("PARAEVAL_SERVER"))


def add_plugin(flags: Flags) -> None:
    meaning = "run this Python code, and offer its functions as metrics"
    flags.names("--plugin", meaning, "FILE_OR_MODULE", nargs=1)


def load_plugins(arguments: argparse.Namespace) -> None:
    for location in getattr(arguments, "plugin", None) or ():
        if getattr(arguments, "server", None):
            raise InputError("a server has its own plug-ins: use `paraeval serve --plugin FILE`")
        from paraeval.metrics.plugins import load_plugin

        load_plugin(location)


def scorer(arguments: argparse.Namespace) -> Any:
    """Return a client for `--server`, or else `paraeval`, which has the same methods."""
    if not arguments.server:
        return paraeval
    from paraeval_client import Client

    return Client(arguments.server)


def add_format(parser: argparse.ArgumentParser, more: Sequence[str] = ()) -> None:
    meaning = "how to print; json has every field, unrounded"
    Flags(parser).choice("-f --format", meaning, ["text", "json", *more])


def add_common(parser: argparse.ArgumentParser) -> None:
    add_format(parser)
    add_encoding(parser)
    add_server(parser)


def add_width(parser: argparse.ArgumentParser) -> None:
    meaning = "decimals (default: 1 for scores in percent, 4 for the rest)"
    Flags(parser, "output").name("-w --width", meaning, "N", type=int, choices=range(21))


def add_encoding(parser: argparse.ArgumentParser) -> None:
    Flags(parser, "input").add("-e --encoding", "of the input files", default="utf-8")


def add_resampling(parser: argparse.ArgumentParser, resamples: int) -> None:
    flags = Flags(parser, "statistics")
    flags.count("--resamples", "draws for intervals and tests; 0 for none", 0, default=resamples)
    flags.count("--seed", "for those draws", 0, default=0)


def _at_least(minimum: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if int(text) < minimum:
            raise argparse.ArgumentTypeError(f"must be at least {minimum}")
        return int(text)

    return whole_number
