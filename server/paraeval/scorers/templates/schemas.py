"""Schemas: their JSON form, their checks, and the one to use when none is given.

`muc4.json` holds what scoring needs to know of the MUC-4 task, whose slots and rules are the work
of its organisers at NRaD. `paraeval templates --schema FILE --print-schema` computed it from the
official scorer's configuration.
"""

import functools
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from importlib import resources
from itertools import chain, takewhile
from typing import Any, Literal
from unicodedata import normalize

from paraeval.scorers.arguments import check_choice
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.results.templates import Schema, Slot, SlotKind, Template

TEMPLATE_ROW = "template-id"
_NUMBERING = re.compile(r"\s*\d+\.\s*")
_SCHEMA_FIELDS = {"slots": list, "premodifiers": list, "alignment": dict}
_ALIGNMENT_FIELDS = {"must_match": list, "and_one_of": list}
_SLOT_FIELDS: dict[str, type] = {"id": str, "type": str, "label": str, "xref": list}
_SLOT_FIELDS |= {"values": list, "values_to_parent": dict, "size": int}
_DEEPEST_HIERARCHY = 100


@functools.lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """A slot's name or label without its number, case, spacing and Unicode form."""
    name = compose(name)
    numbering = _NUMBERING.match(name)
    return "".join(name[numbering.end() if numbering else 0 :].casefold().split())


def slot_places(schema: Schema) -> dict[str, int]:
    """Map the `name_key` of each slot's name and label to the slot's position."""
    places: dict[str, int] = {}
    for place, slot in enumerate(schema.slots):
        for name in filter(None, (slot.name, slot.label)):
            if places.setdefault(name_key(name), place) != place or name == TEMPLATE_ROW:
                raise InputError(f"the slot name {name!r} is taken")
    return places


@functools.cache
def muc4() -> Schema:
    text = resources.files(__package__).joinpath("muc4.json").read_text("utf-8")
    return from_json(json.loads(text))


def default_schema(
    key: Sequence[Template], *responses: Sequence[Template]
) -> tuple[Literal["MUC-4", "inferred"], Schema]:
    """MUC-4's, if most of the key's slots are its. Otherwise every slot holds plain strings."""
    names = _slot_names(key)
    if 2 * len(names.keys() & slot_places(muc4()).keys()) > len(names):
        return "MUC-4", muc4()
    return "inferred", Schema([Slot(name) for name in _slot_names(chain(key, *responses)).values()])


def check(schema: Schema) -> None:
    known = slot_places(schema)
    if not known:
        raise InputError("there are no slots to score")
    named = [name for slot in schema.slots for name in slot.refers_to]
    for name in (*named, *schema.must_match, *schema.and_one_of):
        if name_key(name) not in known:
            raise InputError(f"the schema names {name!r}, which is not one of its slots")
    for slot in schema.slots:
        check_choice(f"slot {slot.name}: the type", slot.kind, SlotKind)
        for value in slot.parents:
            ancestors(value, slot.parents)


def ancestors(value: str, parents: Mapping[str, str]) -> list[str]:
    found = [value]
    while found[-1] in parents:
        found.append(parents[found[-1]])
        if len(found) > _DEEPEST_HIERARCHY:
            raise InputError(f"the parents of {value!r} form a loop, or too long a chain")
    return found[1:]


def subtotals(schema: Schema) -> dict[str, list[int]]:
    """Group the slots by their labels' headings, under names such as `hum-tgt-total`."""
    groups: dict[str, list[int]] = {}
    for place, slot in enumerate(schema.slots):
        if ":" in slot.label:
            groups.setdefault(name_key(slot.label).partition(":")[0], []).append(place)
    named: dict[str, list[int]] = {}
    for heading, places in groups.items():
        parts = zip(*(schema.slots[place].name.split("-")[:-1] for place in places), strict=False)
        stem = "-".join(part[0] for part in takewhile(lambda part: len(set(part)) == 1, parts))
        named[f"{stem if stem and f'{stem}-total' not in named else heading}-total"] = places
    return named


def from_json(value: object) -> Schema:
    fields = _fields(value, _SCHEMA_FIELDS, "the schema")
    alignment = _fields(fields["alignment"], _ALIGNMENT_FIELDS, "alignment")
    slots = [_fields(slot, _SLOT_FIELDS, "a slot") for slot in fields["slots"]]
    schema = Schema(
        [_slot(slot) for slot in slots if slot["type"] not in ("id", "template-id")],
        fields["premodifiers"],
        alignment["must_match"],
        alignment["and_one_of"],
    )
    check(schema)
    return schema


def to_json(schema: Schema) -> dict[str, object]:
    slots = [
        {
            "id": slot.name,
            "label": slot.label,
            "type": slot.kind,
            "size": slot.size,
            "values_to_parent": slot.parents,
            "xref": slot.refers_to,
        }
        for slot in schema.slots
    ]
    return {
        "slots": [{name: value for name, value in slot.items() if value} for slot in slots],
        "premodifiers": schema.premodifiers,
        "alignment": {"must_match": schema.must_match, "and_one_of": schema.and_one_of},
    }


def _slot(fields: dict[str, Any]) -> Slot:
    if not fields["id"]:
        raise InputError("a slot has no id")
    parents = {value: parent for value, parent in fields["values_to_parent"].items() if parent}
    values = [*fields["values"], *fields["values_to_parent"], *parents.values()]
    _check_spelled_once(fields["id"], values)
    size = fields["size"] or len(set(map(compose, values)))
    kind = "set" if fields["type"] == "element" else fields["type"] or ("set" if size else "string")
    return Slot(fields["id"], kind, fields["label"], size, parents, fields["xref"])  # type: ignore[arg-type]


def _check_spelled_once(slot: str, values: Iterable[str]) -> None:
    """A second spelling would be another value, and quietly cut the hierarchy."""
    spellings: dict[str, str] = {}
    for value in values:
        first = spellings.setdefault(normalize("NFKC", value).casefold().rstrip(". "), value)
        if compose(first).casefold().split() != compose(value).casefold().split():
            raise InputError(f"slot {slot}: {value!r} looks like {first!r}; spell them alike")


def _fields(value: object, kinds: Mapping[str, type], what: str) -> dict[str, Any]:
    """Check a JSON object, and fill in an empty value for each field that it leaves out."""
    if not isinstance(value, dict):
        raise InputError(f"{what} must be a JSON object")
    for name, member in value.items():
        if name not in kinds:
            raise InputError(f"{what} has no field {name!r}; choose from {', '.join(kinds)}")
        if type(member) is not kinds[name]:
            raise InputError(f"{name} in {what} must be of type {kinds[name].__name__}")
        if name not in ("slots", "alignment") and isinstance(member, list | dict):
            texts = filter(None, member.values()) if isinstance(member, dict) else member
            if not all(isinstance(text, str) for text in texts):
                raise InputError(f"{name} in {what} must hold strings")
    return {name: value.get(name, kind()) for name, kind in kinds.items()}


def _slot_names(templates: Iterable[Template]) -> dict[str, str]:
    names: dict[str, str] = {}
    for template in templates:
        for name in template.slots:
            names.setdefault(name_key(name), name)
    return names
