"""Files for the template scorer: templates, schemas, judges' rulings and alignments."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, cast

from paraeval.formats.cells import TRUTH
from paraeval.formats.json_fields import parse_json
from paraeval.formats.json_lists import records_or_lines
from paraeval.formats.places import located
from paraeval.formats.records import Column, Record, read_records
from paraeval.report.terminal import tell
from paraeval.scorers.templates.muc import EMPTY, muc_templates, unquoted
from paraeval.scorers.templates.schemas import from_json, muc4
from paraeval_client.errors import InputError
from paraeval_client.files import read_text
from paraeval_client.results.templates import Fill, Ruling, Schema, Template, TemplatePair

_TEMPLATE_COLUMNS = [
    Column("message", aliases=("document", "docid")),
    *(Column(name, required=False) for name in ("id", "optional", "slots")),
]
# As pandas writes the whole numbers of a column that has blanks.
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0")
_FILL_FIELDS = ("value", "tag", "optional")
_RULING_COLUMNS = [
    *map(Column, ("message", "key_template", "slot", "response", "verdict")),
    Column("key", required=False),
]
_COMPOUNDS = {"range": " - ", "between": " - ", "location": ": "}


def read_templates(
    path: Path, schema: Schema | None = None, encoding: str = "utf-8"
) -> list[Template]:
    """Read JSON, a table, or the MUC layout, in which a schema helps to find the labels."""
    records, lines = records_or_lines(path, _TEMPLATE_COLUMNS, encoding)
    labels = [slot.label or slot.name for slot in (schema or muc4()).slots]
    templates = list(map(_template, records)) or muc_templates(path, lines, labels)
    if not templates:
        tell(f"{path} holds no templates")
    return templates


def read_schema(path: Path, encoding: str = "utf-8") -> Schema:
    value = parse_json(path, read_text(path, encoding))
    with located(path):
        return from_json(value)


def read_rulings(path: Path, encoding: str = "utf-8") -> list[Ruling]:
    rulings = []
    for record in read_records(path, _RULING_COLUMNS, encoding):
        try:
            (response,) = _ruled_fills(record.value("response"))
            named = record.value("key") or []
            keys = (
                list(_ruled_fills(named[0] if isinstance(named, list) else named)) if named else []
            )
        except (ValueError, RecursionError):
            raise record.error("the response or the key is not a fill") from None
        message, template, slot, verdict = map(
            record.label, ("message", "key_template", "slot", "verdict")
        )
        grade = cast(Literal["match", "partial", "fail"], verdict.lower())
        rulings.append(Ruling(message, template, slot, response, grade, keys, record.place))
    if not rulings:
        tell(f"{path} holds no rulings")
    return rulings


def read_alignment(path: Path, encoding: str = "utf-8") -> list[TemplatePair]:
    sides = ("key", "response")
    pairs = []
    for record in read_records(path, list(map(Column, ("message", *sides))), encoding):
        key, response = (record.label(side) if record.has(side) else None for side in sides)
        pairs.append(TemplatePair(record.label("message"), key, response))
    return pairs


def _template(record: Record) -> Template:
    """The slots stand under `slots`, or else beside the message."""
    slots = {name: record.value(name) for name in record.others()}
    if record.has("slots"):
        if slots:
            raise record.error(f"unknown field {min(slots)!r} beside the slots")
        slots = record.value("slots")
        if not isinstance(slots, dict):
            raise record.error("expected an object that maps each slot to its fills", "slots")
    filled = {
        name: [
            fill
            for written in _listed(fills)
            if (fill := _fill(written, f"{record.place}, slot {name!r}")).values or fill.tags
        ]
        for name, fills in slots.items()
    }
    name = record.label("id") if record.has("id") else ""
    optional = _is_true(record.value("optional"), record.place)
    return Template(record.label("message"), filled, name, optional, record.place)


def _fill(written: object, place: str) -> Fill:
    fields = written if isinstance(written, dict) else {"value": written}
    if unknown := fields.keys() - _FILL_FIELDS:
        raise InputError(f"{place}: a fill has {', '.join(_FILL_FIELDS)}, not {min(unknown)!r}")
    values, tags = (
        [text for each in _listed(fields.get(part)) if (text := _text(each, place))]
        for part in ("value", "tag")
    )
    if not tags:
        values = [value for value in values if value not in EMPTY]
    return Fill(values, tags, _is_true(fields.get("optional"), place))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: object, place: str) -> str:
    if isinstance(value, list | dict):
        raise InputError(f"{place}: expected a text or a number, found a {type(value).__name__}")
    if value is None or value != value:  # NaN is how pandas writes an empty cell.
        return ""
    text = value.strip() if isinstance(value, str) else json.dumps(value)
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text


def _is_true(value: object, place: str) -> bool:
    if (text := _text(value, place).lower() or "false") not in TRUTH:
        raise InputError(f"{place}: optional must be true or false, not {value!r}")
    return TRUTH[text]


def _ruled_fills(value: object, optional: bool = False) -> Iterator[Fill]:
    """Read the nested lists in which the MUC scorer records a fill."""
    match value:
        case ["all-of", *fills]:
            for fill in fills:
                yield from _ruled_fills(fill, optional)
        case ["optional", fill]:
            yield from _ruled_fills(fill, optional=True)
        case ["xref", values, tags]:
            yield Fill(_alternatives(values), _alternatives(tags), optional)
        case _:
            yield Fill(_alternatives(value), optional=optional)


def _alternatives(value: object) -> list[str]:
    match value:
        case ["or", *values]:
            return list(map(_written, values))
    return [_written(value)]


def _written(value: object) -> str:
    match value:
        case ["qualified", name, kind]:
            return f"{_written(name)} ({_written(kind)})"
        case [str(kind), *parts] if kind in _COMPOUNDS:
            return _COMPOUNDS[kind].join(_written(part or "") for part in parts).strip()
        case str() | int():
            return unquoted(str(value))
    raise ValueError(value)
