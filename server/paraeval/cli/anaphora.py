"""`paraeval anaphora`: the tasks of the Anaphora Resolution Exercise."""

import argparse
from collections.abc import Mapping

from paraeval.cli.flags import annotation_options
from paraeval.scorers.anaphora.reading import read_anaphora
from paraeval.scorers.anaphora.report import print_anaphora
from paraeval.scorers.coreference.documents import Document, check_compatible
from paraeval_client.results.coreference import AnaphoraDocument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    annotation_options.add_key_and_response(
        parser,
        "JSON Lines with each document's id, language, links, chains, pleonastic, elliptical",
    )
    annotation_options.add_analysis(parser)


def run(arguments: argparse.Namespace) -> None:
    key = read_anaphora(arguments.key, arguments.encoding, is_key=True)
    sides = {"key": _annotations(key)}
    for side, path in annotation_options.responses(arguments).items():
        documents = read_anaphora(path, arguments.encoding)
        check_compatible(key, documents, path)
        sides[side] = _annotations(documents)
    result = annotation_options.score(arguments, "anaphora", **sides)
    words = {name: document.words for name, document in key.items()}
    annotation_options.show(arguments, print_anaphora, result, words)


def _annotations(documents: Mapping[str, Document]) -> dict[str, AnaphoraDocument]:
    return {
        name: AnaphoraDocument(
            links=document.links,
            chains=document.chains,
            pleonastic=document.pleonastic,
            elliptical=document.elliptical,
            language=document.language,
        )
        for name, document in documents.items()
    }
