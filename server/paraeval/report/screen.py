"""A command's answer on one screen. What does not fit is left out, with a note."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import accumulate
from os.path import commonprefix

from rich.cells import cell_len

from paraeval.report.tabular import Table, print_tables
from paraeval.report.terminal import counted, listed

COLUMNS, LINES = 100, 40
ROWS = 30
"""Of tables, with their headings, that leave room for an answer and some notes."""
_GAP = 3
_ENOUGH_ROWS = 4
_SHORT, _SHORTEST = (24, 16), (16, 12)
"""How far names and headings are cut: the second only if that saves every column."""


def print_report(
    answer: Sequence[str], tables: Iterable[Table], notes: Sequence[str], more: str | None
) -> None:
    """Print everything or, given how to ask for `more`, what fits one screen.

    The first table always shows. Another does if most of its rows find room, or at least four.
    """
    if not more:
        print_tables(tables, notes, answer)
        return
    answer, notes = _wrapped(answer), _wrapped([*notes, more])
    room = LINES - len(answer) - bool(answer) - len(notes) - 1  # One line says what is left out.
    shown: list[Table] = []
    left_out = 0
    for table in map(_narrowed, tables):
        if excess := max(0, height(table) - room):
            kept = max(1, len(table.rows) - excess - 1)
            if shown and 2 * kept <= len(table.rows) and kept < _ENOUGH_ROWS:
                left_out += 1
                continue
            more = f"… and {len(table.rows) - kept:,} more rows."
            table = table._replace(rows=table.rows[:kept], notes=[more, *table.notes])
        shown.append(table)
        room -= height(table)
    if left_out:
        notes.insert(0, f"No room for {counted(left_out, 'more table')}, which --details prints.")
    print_tables(shown, notes, answer)


def height(table: Table) -> int:
    """In lines, with the header, its rule and the blank line after the table."""
    return bool(table.title) + len(table.rows) + len(table.notes) + 3


def _narrowed(table: Table) -> Table:
    """If shorter names and headings are not enough, columns are dropped from the right."""
    columns = _shortened_columns(table, *_SHORT)
    if _excess(columns) > 0 >= _excess(shortest := _shortened_columns(table, *_SHORTEST)):
        columns = shortest
    kept = max(table.labels + 1, sum(edge <= COLUMNS for edge in _edges(columns)))
    header, *rows = map(list, zip(*columns[:kept], strict=True))
    dropped = [f"No room for {listed(table.header[kept:])}."] if kept < len(columns) else []
    notes = _wrapped([*dropped, *table.notes])
    return Table(without_middle(table.title, COLUMNS), header, rows, notes, table.labels)


def _shortened_columns(table: Table, least_name: int, least_heading: int) -> list[list[str]]:
    columns = [list(column) for column in zip(table.header, *table.rows, strict=True)]
    for column in columns[: table.labels]:
        if (excess := _excess(columns)) > 0:
            column[1:] = _shortened(column[1:], max(least_name, _edges([column])[0] - excess))
    if _excess(columns) > 0:
        headings = _shortened(table.header[table.labels :], least_heading)
        for column, name in zip(columns[table.labels :], headings, strict=True):
            column[0] = name
    return columns


def _excess(columns: Iterable[Sequence[str]]) -> int:
    return _edges(columns)[-1] - COLUMNS


def _edges(columns: Iterable[Sequence[str]]) -> list[int]:
    """Where each column ends."""
    widths = (max(map(cell_len, column)) + _GAP for column in columns)
    return [edge - _GAP for edge in accumulate(widths)]


def _shortened(names: list[str], width: int) -> list[str]:
    """Paths lose the folders that they share, and names their middles while they stay distinct."""
    longest = max(map(len, names), default=0)
    if longest > width and (shared := commonprefix(names).rpartition("/")[0]):  # noqa: RUF071
        names = ["…" + name.removeprefix(shared) for name in names]
    for size in range(width, longest):
        if len(set(short := [without_middle(name, size) for name in names])) == len(set(names)):
            return short
    return names


def without_middle(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: (width - 1) // 2]}…{text[-(width // 2) :]}"


def _wrapped(lines: Iterable[str]) -> list[str]:
    return [part for line in lines for part in textwrap.wrap(line, COLUMNS, break_on_hyphens=False)]
