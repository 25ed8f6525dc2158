"""`paraeval entail`: score runs, recognise entailment, train a recogniser, and find redundancy."""

import argparse
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import accumulate, groupby
from typing import Any, get_args

from paraeval.cli.flags import annotation_options, options
from paraeval.cli.flags.options import Flags
from paraeval.cli.flags.text_options import target_language
from paraeval.formats.aligned import file_texts
from paraeval.formats.output import STDOUT, open_output
from paraeval.report.terminal import print_json, progress, tell
from paraeval.scorers.entailment.labels import Numbering, check_names
from paraeval.scorers.entailment.reading import Pair, read_pairs, read_run
from paraeval.scorers.entailment.report import print_redundancy, print_run, print_scores
from paraeval.scorers.entailment.ucd_sources import read_news, read_verbocean
from paraeval_client.errors import InputError
from paraeval_client.results.entailment import GoldLabel, Scope

_PAIRS = "RTE XML, JSON Lines, CSV or TSV"
_BLOCK_WORK = 25_000_000
"""Characters of text times characters of hypothesis in one call: about 500 sentence pairs."""
_INDEX = re.compile(r"\b(\w+)\[(\d+)\](?=: | has [\d,]+ \w+, and the limit)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_actions(
        parser,
        ("score", "score a run against gold labels", _add_score, _score),
        ("predict", "say whether each text entails its hypothesis", _add_predict, _predict),
        ("train", "fit a recogniser to labelled pairs", _add_train, _train),
        ("redundancy", "find the sentences that repeat information", _add_redundancy, _redundancy),
    )


def run(arguments: argparse.Namespace) -> None:
    arguments.action(arguments)


def _add_score(parser: argparse.ArgumentParser) -> None:
    flags = Flags(parser)
    flags.file("key", _PAIRS, "GOLD")
    flags.file("response", "an RTE run file, or records", "RUN")
    _add_numbering(parser)
    flags.switch("--two-way", "merge neutral and contradiction even if both files tell them apart")
    annotation_options.add_analysis(parser)


def _score(arguments: argparse.Namespace) -> None:
    encoding, numbering = arguments.encoding, _numbering(arguments)
    gold = read_pairs(arguments.key, encoding, texts=False, labels=True, numbering=numbering)
    files = annotation_options.responses(arguments)
    runs = {side: read_run(path, gold, encoding, numbering) for side, path in files.items()}
    if not arguments.two_way:
        written = [[answer.label for answer in run] for run in runs.values()]
        numbering = numbering.for_three_way([[pair.label for pair in gold], *written])
    key = [GoldLabel(pair.id, pair.entails, pair.task, numbering.word(pair.label)) for pair in gold]
    judged = {side: [each.judgement(numbering) for each in run] for side, run in runs.items()}
    with _naming_places(**{side: [each.place for each in run] for side, run in runs.items()}):
        result = annotation_options.score(
            arguments, "entail_score", key=key, two_way=arguments.two_way, **judged
        )
    annotation_options.show(arguments, print_scores, result)


def _add_predict(parser: argparse.ArgumentParser) -> None:
    flags = Flags(parser)
    flags.file("pairs", _PAIRS, "PAIRS")
    meaning = "a file from `train`, a Hugging Face model or its folder, or a server's name for one"
    flags.add("--model", meaning)
    parser.set_defaults(model="default")
    flags.switch("--evidence", "add it to the run as comments; json always has it")
    _add_common(parser)


def _predict(arguments: argparse.Namespace) -> None:
    pairs = read_pairs(arguments.pairs, arguments.encoding, texts=True, labels=False)
    scorer, is_json, predictions = options.scorer(arguments), arguments.format == "json", []
    with progress("pairs", len(pairs)) as advance:
        for block in _blocks(pairs):
            with _naming_pairs(block):
                result = scorer.entail_predict(
                    model=arguments.model,
                    evidence=arguments.evidence or is_json,
                    **_sides(block),
                    **_table_and_language(arguments),
                )
            predictions += result.predictions
            advance(len(block))
    ids = [pair.id for pair in pairs]
    if is_json:
        named = [{"id": name, **vars(each)} for name, each in zip(ids, predictions, strict=True)]
        print_json({"predictions": named, "signature": result.signature})
    else:
        print_run(ids, predictions)


def _blocks(pairs: list[Pair]) -> Iterator[list[Pair]]:
    work = accumulate((len(pair.text) + 100) * (len(pair.hypothesis) + 100) for pair in pairs)
    for _, block in groupby(zip(work, pairs, strict=True), lambda each: each[0] // _BLOCK_WORK):
        yield [pair for _, pair in block]


def _add_train(parser: argparse.ArgumentParser) -> None:
    flags = Flags(parser)
    flags.file("pairs", f"labelled: {_PAIRS}", "PAIRS", nargs="+")
    flags.file("-o --out", "the model's JSON file", "OUT", required=True)
    flags.choice("--recogniser", "the kind to fit", ["alignment", "ucd"])
    flags.switch("--contrasts", "also learn from copies of the hypotheses with one thing changed")
    _add_numbering(parser)
    _add_common(parser)
    ucd = Flags(parser, "for ucd, which also needs WordNet")
    ucd.file("--verbocean", "VerbOcean's relations between verbs")
    meaning = "folders with an article in each file, or files with one on each line"
    ucd.file("--news", meaning, "PATH", nargs="+", default=[])
    ucd.name("--news-encoding", "if it differs from --encoding")


def _train(arguments: argparse.Namespace) -> None:
    encoding, verbocean = arguments.encoding, arguments.verbocean
    numbering = _numbering(arguments)
    pairs = [
        pair
        for path in arguments.pairs
        for pair in read_pairs(path, encoding, texts=True, labels=True, numbering=numbering)
        if pair.entails is not None
    ]
    try:
        news = read_news(arguments.news, arguments.news_encoding or encoding)
    except InputError as error:
        raise InputError(str(error).replace("--encoding", "--news-encoding")) from None
    with open_output(arguments.out) as file, _naming_pairs(pairs):
        model = options.scorer(arguments).entail_train(
            labels=[pair.entails for pair in pairs],
            recogniser=arguments.recogniser,
            contrasts=arguments.contrasts,
            verbs=read_verbocean(verbocean, encoding) if verbocean else [],
            news=news,
            **_sides(pairs),
            **_table_and_language(arguments),
        )
        file.write(model.file)
    if arguments.format == "json" and arguments.out != STDOUT:
        print_json({"pairs": model.pairs, "accuracy": model.accuracy, "settings": model.settings})
    else:
        tell(f"fitted to {model.pairs:,} pairs; cross-validated accuracy {model.accuracy:.4f}")


def _add_redundancy(parser: argparse.ArgumentParser) -> None:
    flags = Flags(parser)
    flags.file("documents", "a summary or a document, as text", nargs="+")
    flags.switch("--lines", "each line is a summary of its own")
    meaning = (
        "compare all sentences, those within a document, or those across documents "
        "(default: all, or within for --lines)"
    )
    flags.add("--scope", meaning, choices=get_args(Scope))
    flags.switch("--details", "print every pair in full, and each document's score")
    _add_common(parser)


def _redundancy(arguments: argparse.Namespace) -> None:
    names, documents = [], []
    for path in arguments.documents:
        if arguments.lines:
            lines = list(file_texts(path, arguments.encoding))
            while lines and not lines[-1].strip():
                lines.pop()
            names += [f"{path}, line {number + 1}" for number in range(len(lines))]
            documents += lines
        else:
            names.append(str(path))
            documents.append("\n".join(file_texts(path, arguments.encoding)))
    scope = arguments.scope or ("within" if arguments.lines else "all")
    with _naming_places(documents=names):
        result = options.scorer(arguments).redundancy(
            documents=documents, scope=scope, **_table_and_language(arguments)
        )
    annotation_options.show(arguments, print_redundancy, result, names)


def _add_numbering(parser: argparse.ArgumentParser) -> None:
    numbers = parser.add_mutually_exclusive_group()
    numbers.add_argument(
        "--labels",
        metavar="NAME,NAME,...",
        help="the labels that 0, 1 and 2 stand for, such as entailment,neutral,contradiction",
    )
    numbers.add_argument(
        "--entails",
        type=int,
        choices=[0, 1],
        help="the number that means entailment (default: 1; Hugging Face's data sets use 0)",
    )


def _numbering(arguments: argparse.Namespace) -> Numbering:
    names = arguments.labels.split(",") if arguments.labels else []
    check_names(names)
    return Numbering(arguments.entails, names)


def _add_common(parser: argparse.ArgumentParser) -> None:
    flags = Flags(parser)
    flags.add("-l --language", "of the texts (default: en)", type=target_language)
    flags.add("--table", "a paraphrase table: a file, a server's name for one, or none")
    options.add_common(parser)


def _table_and_language(arguments: argparse.Namespace) -> dict[str, Any]:
    return {"table": arguments.table, "language": arguments.language}


def _sides(pairs: Sequence[Pair]) -> dict[str, list[str]]:
    return {
        "texts": [pair.text for pair in pairs],
        "hypotheses": [pair.hypothesis for pair in pairs],
    }


def _naming_pairs(pairs: Sequence[Pair]) -> AbstractContextManager[None]:
    places = [pair.place for pair in pairs]
    return _naming_places(texts=places, hypotheses=places)


@contextmanager
def _naming_places(**lists: Sequence[str]) -> Iterator[None]:
    """Make an error name the file and line in place of an index into one of these lists."""
    try:
        yield
    except InputError as error:
        found = _INDEX.search(str(error))
        if not found or found[1] not in lists:
            raise
        raise type(error)(str(error).replace(found[0], lists[found[1]][int(found[2])], 1)) from None
