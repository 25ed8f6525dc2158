"""Templates and fills in normal form: without differences of case, spacing or premodifiers."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from paraeval.scorers.templates.schemas import ancestors, check, name_key, slot_places
from paraeval.text.composing import compose
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.templates import NO_TEMPLATE, Fill, Schema, Template
from paraeval_client.segments import text_list

_SPACED_SIGN = re.compile(r" ?([-:()]) ?")


class NormalFill(NamedTuple):
    values: frozenset[str]
    tags: frozenset[str]
    fill: Fill

    def equals(self, other: "NormalFill") -> bool:
        """Whether some alternative of each part is shared. A tag on one side alone differs."""
        if self.values.isdisjoint(other.values):
            return False
        return not (self.tags or other.tags) or not self.tags.isdisjoint(other.tags)


class NormalTemplate(NamedTuple):
    """A template, with the fills of each slot in the schema's order."""

    message: str
    id: str
    optional: bool
    slots: dict[int, list[NormalFill]]
    """Empty slots are left out."""


Messages = dict[str, list[NormalTemplate]]


class Normalizer:
    """Brings templates and fills to normal form, by the rules of one schema."""

    def __init__(self, schema: Schema) -> None:
        check(schema)
        self.schema = schema
        self.premodifiers = frozenset(map(_folded, schema.premodifiers))
        self._places = slot_places(schema)
        self.must_match, self.and_one_of = map(self.places, (schema.must_match, schema.and_one_of))
        self.refers_to = [self.places(slot.refers_to) for slot in schema.slots]
        self.ancestors: list[dict[str, frozenset[str]]] = []
        """For each slot, the more general values of each value."""
        for slot in schema.slots:
            parents = {_folded(value): _folded(parent) for value, parent in slot.parents.items()}
            self.ancestors.append(
                {value: frozenset(ancestors(value, parents)) for value in parents}
            )

    def place(self, name: str, where: str = "slots") -> int:
        if name_key(name) not in self._places:
            known = ", ".join(slot.name for slot in self.schema.slots)
            raise InputError(f"{where}: unknown slot {name!r}; the schema has {known}")
        return self._places[name_key(name)]

    def places(self, names: Sequence[str]) -> list[int]:
        return sorted(set(map(self.place, names)))

    def fill(self, fill: Fill, slot: int, where: str) -> NormalFill:
        if not isinstance(fill, Fill):
            raise InputTypeError(f"{where}: a slot holds a list of Fill, not {fill!r}")
        kind = self.schema.slots[slot].kind
        values = frozenset([self._value(value, kind) for value in listed(fill.values)])
        if not values or "" in values:
            raise InputError(f"{where}: a fill of {self.schema.slots[slot].name} is blank")
        return NormalFill(values, frozenset(map(self.string, listed(fill.tags))), fill)

    def string(self, text: str) -> str:
        """Drop premodifiers, but never the last word."""
        words = _folded(text).split(" ")
        return " ".join(
            [*(word for word in words[:-1] if word not in self.premodifiers), words[-1]]
        )

    def messages(self, templates: Sequence[Template], side: str, ignored: Counter[str]) -> Messages:
        found: dict[str, dict[str, NormalTemplate]] = {}
        for position, template in enumerate(templates):
            where = place_of(template, side, position)
            numbered = found.setdefault(template.message, {})
            slots = self._slots(template, where)
            name = template.id or (str(len(numbered) + 1) if slots else NO_TEMPLATE)
            if name == NO_TEMPLATE:
                ignored[f"{side}_fills_outside_a_template"] += sum(map(len, slots.values()))
            elif name in numbered:
                raise InputError(f"{where}: {template.message} already has a template {name}")
            else:
                numbered[name] = NormalTemplate(template.message, name, template.optional, slots)
        return {message: list(numbered.values()) for message, numbered in found.items()}

    def _slots(self, template: Template, where: str) -> dict[int, list[NormalFill]]:
        slots: dict[int, list[NormalFill]] = {}
        for name, fills in template.slots.items():
            slot = self.place(name, where)
            for fill in [fills] if isinstance(fills, Fill | str) else fills:
                slots.setdefault(slot, []).append(self.fill(fill, slot, where))
        return slots

    def _value(self, text: str, kind: str) -> str:
        if kind == "string":
            return self.string(text)
        return _folded(text) if kind == "set" else _SPACED_SIGN.sub(r"\1", _folded(text))


def place_of(template: Template, side: str, position: int) -> str:
    return template.place or f"{side}[{position}]"


def listed(texts: str | Sequence[str]) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else text_list(texts, "a fill's values or tags")


def _folded(text: str) -> str:
    return " ".join(compose(text).casefold().split())
