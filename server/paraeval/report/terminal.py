"""Printing results. Users' text is never read as markup, and cannot steer the terminal."""

import dataclasses
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from rich import box
from rich.console import Console
from rich.markup import escape
from rich.table import Table
from rich.text import Text

# Each control character becomes one visible sign, so character offsets still hold.
_VISIBLE = {code: 0x2400 + code for code in range(0x20) if chr(code) not in "\n\t"}
_VISIBLE |= dict.fromkeys([*range(0x7F, 0xA0), *range(0xD800, 0xE000)], 0xFFFD)
_PIPE_WIDTH = 10_000
_PADDING = re.compile(r"(?<! ) +$", re.MULTILINE)
_MOST_LISTED = 3
_told: ContextVar[set[str] | None] = ContextVar("told", default=None)
"""The notices that the running command has printed. None in a library call or a server."""


def visible(text: str) -> str:
    return text.translate(_VISIBLE)


def plain(text: str) -> Text:
    return Text(visible(text))


def console() -> Console:
    """Standard output. Into a pipe or a file, nothing is wrapped."""
    width = None if sys.stdout.isatty() else _PIPE_WIDTH
    return Console(width=width, markup=False, emoji=False, highlight=False)


def print_table(
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    *,
    title: str = "",
    labels: int = 1,
    remarks: int = 0,
) -> None:
    """The first `labels` and the last `remarks` columns hold words, and the rest numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, name in enumerate(header):
        is_number = labels <= column < len(header) - remarks
        table.add_column(plain(name), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    output = console()
    if title:
        output.print(plain(title), style="bold")
    with output.capture() as printed:
        output.print(table)
    print(_PADDING.sub("", printed.get()), end="")


def print_section(
    header: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1, remarks: int = 0
) -> None:
    """Print a table that follows other lines, unless it has no rows."""
    if rows := list(rows):
        print_line()
        print_table(header, rows, labels=labels, remarks=remarks)


def print_line(text: str = "") -> None:
    print(visible(text))


def print_json(value: object) -> None:
    """Print results, dataclasses among them, as strict JSON."""
    print(json.dumps(value, indent=2, allow_nan=False, default=dataclasses.asdict))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


@contextmanager
def running_command() -> Iterator[None]:
    """Within this, a notice is printed only once, and long work shows its progress."""
    token = _told.set(set())
    try:
        yield
    finally:
        _told.reset(token)


def tell(message: str) -> None:
    """Say something that is not a result."""
    if (told := _told.get()) is None:
        told = set()
    if message not in told:
        told.add(message)
        print(f"paraeval: {visible(message)}", file=sys.stderr)


def shows_progress() -> bool:
    return _told.get() is not None and sys.stderr.isatty()


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar on stderr, which only a command's terminal shows."""
    if not shows_progress():
        yield lambda amount: None
        return
    from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

    name, bar, _, time_left = Progress.get_default_columns()
    columns = name, bar, MofNCompleteColumn(), TimeElapsedColumn(), time_left
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bars:
        task = bars.add_task(escape(visible(label)), total=total)
        yield lambda amount: bars.advance(task, amount)
