"""`paraeval compile`: fills the cache, so that no later command has to."""

import argparse
import sys
from contextlib import suppress

from paraeval.cli.flags.options import Flags
from paraeval.engine import LOCAL_ENGINE
from paraeval.languages.codes import read_language
from paraeval.languages.model import known_languages
from paraeval.languages.screen import word_list
from paraeval.metrics.registry import METRICS, NEURAL
from paraeval.runtime.cache import UNSAVED, cache_folder
from paraeval_client.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags = Flags(parser)
    flags.names("-l --language", "also prepare these languages, besides English", "CODE")
    flags.names("-m --metrics", "also prepare what these need, such as a table=FILE", "SPEC")


def run(arguments: argparse.Namespace) -> None:
    def prepare(spec: str) -> None:
        LOCAL_ENGINE.score(hypotheses=["1 2"], references=["1 2"], sources=["1 2"], metrics=[spec])

    languages = dict.fromkeys(["en", *arguments.language])
    for language in languages:
        read_language(language)
    UNSAVED.clear()
    for language in languages:
        for name in METRICS.keys() - NEURAL - {"meteor"}:  # It is slow to load, and caches nothing.
            with suppress(InputError):  # Not every metric works in every language.
                prepare(f"{name}:language={language}")
    for code in known_languages():
        word_list(code)
    for spec in arguments.metrics:
        prepare(spec)
    if UNSAVED:
        raise InputError(UNSAVED[0])
    print(f"{cache_folder('')} has the tables and words of {', '.join(languages)}", file=sys.stderr)
