"""Paraphrase tables, printed."""

from collections.abc import Mapping, Sequence
from typing import Any

from paraeval.report.screen import print_screen
from paraeval.report.tabular import Table, print_tables
from paraeval.tables.format import STRICT
from paraeval.tables.lookup import Paraphrase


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
    _print(tables, is_whole)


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
    _print([table], is_whole)


def _print(tables: list[Table], is_whole: bool) -> None:
    if is_whole:
        print_tables(tables, [])
    else:
        print_screen([], tables, ["For everything, add --details or -f json."])
