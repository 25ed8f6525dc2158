"""CSV and TSV as spreadsheets, libraries and scripts write them: finding the header and cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from paraeval.formats.cells import MAYBE_NO_TEXT, NO_TEXT, Unquoted
from paraeval.report.terminal import counted, tell
from paraeval_client.errors import InputError

Rows = Iterator[tuple[int, list[str]]]
"""Each row's first line, and its cells."""

LINES_ABOVE_HEADER = 50
_LONGEST_CELL = 1 << 26
_SNIFFED_LINES = 1_000
_LEAST_QUOTED_CELLS = 3
_MARKS = NO_TEXT | MAYBE_NO_TEXT
_TOTALS = re.compile(r"\s*((grand )?totals?|sum|average|mean):?\s*", re.IGNORECASE)
_UNIT = re.compile(
    r"[(\[]?(?:(?:free )?text|str|string|name|label|id|int|integer|float|number|numeric|bool"
    r"|score|points|pts|percent|%|\d+ ?(?:-|–|to|\.\.) ?\d+)[)\]]?",
    re.IGNORECASE,
)
_TAB_CELL = re.compile(r'"((?:[^"]|"")*+)"(?![^\t\n])|([^\t\n]+)')


class Header(NamedTuple):
    line: int
    names: list[str]
    delimiter: str
    text: str


def find_header(lines: list[str], is_header: Callable[[list[str]], bool]) -> Header | None:
    """Return the first line that passes for the header, split by the delimiter that suits it best.

    Whatever stands above it, such as a title or Excel's `sep=;`, is not data.
    """
    for number, line in enumerate(lines, 1):
        readings = [
            Header(number, names, delimiter, line)
            for delimiter in "\t,;"
            if is_header(names := _header_names(line, delimiter))
        ]
        if readings:
            return max(readings, key=lambda reading: len(reading.names))
    return None


def read_rows(
    path: Path, header: Header, lines: Iterator[str], needed: Sequence[Sequence[int]] = ()
) -> Rows:
    """Yield the rows below the header, skipping empty rows, totals and repeats of the header.

    `needed` has the places of each column that a record must fill. By default all are needed.
    """
    width = len(header.names)
    needed = needed or [[place] for place in range(width)]
    skipped: Counter[str] = Counter()
    if header.delimiter == "\t" and '"' not in header.text:
        rows = _tab_rows(path, header, lines)
    else:
        rows = _quoted_rows(path, header, lines, header.line + 1)
    for number, cells in rows:
        if len(cells) > width and any(map(str.strip, cells[width:])):
            raise InputError(
                f"{path}, line {number}: {len(cells)} cells, but the header has {width}; "
                f"a cell that holds {header.delimiter!r} must be in double quotes"
            )
        if number == header.line + 1 and _is_units(cells):
            raise InputError(
                f"{path}, line {number}: this looks like a row of units or types; remove it, "
                "or if it is data, put an empty line above it"
            )
        if cells[:width] == header.names:
            skipped["repeating the header"] += 1
        elif _is_totals(cells, needed):
            skipped["of totals"] += 1
        elif any(map(str.strip, cells)):
            yield number, cells
    for kind, count in skipped.items():
        tell(f"{path}: skipped {counted(count, 'row')} {kind}")


def _is_units(cells: list[str]) -> bool:
    written = list(filter(None, map(str.strip, cells)))
    return bool(written) and len(cells) > 1 and all(map(_UNIT.fullmatch, written))


def _is_totals(cells: list[str], needed: Sequence[Sequence[int]]) -> bool:
    """A row of totals is no valid record. It has its label first, and no other words."""
    label = next(filter(str.strip, cells), "")
    if not _TOTALS.fullmatch(label):
        return False
    filled = {place for place, cell in enumerate(cells) if cell.strip()}
    others = "".join(cells[min(filled) + 1 :])
    # A record may leave one cell blank before its reference, which is its hypothesis.
    is_beside_sums = min(filled) > 1 and len(filled) > 1
    is_record = not is_beside_sums and not any(map(filled.isdisjoint, needed))
    return not is_record and not any(map(str.isalpha, others))


def _header_names(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    names = [cell.strip() for cell in cells]
    while names and not names[-1]:
        names.pop()
    return names


def _quoted_rows(path: Path, header: Header, lines: Iterator[str], first: int) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    delimiter, is_spaced, taken = header.delimiter, f"{header.delimiter} " in header.text, []

    def noted(line: str) -> str:
        taken.append(line)
        return line + "\n"

    reader = csv.reader(
        map(noted, lines), delimiter=delimiter, skipinitialspace=is_spaced, strict=True
    )
    # The csv module does not say which cells had quotes.
    as_written = re.compile(rf'{delimiter}{" *+" * is_spaced}("(?:[^"]|"")*+"|[^{delimiter}]*)')
    number = first
    try:
        for cells in reader:
            if not _MARKS.isdisjoint(cells):
                cells = _marked(cells, as_written.findall(delimiter + "\n".join(taken)))
            taken.clear()
            yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        raise InputError(
            f"{path}, line {number}: {error}; a cell that opens with a double quote must "
            "close with one, and those inside it are written twice"
        ) from None


def _marked(cells: list[str], written: list[str]) -> list[str]:
    pairs = zip(cells, written, strict=True)
    return [Unquoted(cell) if own in _MARKS else cell for cell, own in pairs]


def _tab_cells(line: str) -> list[str]:
    cells = line.split("\t")
    return cells if _MARKS.isdisjoint(cells) else _marked(cells, cells)


def _tab_rows(path: Path, header: Header, lines: Iterator[str]) -> Rows:
    """Read TSV. Quotes are text, unless the first ones stand where a writer needed them."""
    bare_commas = False
    for number, line in enumerate(lines, header.line + 1):
        if '"' in line:
            ahead = [line, *islice(lines, _SNIFFED_LINES)]
            lines = chain(ahead, lines)
            if _quotes_are_syntax(ahead, len(header.names), bare_commas, f"{path}, line {number}"):
                yield from _quoted_rows(path, header, lines, number)
            else:
                yield from enumerate(map(_tab_cells, lines), number)
            return
        bare_commas = bare_commas or "," in line
        yield number, _tab_cells(line)


def _quotes_are_syntax(lines: list[str], width: int, bare_commas: bool, place: str) -> bool:
    written = [line for line in lines if line.strip()]
    text = "\n".join(written)
    # The last line at hand may end inside a cell.
    cells = list(_TAB_CELL.finditer(text + '"' * (text.count('"') % 2)))
    quoted = [cell[1] for cell in cells if cell[1] is not None]
    bare = "".join(cell[2] for cell in cells if cell[1] is None)
    if '"' in bare:
        return False
    if any('"' in cell for cell in quoted):
        return True
    if any("\t" in cell or "\n" in cell for cell in quoted):
        return any(line.count("\t") != width - 1 for line in written)
    # DuckDB and Polars quote empty cells, R the text NA, and Excel cells with a comma.
    if not (quoted := [cell for cell in quoted if cell and cell not in _MARKS]):
        return True
    if bare_commas or "," in bare or not all("," in cell for cell in quoted):
        return False
    if len(quoted) < _LEAST_QUOTED_CELLS:
        raise InputError(
            f"{place}: the double quotes around a cell may be text or a spreadsheet's quoting; "
            "save the file as CSV or JSON Lines"
        )
    return True
