"""`paraeval coref`: coreference within documents, and entity discovery across them."""

import argparse
from typing import Any, get_args

from paraeval.cli.flags import annotation_options
from paraeval.cli.flags.options import Flags
from paraeval.scorers.coreference.documents import Document, check_compatible, in_keys_terms
from paraeval.scorers.coreference.reading import read_coreference
from paraeval.scorers.coreference.report import print_coref
from paraeval_client.errors import InputError
from paraeval_client.results.coreference import EntityMention, Match, Singletons

_Annotations = dict[str, Document] | list[EntityMention]
_CONTENTS = {
    "entity_discovery": "entity discovery mentions",
    "corefud": "CoNLL-U mentions with heads",
    "coref": "chains within documents",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    annotation_options.add_key_and_response(
        parser, "CoNLL-2012, CorefUD's CoNLL-U, JSON Lines clusters, or TAC entity mentions"
    )
    flags = Flags(parser)
    meaning = "when two mentions are the same (default: head for CoNLL-U; others have only exact)"
    flags.add("--match", meaning, choices=get_args(Match))
    meaning = "entities with one mention (default: drop for CoNLL-U, and keep for other files)"
    flags.add("--singletons", meaning, choices=get_args(Singletons))
    annotation_options.add_analysis(parser)


def run(arguments: argparse.Namespace) -> None:
    key = read_coreference(arguments.key, arguments.encoding, is_key=True)
    function = _function_for(key)
    inputs = {"key": _argument(key)} | _choices(arguments, function)
    for side, path in annotation_options.responses(arguments).items():
        response = read_coreference(path, arguments.encoding)
        if (other := _function_for(response)) != function:
            first, second = (text for name, text in _CONTENTS.items() if name in (function, other))
            raise InputError(
                f"of {arguments.key} and {path}, one has {first} and the other {second}"
            )
        if isinstance(key, dict) and isinstance(response, dict):
            response = in_keys_terms(key, response, path)
            check_compatible(key, response, path)
        inputs[side] = _argument(response)
    result = annotation_options.score(arguments, function, **inputs)
    words = {name: each.words for name, each in key.items()} if isinstance(key, dict) else {}
    annotation_options.show(arguments, print_coref, result, words)


def _function_for(annotations: _Annotations) -> str:
    if isinstance(annotations, list):
        return "entity_discovery"
    return "coref" if next(iter(annotations.values())).headed_chains is None else "corefud"


def _argument(annotations: _Annotations) -> Any:
    if isinstance(annotations, list):
        return annotations
    return {name: each.headed_chains or each.chains for name, each in annotations.items()}


def _choices(arguments: argparse.Namespace, function: str) -> dict[str, str]:
    choices = {"match": arguments.match, "singletons": arguments.singletons}
    if function != "corefud" and choices.pop("match") not in (None, "exact"):
        raise InputError(
            f"--match {arguments.match} needs the mentions' heads, which only CoNLL-U files give"
        )
    return {name: choice for name, choice in choices.items() if choice}
