"""`paraeval templates`: MUC-style templates against a key."""

import argparse
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from paraeval.cli.flags.annotation_options import add_analysis, score
from paraeval.cli.flags.options import Flags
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
    flags = Flags(parser)
    flags.file("key", "in the MUC layout, JSON or a table", "KEY")
    # With nargs="*", a flag between KEY and RESPONSE would end the list. --print-schema needs none.
    parser.add_argument(
        "responses", type=Path, nargs="+", metavar="RESPONSE", help="likewise"
    ).required = False
    meaning = "the slots and their rules (default: MUC-4's if the key has its slots, else inferred)"
    flags.file("--schema", meaning, "JSON")
    flags.switch("--print-schema", "print the schema in use, and score nothing")
    flags.name("--slots", "count only these", "A,B", type=lambda text: text.split(","), default=[])
    flags.file("--rulings", "judges' rulings on mismatches")
    flags.file("--alignment", "pairs of templates that a judge imposed")
    flags.switch("--muc3", "count template ids in the totals")
    flags.switch("--paraphrases", "credit strings that say the same in other words")
    flags.name("--paraphrase-metric", f"what measures that (default: {PARAPHRASE_METRIC})", "SPEC")
    flags.switch("--clusters", "group the systems that do not differ significantly")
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
