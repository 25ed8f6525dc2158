"""Coreference results in the terminal."""

from collections.abc import Mapping, Sequence

from paraeval.report import annotations
from paraeval.report.annotations import percent
from paraeval.report.terminal import print_line, print_table
from paraeval_client.results import coreference as results

Words = Mapping[str, Sequence[str]]
"""The tokens of each document, where they are known."""

_LABELS = {
    "mentions": "mentions",
    "typed_mentions": "typed mentions",
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafm": "CEAF-m",
    "typed_ceafm": "typed CEAF-m",
    "ceafe": "CEAF-e",
    "lea": "LEA",
    "blanc": "BLANC",
    "coref_links": "  coreference links",
    "noncoref_links": "  non-coreference links",
    "conll": "CoNLL",
}
_GROUPS_SHOWN, _MENTIONS_SHOWN = 5, 3


def print_coref(result: results.CorefResult, words: Words) -> None:
    print_documents(result)
    if (result.match, result.singletons) != ("exact", "keep"):
        print_line(f"match: {result.match}, singletons: {result.singletons}")
    rows = []
    for name, label in _LABELS.items():
        if isinstance(value := getattr(result, name), results.MeanMeasure):
            rows.append([label, *map(percent, (value.precision, value.recall, value.f1))])
        elif value:
            rows.append([label, *annotations.measure_cells(value)])
    print_line()
    print_table(["measure", *annotations.MEASURE_HEADER], rows)
    annotations.print_estimates(result.estimates)
    annotations.print_ignored(result.ignored)
    print_chain_errors(result.errors, words)


def print_documents(result: results.CorefResult | results.AnaphoraResult) -> None:
    unanswered = result.unanswered_documents
    missing = f", of which {unanswered} missing from the response" if unanswered else ""
    print_line(f"documents: {result.documents}{missing}")


def print_chain_errors(errors: Sequence[results.CorefError], words: Words) -> None:
    rows = []
    for error in errors:
        document = error.groups[0][0].document
        groups = [_show_group(group, document, words) for group in error.groups]
        rows.append([error.kind.replace("_", " "), document, _some(groups, _GROUPS_SHOWN, " | ")])
    annotations.print_errors(["error", "document", "mentions"], rows)


def _show_group(group: Sequence[results.Mention], document: str, words: Words) -> str:
    shown = [("" if m.document == document else f"{m.document}:") + show(m, words) for m in group]
    return _some(shown, _MENTIONS_SHOWN, ", ")


def _some(items: list[str], shown: int, separator: str) -> str:
    more = [f"{len(items) - shown} more"] if len(items) > shown else []
    return separator.join(items[:shown] + more)


def show(mention: results.Mention, words: Words) -> str:
    document, start, end = mention
    if end < start:
        return f"Ø before {start}"
    return " ".join([f"{start}-{end}", *words.get(document, ())[start : end + 1]]).rstrip()
