"""TAC Cold Start's files: queries, lists of query ids, assessments, runs and knowledge bases."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, cast

from paraeval.formats.xml import Element, read_xml
from paraeval.report.terminal import tell
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines
from paraeval_client.results import slots as results

_Row = tuple[str, list[str]]
"""A line's place, and its cells."""

_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_ENTITY = (":", '":')


def read_queries(path: Path, encoding: str = "utf-8") -> list[results.Query]:
    """Read LDC queries, or SF queries, each of which is its own only entry point."""
    queries = []
    for query in read_xml(path, encoding).descendants("query"):
        name = query.attribute("id")
        first = "slot0" if query.find("slot0") is not None or query.find("slot") is None else "slot"
        slots = [query.child_text(first), query.findtext("slot1", "").strip()]
        points = list(map(_entry_point, query.descendants("mention"))) or [
            _entry_point(query, name)
        ]
        queries.append(results.Query(name, list(filter(None, slots)), points, query.place))
    if not queries:
        raise InputError(f"{path}: found no <query>")
    return queries


def read_query_ids(path: Path, encoding: str = "utf-8") -> list[results.QueryChoice]:
    choices = []
    for place, cells in _rows(path, encoding):
        words = " ".join(cells).split()
        if len(words) < 2 or words[2:] not in ([], ["0"], ["1"]):
            raise InputError(f"{place}: expected an LDC id, an SF id and maybe a last hop, 0 or 1")
        choices.append(
            results.QueryChoice(words[0], words[1], int(words[2]) if words[2:] else None, place)
        )
    if not choices:
        raise InputError(f"{path}: found no query id")
    return choices


def read_assessments(path: Path, encoding: str = "utf-8") -> list[results.Assessment]:
    assessments = []
    for row in _rows(path, encoding):
        place = row[0]
        _, asked, relation, filler, span, judgement, mention, _, name, kind = _columns(row, 10)
        query, _, slot = asked.partition(":")
        if not slot:
            raise InputError(f"{place}, column 2: expected QUERY:SLOT, found {asked!r}")
        if unknown := {mention, kind} - {"NAM", "NOM", "0"}:
            raise InputError(f"{place}: a mention type is NAM, NOM or 0, not {min(unknown)!r}")
        assessments.append(
            results.Assessment(
                results.SlotFill(query, slot, relation, filler, span, place),
                cast(Literal["C", "X", "W"], judgement),
                "" if name == "0" else name,
                nominal=mention == "NOM",
                nominal_class=kind == "NOM",
            )
        )
    return assessments


def read_run(path: Path, encoding: str = "utf-8") -> results.Run:
    """Read slot fills, or a knowledge base, whose lines begin with an entity such as `:e1`."""
    rows = list(_rows(path, encoding))
    if any(cells[0].startswith(_ENTITY) for _, cells in rows[:2]):
        named = len(rows[0][1]) == 1 and not rows[0][1][0].startswith(_ENTITY)
        return results.Run(knowledge_base=list(map(_assertion, rows[named:])))
    if not rows:
        tell(f"{path} is empty, so it scores 0")
    fills = []
    for row in rows:
        query, slot, _, relation, filler, _, span, _ = _columns(row, 8)
        fills.append(results.SlotFill(query, slot, relation, filler, span, row[0]))
    return results.Run(fills)


def _entry_point(element: Element, name: str = "") -> results.EntryPoint:
    offsets = [element.child_text(tag) for tag in ("beg", "end")]
    if not all(offset.isdecimal() and len(offset) < 19 for offset in offsets):
        raise element.error(f"<beg> and <end> must be offsets, not {' and '.join(offsets)}")
    return results.EntryPoint(element.child_text("docid"), int(offsets[0]), int(offsets[1]), name)


def _assertion(row: _Row) -> results.Assertion:
    place, cells = row
    # A string has quotes of its own, so a spreadsheet's show as three in a row.
    all_quoted = cells[0].startswith('"')
    cells = [
        _unquoted(cell, always=True) if all_quoted or at != 2 or cell.startswith('"""') else cell
        for at, cell in enumerate(cells)
    ]
    cells = cells[: next((at for at, cell in enumerate(cells) if cell[:1] == "#"), len(cells))]
    if cells[1:2] in (["type"], ["link"]) and len(cells) >= 3:
        return results.Assertion(cells[0], cells[1], cells[2], place=place)
    if len(cells) not in (4, 5):
        raise InputError(f"{place}: expected 4 or 5 tab-separated columns, found {len(cells)}")
    try:
        confidence = float(cells[4].replace(",", ".")) if cells[4:] else None
    except ValueError:
        raise InputError(f"{place}, column 5: {cells[4]!r} is not a confidence") from None
    return results.Assertion(cells[0], cells[1], cells[2], cells[3], confidence, place)


def _rows(path: Path, encoding: str) -> Iterator[_Row]:
    name = str(path)
    for number, line in enumerate(read_lines(path, encoding), 1):
        cells = list(map(str.strip, line.split("\t")))
        while cells and cells[-1] in ("", '""'):  # A spreadsheet pads short rows, and may quote.
            cells.pop()
        if cells and not line.lstrip().startswith("#"):
            yield f"{name}, line {number}", cells


def _columns(row: _Row, count: int) -> list[str]:
    place, cells = row
    if len(cells) != count:
        raise InputError(f"{place}: expected {count} tab-separated columns, found {len(cells)}")
    if '"' in "".join(cells):
        cells = [_unquoted(cell, always=cells[0].startswith('"')) for cell in cells]
    if "" in cells:
        raise InputError(f"{place}, column {cells.index('') + 1}: is empty")
    return cells


def _unquoted(cell: str, always: bool = False) -> str:
    """Undo the quotes that a spreadsheet puts around a cell with a comma or a quote in it."""
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted and (always or {*quoted[1]} & {*',"'}) else cell
