"""`paraeval metrics`."""

import argparse
import math

from paraeval.cli.flags import options
from paraeval.metrics.registry import METRICS, NEURAL, USUAL, metric_name
from paraeval.report.screen import print_report
from paraeval.report.tabular import Table, print_tables
from paraeval.report.terminal import print_json
from paraeval_client.errors import InputError
from paraeval_client.results.scores import MetricInfo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags = options.Flags(parser)
    flags.name("names", "show these metrics' ranges and options", nargs="*")
    flags.switch("--details", "list every metric's range, and the paraphrase tables")
    options.add_plugin(flags)
    options.add_format(parser)
    options.add_server(parser)


def run(arguments: argparse.Namespace) -> None:
    scorer = options.scorer(arguments)
    offered = {metric.name: metric for metric in scorer.list_metrics()}
    arguments.names = list(map(metric_name, arguments.names))
    for name in arguments.names:
        if name not in offered:
            raise InputError(f"unknown metric {name!r}; choose from {', '.join(offered)}")
    metrics = [offered[name] for name in arguments.names or offered]
    if arguments.format == "json":
        plain = [vars(each) | {"minimum": _finite(each.minimum)} for each in metrics]
        print_json({"metrics": plain, "tables": scorer.list_tables()})
    elif arguments.names:
        print_tables(map(_options, metrics), [])
    elif arguments.details:
        rows = [[each.name, _range(each), _needs(each), each.description] for each in metrics]
        tables = [[each.name, each.language, f"{each.pairs:,}"] for each in scorer.list_tables()]
        listing = Table("", ["metric", "range", "needs", "measures"], rows, labels=4)
        print_tables([listing, Table("", ["table", "language", "pairs"], tables, labels=2)], [])
    else:
        usual = [offered[name] for name in USUAL if name in offered]
        others = [each for each in metrics if each.name not in USUAL]
        others.sort(key=lambda each: each.name in METRICS)  # Plug-ins come first.
        listings = [_listing("Most people need one of these", usual), _listing("Others", others)]
        more = "For a metric's options, name it. For ranges and paraphrase tables, add --details."
        print_report([], listings, [], more)


def _listing(title: str, metrics: list[MetricInfo]) -> Table:
    rows = [
        [
            each.name,
            _needs(each),
            each.description + "; lower is better" * (not each.higher_is_better),
        ]
        for each in metrics
    ]
    return Table(title, ["metric", "needs", "measures"], rows, labels=3)


def _options(metric: MetricInfo) -> Table:
    rows = [[metric.name, *option] for option in metric.options.items()]
    title = f"{metric.name}: {metric.description}"
    note = f"Needs {_needs(metric)}. Range: {_range(metric)}."
    return Table(title, ["metric", "option", "default"], rows, [note], labels=3)


def _needs(metric: MetricInfo) -> str:
    return ", ".join(metric.needs) + ", a model" * (metric.name in NEURAL)


def _finite(bound: float) -> float | None:
    return bound if math.isfinite(bound) else None


def _range(metric: MetricInfo) -> str:
    low, high = _finite(metric.minimum), metric.maximum
    if low is None:
        bounds = "any" if high is None else f"up to {high:g}"
    else:
        bounds = f"{low:g} and up" if high is None else f"{low:g} to {high:g}"
    return bounds + ("" if metric.higher_is_better else ", lower is better")
