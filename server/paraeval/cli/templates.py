"""`paraeval templates`: MUC-style templates against a key."""

import argparse
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from paraeval.cli.flags.annotation_options import add_analysis, score
from paraeval.report.terminal import print_json, progress
from paraeval.scorers.templates import schemas
from paraeval.scorers.templates.reading import (
    read_alignment,
    read_rulings,
    read_schema,
    read_templates,
)
from paraeval.scorers.templates.report import print_templates
from paraeval.stats.clusters import rank_clusters
from paraeval.stats.draws import Resampling
from paraeval_client.errors import InputError
from paraeval_client.results.annotations import Estimate
from paraeval_client.results.templates import PARAPHRASE_METRIC


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", type=Path, metavar="KEY", help="in the MUC layout, JSON or a table")
    # With nargs="*", a flag between KEY and RESPONSE would end the list. --print-schema needs none.
    parser.add_argument(
        "responses", type=Path, nargs="+", metavar="RESPONSE", help="likewise"
    ).required = False
    parser.add_argument(
        "--schema",
        type=Path,
        metavar="JSON",
        help="the slots and their rules (default: MUC-4's if the key has its slots, else inferred)",
    )
    parser.add_argument(
        "--print-schema", action="store_true", help="print the schema in use, and score nothing"
    )
    parser.add_argument(
        "--slots",
        type=lambda names: names.split(","),
        default=[],
        metavar="A,B",
        help="count only these",
    )
    parser.add_argument(
        "--rulings", type=Path, metavar="FILE", help="judges' rulings on mismatches"
    )
    parser.add_argument(
        "--alignment", type=Path, metavar="FILE", help="pairs of templates that a judge imposed"
    )
    parser.add_argument("--muc3", action="store_true", help="count template ids in the totals")
    parser.add_argument(
        "--paraphrases", action="store_true", help="credit strings that say the same in other words"
    )
    parser.add_argument(
        "--paraphrase-metric",
        metavar="SPEC",
        help=f"what measures that (default: {PARAPHRASE_METRIC})",
    )
    parser.add_argument(
        "--clusters", action="store_true", help="group the systems that do not differ significantly"
    )
    add_analysis(parser)


def run(arguments: argparse.Namespace) -> None:
    encoding = arguments.encoding
    schema = arguments.schema and read_schema(arguments.schema, encoding)
    key = read_templates(arguments.key, schema, encoding)
    if arguments.print_schema:
        print_json(schemas.to_json(schema or schemas.default_schema(key)[1]))
        return
    if not arguments.responses:
        raise InputError("name at least one RESPONSE")
    if arguments.alignment and arguments.responses[1:]:
        raise InputError("--alignment belongs to one response")
    common = {
        "key": key,
        "schema": schema,
        "slots": arguments.slots,
        "rulings": read_rulings(arguments.rulings, encoding) if arguments.rulings else (),
        "alignment": read_alignment(arguments.alignment, encoding) if arguments.alignment else (),
        "muc3": arguments.muc3,
        "paraphrases": arguments.paraphrases or bool(arguments.paraphrase_metric),
        "paraphrase_metric": arguments.paraphrase_metric or PARAPHRASE_METRIC,
        "baseline": arguments.baseline and read_templates(arguments.baseline, schema, encoding),
    }
    responses = {str(path): read_templates(path, schema, encoding) for path in arguments.responses}
    row = "MATCHED/MISSING" if arguments.muc3 else "ALL TEMPLATES"
    with progress("responses scored", None if arguments.clusters else len(responses)) as advance:

        def scored(name: str, **changes: object) -> Any:
            result = score(arguments, "templates", response=responses[name], **common | changes)
            advance(1)
            return result

        results = {name: scored(name) for name in responses}
        f1 = {name: result.summary[row].f1 or 0.0 for name, result in results.items()}
        wins = _Wins(lambda a, b: scored(a, baseline=responses[b]).estimates.get(f"{row}.f1"))
        clusters = rank_clusters(f1, wins) if arguments.clusters else {}
    if arguments.format == "json":
        systems = [
            {"name": name, **asdict(result)} | ({"cluster": clusters[name]} if clusters else {})
            for name, result in results.items()
        ]
        print_json({"systems": systems})
    else:
        ranked = {name: results[name] for name in sorted(f1, key=lambda name: -f1[name])}
        print_templates(ranked, clusters, row, arguments.details)


@dataclass(frozen=True)
class _Wins:
    """Each test scores two systems again, so only the pairs that are asked about are tested."""

    test: Callable[[str, str], Estimate | None]

    def __contains__(self, pair: Any) -> bool:
        found = self.test(*pair)
        return bool(found and found.p_value is not None and found.p_value <= Resampling().level)
