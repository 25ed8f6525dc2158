"""The flags that choose text metrics, and the metric specs that they stand for."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

from paraeval.cli.flags.options import Flags, add_plugin, scorer
from paraeval.languages.codes import read_language
from paraeval.metrics.defaults import default_metrics
from paraeval.metrics.registry import METRICS, metric_name
from paraeval.report.terminal import tell
from paraeval_client.combinations import Combination
from paraeval_client.errors import InputError
from paraeval_client.results.scores import MetricInfo
from paraeval_client.segments import DEFAULT_METRICS
from paraeval_client.specs import formula_of, written_parts


def add_metrics(
    parser: argparse.ArgumentParser, default: Sequence[str] = DEFAULT_METRICS, *, one: bool = False
) -> None:
    """Add -m, -l, -tok, -lc, --table and --plugin. The command also needs `add_server`."""
    flags = Flags(parser)
    meaning = "NAME, NAME:OPTION=VALUE,... or a formula; see `paraeval metrics` "
    meaning += f"(default: {' '.join(default)}{'' if one else '; out of English, chrf for ROUGE'})"
    if one:
        flags.name("-m --metric", meaning, "SPEC", dest="metrics", nargs=1)
    else:
        flags.names("-m --metrics", meaning, "SPEC", default=None)
    meaning = "such as de, or a pair such as en-de (default: that of the references)"
    flags.name("-l --language --language-pair", meaning, "CODE", type=target_language)
    flags = Flags(parser, "for some metrics")
    flags.name("-tok --tokenize", "BLEU's tokenizer")
    flags.switch("-lc --lowercase", "make BLEU ignore case")
    meaning = (
        "a paraphrase table: a file, a server's name for one, or none. "
        "Name several to choose between them with table=NAME in each spec"
    )
    flags.names("--table", meaning, "[NAME=]PATH", nargs=1)
    add_plugin(flags)
    parser.set_defaults(default_metrics=default)


def metric_specs(arguments: argparse.Namespace, found: str = "en") -> dict[str, str]:
    """Map each spec as typed, which labels its results, to the spec with the flags worked in.

    An option in the spec itself wins over a flag. The defaults suit -l, or else `found`.
    """
    tables = _tables(arguments)
    typed = arguments.metrics or _defaults(arguments, found)
    specs = {spec: _with_flags(spec, arguments, tables) for spec in typed}
    if (arguments.tokenize or arguments.lowercase) and "bleu" not in _names(specs):
        tell("-tok and -lc apply to bleu alone, as in sacrebleu; `paraeval metrics` lists options")
    return specs


def needed_texts(arguments: argparse.Namespace) -> set[str]:
    """What the metrics read besides hypotheses: `references`, `sources` or both."""
    metrics = _described(arguments, _names(arguments.metrics or ()))
    return {need for metric in metrics for need in metric.needs} or {"references"}


def is_higher_better(arguments: argparse.Namespace, spec: str) -> bool:
    """In a formula it always is."""
    names = set() if formula_of(spec) else {metric_name(spec)}
    return all(metric.higher_is_better for metric in _described(arguments, names))


def target_language(tag: str) -> str:
    """`en-de` is a pair and gives `de`; `pt-BR` is one language and gives `pt`."""
    try:
        return str(read_language(tag))
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _described(arguments: argparse.Namespace, names: set[str]) -> list[MetricInfo]:
    if not names:
        return []
    if arguments.server:  # A name that it lacks is refused later, with the spec.
        return [metric for metric in scorer(arguments).list_metrics() if metric.name in names]
    from paraeval.metrics.specs import describe_metric

    return list(map(describe_metric, names))


def _names(specs: Iterable[str]) -> set[str]:
    """The names of the metrics, and of the parts of any combinations."""
    parts = (Combination.read(formula_of(spec) or spec).specs for spec in specs)
    return {metric_name(spec) for own in parts for spec in own}


def _uses_table(spec: str) -> bool:
    return (name := metric_name(spec)) in METRICS and name.startswith(("paraeval-", "entailment"))


def _defaults(arguments: argparse.Namespace, found: str) -> list[str]:
    if tuple(arguments.default_metrics) != DEFAULT_METRICS:
        return list(arguments.default_metrics)
    return default_metrics(arguments.language or found, is_given=bool(arguments.language))


def _tables(arguments: argparse.Namespace) -> dict[str, str]:
    tables = {}
    for given in arguments.table:
        name, named, path = given.partition("=")
        if not named or Path(given).exists():
            name = path = given
        elif arguments.server:
            raise InputError("a server has its own tables: use `paraeval serve --table NAME=PATH`")
        if "," in path:
            raise InputError(f"--table {path}: a metric spec cannot hold a path with a comma")
        tables[name] = path
    return tables


def _with_flags(spec: str, arguments: argparse.Namespace, tables: dict[str, str]) -> str:
    name, listed = written_parts(spec)
    if formula := formula_of(spec):
        combination = Combination.read(formula)
        parts = {own: _with_flags(own, arguments, tables) for own in combination.specs}
        name, tables = f"({combination.written(parts)})", {}
    assignments = [part.partition("=") for part in listed.split(",") if part.strip()]
    own = [(option.strip(), value.strip()) for option, _, value in assignments]
    flags = {"language": arguments.language}
    if metric_name(spec) == "bleu":
        flags |= {"tokenize": arguments.tokenize, "lowercase": arguments.lowercase and "true"}
    if _uses_table(spec) and tables and "table" not in dict(own):
        if len(tables) > 1:
            raise InputError(f"choose a table in the spec, as in {name}:table={next(iter(tables))}")
        flags["table"] = next(iter(tables))
    added = [
        (option, value) for option, value in flags.items() if value and option not in dict(own)
    ]
    options = ",".join(
        f"{option}={tables.get(value, value) if option == 'table' else value}"
        for option, value in own + added
    )
    return f"{name}:{options}" if options else name
