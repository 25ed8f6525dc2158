"""`paraeval serve`."""

import argparse
import os
import shlex
from contextvars import Context
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, get_args

from paraeval.cli.flags.options import Flags
from paraeval.runtime.limits import Limits
from paraeval.runtime.resources import Kind
from paraeval.service.settings import Settings
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines

_NAMED = {
    "table": "a paraphrase table",
    "stopwords": "a stop-word list",
    "model": "an entailment model",
    "encoder": "the folder of a neural metric's model",
}
_LIMITS = {
    "characters": "characters in one text",
    "words": "words in one text, except for BLEU and chrF",
    "slow_words": "words in one text, for TER, METEOR and other slow scorers",
    "references": "references for one segment",
    "segments": "segments in one message",
    "cells": "cells in one matrix",
    "source_characters": "characters in one source text",
}
_LEVELS = ["debug", "info", "warning", "error"]


class _Flags(Flags):
    """Each takes its default from its environment variable, or else from `Settings`."""

    def add(self, flag: str, meaning: str, **details: Any) -> None:
        name = flag.removeprefix("--").replace("-", "_")
        default: Any = details.get("default") or getattr(Settings, name, None)
        if value := os.environ.get(f"PARAEVAL_{name.upper()}"):
            if details.get("action") == "store_true":
                default = value == "true"
            else:
                default = shlex.split(value) if "nargs" in details else value
        super().add(flag, meaning, **details | {"default": default})


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--listen ADDRESS] [options]"
    parser.epilog = "Each flag has an environment variable: --max-calls is PARAEVAL_MAX_CALLS."
    flags = _Flags(parser)
    flags.name("--listen", "HOST:PORT, or unix:PATH; port 0 picks a free one", "ADDRESS")
    for kind, what in _NAMED.items():
        flags.names(f"--{kind}", f"offer {what} under a name", "NAME=PATH")
    flags.names("--plugin", "offer this Python code's functions as metrics", "FILE_OR_MODULE")
    flags.name("--only", "offer just these metric specs and tasks", nargs="+")
    flags.name("--neural", "offer these neural metrics too, and load them now", "SPEC", nargs="+")
    flags.name("--warm", "load just these before reporting ready, and the rest later", nargs="*")

    flags = _Flags(parser, "security")
    flags.file("--tls-cert", "the server's PEM certificate chain")
    flags.file("--tls-key", "its private key")
    flags.file("--tls-client-ca", "require client certificates from it")
    flags.file("--token-file", "require one of its lines as a bearer token (or set PARAEVAL_TOKEN)")
    flags.switch("--insecure", "listen beyond loopback without those")

    flags = _Flags(parser, "capacity")
    flags.count("--threads", "for large calls (default: every core)")
    flags.count("--max-calls", "calls and streams at once", least=2)
    flags.count("--max-message-mb", "size of one request", least=4)
    flags.count("--max-memory-mb", "memory for the work of all calls together")
    flags.count("--max-references-mb", "memory for registered reference sets")
    for name, default in asdict(Limits()).items():
        flags.count(f"--max-{name.replace('_', '-')}", _LIMITS[name], default=default)

    flags = _Flags(parser, "operation")
    flags.name("--prometheus", "serve metrics over HTTP here", "HOST:PORT")
    flags.add("--log-level", "debug logs every call", choices=_LEVELS)
    flags.count("--drain-seconds", "time for calls to finish after SIGTERM", least=0)
    flags.switch("--exit-with-stdin", "stop when standard input ends")


def run(arguments: argparse.Namespace) -> None:
    given = vars(arguments)
    if arguments.log_level not in _LEVELS:
        raise InputError(f"PARAEVAL_LOG_LEVEL must be one of {', '.join(_LEVELS)}")
    settings = Settings(
        **{each.name: given[each.name] for each in fields(Settings) if each.name in given},
        named={kind: _named_paths(kind, given[kind] or []) for kind in get_args(Kind)},
        limits=Limits(**{each.name: given[f"max_{each.name}"] for each in fields(Limits)}),
        tokens=_tokens(arguments.token_file),
    )
    from paraeval.service.server import serve

    Context().run(serve, settings)  # Outside the command's own, which shows progress bars.


def _named_paths(kind: Kind, assignments: list[str]) -> dict[str, Path]:
    paths = {}
    for assignment in assignments:
        name, _, path = assignment.partition("=")
        if not name or not path:
            raise InputError(f"--{kind} takes NAME=PATH, not {assignment!r}")
        paths[name] = Path(path).expanduser()
        if kind != "model" and not paths[name].exists():  # A model may be a Hugging Face id.
            raise InputError(f"--{kind} {name}: {path} does not exist")
    return paths


def _tokens(path: Path | None) -> list[str]:
    # No flag takes the token itself, since any user can read a command line.
    if path is None and "PARAEVAL_TOKEN" not in os.environ:
        return []
    lines = read_lines(path) if path else [os.environ["PARAEVAL_TOKEN"]]
    tokens = [line.strip() for line in lines if line.strip()]
    if not tokens or not all(token.isascii() and token.isprintable() for token in tokens):
        raise InputError(f"{path or 'PARAEVAL_TOKEN'} must hold a token of printable ASCII")
    return tokens
