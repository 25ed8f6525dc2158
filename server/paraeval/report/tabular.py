"""Tables of results, for the terminal, LaTeX and HTML alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paraeval.report.terminal import print_line, print_table


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: Sequence[str] = ()
    labels: int = 1
    """How many columns, from the left, hold names and not numbers."""


def print_tables(
    tables: Iterable[Table], summary: Iterable[str], answer: Sequence[str] = ()
) -> None:
    if answer:
        print_line("\n".join(answer) + "\n")
    for table in tables:
        if table.rows:
            print_table(table.header, table.rows, title=table.title, labels=table.labels)
        for note in table.notes:
            print_line(note if table.rows else f"{table.title}: {note}")
        print_line()
    for line in summary:
        print_line(line)
