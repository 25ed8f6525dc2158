"""Picks the command, and turns errors into messages."""

import argparse
import gc
import io
import os
import sys
from importlib import import_module

from paraeval import __version__
from paraeval.cli.flags.options import load_plugins
from paraeval.cli.helping import CommandParser
from paraeval.cli.lean_nltk import LeanNltk
from paraeval.cli.overwriting import check_outputs
from paraeval.runtime.atomic import writing
from paraeval.runtime.caller import stdout_has_results
from paraeval_client.errors import InputError, ParaEvalError
from paraeval_client.inputs import guarding_inputs

# Each has a module of its name here, with `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "score": "score translations or summaries",
    "explain": "show which words and paraphrases earned a score",
    "compare": "test whether systems differ",
    "analyse": "find what systems get wrong, and why one is better",
    "metrics": "say which metric to use, and list their options",
    "correlate": "measure how well metrics agree with people",
    "mbr": "choose among candidates by minimum Bayes risk",
    "serve": "run the gRPC server",
    "compile": "fill the cache, for an image or a shared folder",
    "table": "build, import and inspect paraphrase tables",
    "coref": "score coreference chains",
    "anaphora": "score anaphora resolution",
    "slots": "score slot filling and relation extraction",
    "templates": "score MUC-style templates",
    "entail": "score, predict and train entailment; find redundancy",
}
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
_OBJECTS_PER_COLLECTION = 50_000


def program() -> int:
    """`main`, for a process of its own, in which collecting garbage would mostly walk modules."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    sys.meta_path.insert(0, LeanNltk())
    try:
        return main()
    finally:
        gc.freeze()


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    arguments = _parser(chosen=words[0] if words else "").parse_args(words)
    from paraeval.report.terminal import running_command, visible  # `--help` can do without rich.

    if isinstance(sys.stdout, io.TextIOWrapper):  # Results are UTF-8 whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    stdout_has_results.set()
    try:
        # An error in writing any other file names that file.
        with running_command(), guarding_inputs(), writing("stdout or a temporary file"):
            load_plugins(arguments)
            check_outputs(arguments)
            arguments.run(arguments)
            sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        _drop_stdout()
    except (ParaEvalError, OSError) as error:
        print(f"paraeval {arguments.command}: {visible(str(error))}", file=sys.stderr)
        try:
            sys.stdout.flush()
        except OSError:
            _drop_stdout()
        return BAD_INPUT if isinstance(error, InputError | OSError) else FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        stdout_has_results.clear()
    return 0


def _drop_stdout() -> None:
    """Or Python would try to write it again as it exits, and fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="paraeval",
        description="Metrics for machine translation and summaries.",
        epilog="To begin: `paraeval score REF -i HYP`. `paraeval COMMAND --help` explains each.",
    )
    parser.add_argument("--version", action="version", version=f"paraeval {__version__}")
    commands = parser.add_subparsers(
        dest="command", required=True, metavar="COMMAND", parser_class=CommandParser
    )
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(f"paraeval.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
