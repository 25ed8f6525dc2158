"""`paraeval metrics`."""

import argparse

from paraeval.cli.flags import options
from paraeval.report.terminal import print_json, print_line, print_table
from paraeval_client.errors import InputError
from paraeval_client.results.scores import MetricInfo
from paraeval_client.segments import metric_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="show these metrics' options")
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
        print_json({"metrics": metrics, "tables": scorer.list_tables()})
        return
    rows = (
        [metric.name, _range(metric), ", ".join(metric.needs), metric.description]
        for metric in metrics
    )
    print_table(["metric", "range", "needs", "measures"], rows, labels=4)
    print_line()
    if arguments.names:
        rows = ([each.name, *option] for each in metrics for option in each.options.items())
        print_table(["metric", "option", "default"], rows, labels=3)
    else:
        rows = ([table.name, table.language, f"{table.pairs:,}"] for table in scorer.list_tables())
        print_table(["table", "language", "pairs"], rows, labels=2)
        print_line("\n`paraeval metrics NAME` lists a metric's options.")


def _range(metric: MetricInfo) -> str:
    top = "and up" if metric.maximum is None else f"to {metric.maximum:g}"
    return f"{metric.minimum:g} {top}" + ("" if metric.higher_is_better else ", lower is better")
