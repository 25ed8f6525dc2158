"""`paraeval anaphora`: the tasks of the Anaphora Resolution Exercise."""

import argparse

from paraeval.cli.flags import annotation_options
from paraeval.scorers.anaphora.reading import read_anaphora
from paraeval.scorers.anaphora.report import print_anaphora
from paraeval.scorers.coreference.documents import check_compatible


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = "JSON Lines with each document's id, language, links, chains, pleonastic, elliptical"
    annotation_options.add_key_and_response(parser, formats)
    annotation_options.add_analysis(parser)


def run(arguments: argparse.Namespace) -> None:
    key = read_anaphora(arguments.key, arguments.encoding, is_key=True)
    sides = {"key": key}
    for side, path in annotation_options.responses(arguments).items():
        sides[side] = read_anaphora(path, arguments.encoding)
        check_compatible(key, sides[side], path)
    inputs = {side: {name: sides[side][name].anaphora for name in sides[side]} for side in sides}
    result = annotation_options.score(arguments, "anaphora", **inputs)
    words = {name: document.words for name, document in key.items()}
    annotation_options.show(arguments, print_anaphora, result, words)
