"""Paraphrase tables, printed."""

from collections.abc import Mapping, Sequence
from typing import Any

from paraeval.report.screen import print_report
from paraeval.report.tabular import Table
from paraeval.tables.format import STRICT
from paraeval.tables.lookup import Paraphrase

_MORE = "For everything, add --details or -f json."


def print_description(description: Mapping[str, Any], is_whole: bool) -> None:
    facts = {**description, **description["settings"]}
    del facts["settings"], facts["sources"]
    rows = [
        [name.replace("_", " "), f"{value:,}" if type(value) is int else str(value)]
        for name, value in facts.items()
    ]
    sources = [[s["name"], s["licence"], str(len(s["files"]))] for s in description["sources"]]
    tables = [
        Table("", ["property", "value"], rows, labels=2),
        Table("Sources", ["source", "licence", "files"], sources, labels=2),
    ]
    print_report([], tables, [], None if is_whole else _MORE)


def print_paraphrases(paraphrases: Sequence[Paraphrase], is_whole: bool) -> None:
    rows = [
        [
            found.text,
            "all" if found.strength >= STRICT else "++",
            f"{found.strength:.2f}",
            *(f"{p:.2g}" if p else "-" for p in (found.probability, found.reverse_probability)),
        ]
        for found in paraphrases
    ]
    table = Table("", ["paraphrase", "metrics", "strength", "p", "reverse p"], rows, labels=2)
    print_report([], [table], [], None if is_whole else _MORE)
