"""Coreference results in the terminal."""

from collections.abc import Mapping, Sequence

from paraeval.report import annotations
from paraeval.report.terminal import counted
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


def print_coref(result: results.CorefResult, words: Words, details: bool) -> None:
    """The headline is the CoNLL score, or for entity discovery TAC's typed mention CEAF."""
    name = "typed_ceafm" if result.typed_ceafm else "conll"
    rules = f"match: {result.match}, singletons: {result.singletons}"
    annotations.print_answer(
        f"{_LABELS[name]} F1",
        getattr(result, name).f1,
        result.estimates.get(f"{name}.f1"),
        f"{scope_of(result)} ({rules})",
    )
    measures = ((label, getattr(result, name)) for name, label in _LABELS.items())
    annotations.print_measures("measure", (each for each in measures if each[1]), details)
    if details:
        annotations.print_estimates(result.estimates)
    print_chain_errors(result.errors, words)
    annotations.print_notes([result], details, "the counts")


def scope_of(result: results.CorefResult | results.AnaphoraResult) -> str:
    unanswered = result.unanswered_documents
    missing = f", of which {unanswered} missing from the response" if unanswered else ""
    return f"on {counted(result.documents, 'document')}{missing}"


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
