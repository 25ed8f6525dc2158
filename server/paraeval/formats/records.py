"""The one reader of records: JSON, CSV, TSV, Parquet, WMT's test sets and fairseq's output."""

import functools
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Protocol

from paraeval.formats.cells import NO_TEXT, NumberReader, Unquoted, listed_texts
from paraeval.formats.columns import Column, locate_columns
from paraeval.formats.decoders import fairseq_rows
from paraeval.formats.delimited import LINES_ABOVE_HEADER, find_header, read_rows
from paraeval.formats.json_fields import (
    comet_rows,
    harness_sample,
    nested_field,
    nested_path,
    parse_json,
)
from paraeval.formats.parquet import is_parquet, parquet_rows, partition_values
from paraeval.formats.places import located
from paraeval.formats.text_files import Format, TextFile, open_text
from paraeval.formats.wmt import read_wmt
from paraeval_client.errors import InputError
from paraeval_client.segments import PASSAGE_BREAK

__all__ = ["Column", "Record", "json_records", "parquet_records", "read_records"]

_REMEMBERED_LAYOUTS = 64
_JSON = json.JSONDecoder(strict=False)
_ONE_OBJECT = "expected one JSON object on each line, or one JSON array of objects"
_ARRAY = re.compile(r"\s*\[\s*[{\]]")


class _Cells(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, place: int, /) -> Any: ...


class _Layout:
    """Where the wanted columns stand in one header, or in one set of JSON keys.

    A wanted column that the header lacks may be a nested field, or be named by a partition folder.
    Those are added after the header's own.
    """

    def __init__(
        self,
        path: Path,
        columns: Sequence[Column],
        header: Sequence[str],
        delimiter: str = "",
        unit: str = "line",
    ) -> None:
        self.path, self.delimiter, self.unit, self.width = path, delimiter, unit, len(header)
        absent = [column for column in columns if not column.spellings(header)]
        self.nested = {
            column.name: steps
            for column in absent
            if column.required and not delimiter and (steps := nested_path(column.name, header))
        }
        self.folders = {
            name: value
            for name, value in partition_values(path).items()
            if any(column.spellings([name]) for column in absent)
        }
        self.header = [*header, *self.nested, *self.folders]
        self.places = locate_columns(columns, self.header)
        self.with_passages = {column.name for column in columns if column.has_passages}
        self.numbers: dict[str, NumberReader] = defaultdict(
            lambda: NumberReader(expect_commas=delimiter == ";")
        )

    def own_places(self, columns: Iterable[Column]) -> list[list[int]]:
        """The places of those of the columns that the file itself has."""
        found = (self.places[column.name] for column in columns)
        return [places for places in found if places and places[0] < self.width]


class Record:
    """One row. Ask for a cell by its `Column.name`; errors name the file, line and column."""

    __slots__ = ("_cells", "_layout", "_size", "line")

    def __init__(self, layout: _Layout, line: int, cells: _Cells) -> None:
        self._layout, self.line, self._cells = layout, line, cells
        self._size = min(len(cells), layout.width)

    @property
    def unit(self) -> str:
        """What `line` counts: lines, rows, records or segments."""
        return self._layout.unit

    @property
    def place(self) -> str:
        return f"{self._layout.path}, {self.unit} {self.line}"

    def spelling(self, column: str) -> str:
        """The column's name as the file has it."""
        places = self._layout.places.get(column)
        return self._layout.header[places[0]] if places else column

    def error(self, cause: str, column: str | None = None) -> InputError:
        if column is None:
            return InputError(f"{self.place}: {cause}")
        return InputError(f"{self.place}, column {self.spelling(column)!r}: {cause}")

    def has(self, column: str) -> bool:
        """Whether the cell is there and not blank."""
        cell = self._cell(column)
        return bool(cell.strip()) if isinstance(cell, str) else cell is not None

    def has_column(self, column: str) -> bool:
        return bool(self._layout.places.get(column))

    def others(self) -> list[str]:
        """The names of the columns that were not asked for. They can be read by these names."""
        taken = set(chain.from_iterable(self._layout.places.values()))
        return [name for at, name in enumerate(self._layout.header) if name and at not in taken]

    def text(self, column: str) -> str:
        cell = self._cell(column)
        if column in self._layout.with_passages and type(cell) in (str, list):
            return PASSAGE_BREAK.join(self.texts(column))
        return cell if type(cell) is str else self._as_text(cell, column)

    def label(self, column: str) -> str:
        """A name or an id, without spaces around it. A blank one is an error."""
        if isinstance(cell := self._cell(column), str) and (label := cell.strip()):
            return label
        if type(cell) is bool:
            return json.dumps(cell)
        if cell is None or not (label := self.text(column).strip()):
            raise self.error("is empty", column)
        return label

    def texts(self, column: str) -> list[str]:
        """All the texts of a repeated column, whose cells may hold one text or a list."""
        texts, unquoted = list[str](), list[str]()
        for place in self._layout.places[column]:
            cell = self._cells[place] if place < self._size else self._added_cell(place)
            if type(cell) is str:
                texts += listed_texts(cell) if self._layout.delimiter else (cell,)
            elif type(cell) is list:
                texts += (own := [text for text in cell if type(text) is str])
                if len(own) + cell.count(None) < len(cell):
                    raise self._not_text(cell, column)
            elif type(cell) is Unquoted:
                unquoted.append(cell)
            elif cell is not None and cell == cell:  # NaN is how pandas writes an empty cell.
                texts.append(self._as_text(cell, column))
        if not any(map(str.strip, texts)):
            return texts + [self._as_text(cell, column) for cell in unquoted]
        for cell in unquoted:
            if cell not in NO_TEXT:
                raise self._maybe_missing(cell, column)
        return texts

    def number(self, column: str) -> float | None:
        """A finite number, or None for a blank, `NA` or null."""
        cell = self._cell(column)
        try:
            return self._layout.numbers[column].read(cell)
        except ValueError as error:
            raise self.error(str(error), column) from None

    def value(self, column: str) -> Any:
        """The cell as JSON has it, or None. In CSV and TSV, `[...]` and `{...}` are parsed."""
        cell = self._cell(column)
        if not self._layout.delimiter or cell is None:
            return cell
        if not cell.lstrip().startswith(("[", "{")):
            return cell if cell.strip() else None
        try:
            return json.loads(cell)
        except (ValueError, RecursionError) as error:
            raise self.error(f"not JSON: {error}", column) from None

    def scalar(self, column: str) -> str | int | None:
        """The cell for copying into an output. A whole number of JSON or Parquet stays one."""
        cell = self._cell(column)
        return cell if cell is None or type(cell) is int else str(cell)

    def _cell(self, column: str) -> Any:
        places = self._layout.places.get(column)
        if places is None:
            places = [at for at, name in enumerate(self._layout.header) if name == column]
            if len(places) > 1:
                raise self.error("the header has this name twice", column)
        if not places:
            return None
        return self._cells[places[0]] if places[0] < self._size else self._added_cell(places[0])

    def _added_cell(self, place: int) -> Any:
        """A nested field, a folder's value, or None for a cell that a short row lacks."""
        name = self._layout.header[place]
        if name in self._layout.nested:
            return nested_field(self._cells, self._layout.nested[name])
        return self._layout.folders.get(name)

    def _maybe_missing(self, cell: str, column: str) -> InputError:
        cause = f"{cell} may stand for a missing text; leave it blank, or if it is text, quote it"
        return self.error(cause, column)

    def _as_text(self, cell: Any, column: str) -> str:
        if type(cell) is Unquoted:
            if cell in NO_TEXT:
                raise self._maybe_missing(cell, column)
            return str(cell)
        if type(cell) in (int, float) and cell == cell:  # NaN is how pandas writes an empty cell.
            return str(cell)
        if type(cell) is list and len(cell) == 1 and type(cell[0]) is str:
            return cell[0]
        raise self._not_text(cell, column)

    def _not_text(self, cell: Any, column: str) -> InputError:
        found = f"a {type(cell).__name__}" if isinstance(cell, list | dict) else repr(cell)[:40]
        if isinstance(cell, list | dict) and cell:
            is_parts = isinstance(cell, list) and column in self._layout.with_passages
            inner = cell[0] if is_parts else cell
            part = next(iter(inner), 0) if isinstance(inner, dict) else 0
            found += f"; name a part of it, as in {self.spelling(column)}.{str(part)[:40]}"
        return self.error(f"expected a text, found {'null' if cell is None else found}", column)


def read_records(
    path: Path, columns: Sequence[Column], encoding: str = "utf-8"
) -> Iterator[Record]:
    """Yield a file's records. Its content tells the format, and a table's delimiter."""
    if is_parquet(path):
        yield from parquet_records(path, columns)
    else:
        yield from text_records(open_text(path, encoding), columns)


def text_records(file: TextFile, columns: Sequence[Column]) -> Iterator[Record]:
    path = file.path
    first = next(filter(None, map(str.strip, file.top)), "")
    if file.is_test_set:
        yield from field_records(path, columns, read_wmt(file).rows(), "segment")
    elif file.format is Format.FAIRSEQ:
        yield from field_records(path, columns, fairseq_rows(file), "segment")
    elif file.format is Format.N_BEST:
        raise InputError(f"{path} is an n-best list, with no references; give `REF -i {path}`")
    elif _ARRAY.match("".join(line[:100] for line in file.top)):
        items = parse_json(path, "\n".join(file.held_lines()))
        yield from field_records(path, columns, enumerate(items, 1), "record")
    elif file.format is Format.JSON:
        rows = comet_rows(path, parse_json(path, "\n".join(file.held_lines())))
        yield from field_records(path, columns, enumerate(rows, 1), "record")
    elif first.startswith("{") or {".jsonl", ".ndjson", ".json"} & set(path.suffixes[-2:]):
        yield from json_records(path, columns, enumerate(file.lines, 1))
    elif first or any(map(str.strip, file.lines)):
        yield from _table_records(file, columns)


def json_records(
    path: Path, columns: Sequence[Column], lines: Iterable[tuple[int, str]]
) -> Iterator[Record]:
    """Yield the records in some numbered lines of a JSON Lines file."""
    parsed = ((n, _parse_line(path, n, line)) for n, line in lines if line and not line.isspace())
    return field_records(path, columns, parsed, "line")


def field_records(
    path: Path, columns: Sequence[Column], rows: Iterable[tuple[int, Any]], unit: str
) -> Iterator[Record]:
    """Yield a record for each numbered dictionary."""
    layout_for = functools.lru_cache(_REMEMBERED_LAYOUTS)(
        functools.partial(_Layout, path, columns, unit=unit)
    )
    for number, fields in rows:
        try:
            if type(fields) is not dict:
                raise InputError(_ONE_OBJECT)
            own = harness_sample(fields) if "filtered_resps" in fields else fields
            layout = layout_for(tuple(own))
        except InputError as error:
            raise InputError(f"{path}, {unit} {number}: {error}") from None
        yield Record(layout, number, tuple(own.values()))


def parquet_records(
    path: Path, columns: Sequence[Column], groups: range | None = None
) -> Iterator[Record]:
    """Yield the records in a Parquet file, or in some of its row groups."""
    header, rows = parquet_rows(path, groups)
    with located(path):
        layout = _Layout(path, columns, header, unit="row")
    for number, cells in rows:
        yield Record(layout, number, cells)


def _parse_line(path: Path, number: int, line: str) -> Any:
    """Try `raw_decode` first. It is quicker, but allows no spaces around the object."""
    try:
        if line[0] == "{":
            value, end = _JSON.raw_decode(line)
            if end == len(line):
                return value
        return _JSON.decode(line.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        place = f"{path}, line {number}, column {error.colno}"
        raise InputError(f"{place}: {error.msg}; {_ONE_OBJECT}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}, line {number}: {error}") from None


def _table_records(file: TextFile, columns: Sequence[Column]) -> Iterator[Record]:
    path, top = file.path, file.top[: LINES_ABOVE_HEADER + 1]
    required = [column for column in columns if column.required]
    # A header that lacks a column is still worth finding, to say what it lacks.
    header = find_header(
        top, lambda names: bool(required) and all(each.spellings(names) for each in required)
    ) or find_header(top, lambda names: any(each.spellings(names) for each in columns))
    if not header:
        wanted = " and ".join(column.described() for column in required or columns)
        flags = " and ".join(column.flag for column in required if column.flag)
        advice = f"; for other names, use {flags}" if flags else ""
        raise InputError(f"{path}: found no header row that names {wanted}{advice}")
    with located(f"{path}, line {header.line}"):
        layout = _Layout(path, columns, header.names, header.delimiter)
    least_cells = max((places[0] + 1 for places in layout.own_places(required)), default=0)
    # One required column, such as an id, is too little to tell a record from a row of totals.
    needed = layout.own_places(c for c in required if not c.may_be_blank and len(required) > 1)
    for number, cells in read_rows(path, header, islice(file.lines, header.line, None), needed):
        if len(cells) < least_cells:
            raise InputError(
                f"{path}, line {number}: {len(cells)} cells, but the header has {len(header.names)}"
            )
        yield Record(layout, number, cells)
