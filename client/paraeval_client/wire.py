"""Converts between plain values and protobuf messages, led by type annotations.

| Python | protobuf |
|---|---|
| dataclass, NamedTuple | message with the same field names |
| str, int, float, bool, Literal | scalar |
| list, tuple, Sequence, Iterable | repeated |
| `str | Sequence[str]` | repeated; a lone string is a list of one |
| dict | repeated message of two fields, which keeps the order; or map, read in sorted order |
| tuple of fixed length | message with as many fields, or repeated |
| `X | None` | optional or message; or repeated, where empty means None |
| `Record | str` in a list | the record, to which the request turns its shorthands |
| anything else that must be a message | message of one field |

A field that was left out takes the dataclass's default.
"""

import dataclasses
import functools
from collections.abc import Callable, Mapping
from itertools import filterfalse
from operator import attrgetter
from types import SimpleNamespace, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from google.protobuf.descriptor import FieldDescriptor as Field

from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.display import Rows
from paraeval_client.segments import ordered, without_surrogates

Descriptor = Any
"""Of a message or a field. Their classes differ between protobuf's implementations."""

_NONE = type(None)
_REJECTIONS = (TypeError, ValueError, OverflowError)
_EXPECTED = {
    Field.TYPE_DOUBLE: "a number",
    Field.TYPE_BOOL: "True or False",
    Field.TYPE_STRING: "a string",
}
_WHOLE = "a whole number in its field's range"


class Codec(NamedTuple):
    write: Callable[[Any, Any], None]
    """Puts a value into a message."""
    read: Callable[[Any], Any]
    """Takes it out again."""


class _FieldError(Exception):
    """A value that its field cannot hold. Each enclosing field adds itself to the path."""

    def __init__(self, expected: str, value: object) -> None:
        self.path, self.complaint = "", f"must be {expected}, not {type(value).__name__}"

    def within(self, step: str) -> "_FieldError":
        self.path = step + self.path
        return self


def encode(value: object, kind: Any, message_class: Any) -> Any:
    message = message_class()
    try:
        codec(kind, message_class.DESCRIPTOR).write(message, value)
    except _FieldError as error:
        raise InputTypeError(f"{error.path.lstrip('.')} {error.complaint}") from None
    return message


def decode(message: Any, kind: Any) -> Any:
    return codec(kind, message.DESCRIPTOR).read(message)


@functools.cache
def codec(kind: Any, descriptor: Descriptor) -> Codec:
    """Pair a type with a message. Raises TypeError if they cannot fit."""
    fields = list(descriptor.fields)
    if get_origin(kind) is UnionType and dataclasses.is_dataclass(get_args(kind)[0]):
        kind = get_args(kind)[0]
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        return _record(kind, descriptor)
    if len(fields) == 1:
        return _field(kind, fields[0])
    if get_origin(kind) is tuple and len(get_args(kind)) == len(fields):
        return _positions(list(map(_field, get_args(kind), fields)))
    raise TypeError(f"{descriptor.full_name} cannot hold {kind}")


def is_repeated(field: Descriptor) -> bool:
    # `label` is gone from new releases of protobuf, and `is_repeated` is not in old ones.
    return not field.has_presence and (bool(field.message_type) or field.default_value == [])


def defaults(kind: Any) -> dict[str, Any]:
    """Return the default of each field of a record that has one."""
    if not dataclasses.is_dataclass(kind):
        return dict(kind._field_defaults)
    return {
        each.name: each.default_factory() if callable(each.default_factory) else each.default
        for each in dataclasses.fields(kind)
        if each.default is not dataclasses.MISSING or callable(each.default_factory)
    }


def _record(kind: Any, descriptor: Descriptor) -> Codec:
    names = getattr(kind, "_fields", None) or [f.name for f in dataclasses.fields(kind) if f.init]
    if missing := [name for name in names if name not in descriptor.fields_by_name]:
        raise TypeError(f"{descriptor.full_name} lacks {', '.join(missing)} of {kind.__name__}")
    hints, fallbacks = get_type_hints(kind), defaults(kind)
    members = []
    for name in names:
        field = descriptor.fields_by_name[name]
        member = _field(hints[name], field)
        if fallbacks.get(name) and (field.has_presence or is_repeated(field)):
            member = _with_default(member, field, fallbacks[name])
        members.append((name, *member))

    def write(message: Any, record: Any) -> None:
        if not isinstance(record, kind):
            raise _FieldError(f"a {kind.__name__}", record)
        for name, write_member, _ in members:
            try:
                write_member(message, getattr(record, name))
            except _FieldError as error:
                raise error.within(f".{name}") from None

    return Codec(write, lambda message: kind(**{name: read(message) for name, _, read in members}))


def _with_default(member: Codec, field: Descriptor, default: object) -> Codec:
    is_set = _presence(field)

    def write(message: Any, value: object) -> None:
        member.write(message, value)
        if not is_set(message):  # The reader would mistake it for a field left out.
            raise InputError(f"{field.name} is empty: name at least one")

    return Codec(write, lambda message: member.read(message) if is_set(message) else default)


def _presence(field: Descriptor) -> Callable[[Any], Any]:
    name = field.name
    if is_repeated(field):
        return attrgetter(name)
    if not field.has_presence:
        raise TypeError(f"{field.full_name} must be `optional` to hold None")
    return lambda message: message.HasField(name)


def _positions(members: list[Codec]) -> Codec:
    def write(message: Any, values: Any) -> None:
        if len(listed := _listed(values)) != len(members):
            raise _FieldError(f"a tuple of {len(members)}", values)
        for member, value in zip(members, listed, strict=True):
            member.write(message, value)

    return Codec(write, lambda message: tuple([member.read(message) for member in members]))


def _field(kind: Any, field: Descriptor) -> Codec:
    arms = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    if _NONE in arms:
        present = Union[tuple(arm for arm in arms if arm is not _NONE)]  # type: ignore[valid-type]  # noqa: UP007
        return _optional(_field(present, field), _presence(field))
    if not is_repeated(field):
        return _nested(kind, field) if field.message_type else _scalar(field)
    collection: Any = next((arm for arm in arms if arm is not str), None)
    if not get_args(collection):
        raise TypeError(f"{field.full_name} is repeated, and cannot hold {kind}")
    if issubclass(get_origin(collection), Mapping):
        return _mapping(collection, field)
    return _sequence(collection, field, lone_string=str in arms)


def _optional(member: Codec, is_set: Callable[[Any], Any]) -> Codec:
    return Codec(
        lambda message, value: None if value is None else member.write(message, value),
        lambda message: member.read(message) if is_set(message) else None,
    )


def _nested(kind: Any, field: Descriptor) -> Codec:
    child_of, inner = attrgetter(field.name), codec(kind, field.message_type)

    def write(message: Any, value: object) -> None:
        child = child_of(message)
        child.SetInParent()
        inner.write(child, value)

    return Codec(write, lambda message: inner.read(child_of(message)))


def _scalar(field: Descriptor) -> Codec:
    name, is_text = field.name, field.type == Field.TYPE_STRING

    def write(message: Any, value: Any) -> None:
        try:
            is_safe = not is_text or str.isascii(value)
            setattr(message, name, value if is_safe else sendable([value])[0])
        except _REJECTIONS:
            raise _FieldError(_EXPECTED.get(field.type, _WHOLE), value) from None

    return Codec(write, attrgetter(name))


def sendable(texts: list[str]) -> list[str]:
    """Replace lone surrogates, on which protobuf fails. Raises TypeError for a non-string."""
    try:
        "".join(filterfalse(str.isascii, texts)).encode()
    except UnicodeEncodeError:
        return list(map(without_surrogates, texts))
    return texts


def _extend(container: Any, values: list[Any], field: Descriptor) -> None:
    def add(some: list[Any]) -> None:
        try:
            container.extend(sendable(some) if field.type == Field.TYPE_STRING else some)
        except _REJECTIONS:
            raise _FieldError(_EXPECTED.get(field.type, _WHOLE), some[0]) from None

    try:
        add(values)
    except _FieldError:  # One at a time, to find which one is wrong.
        _each(values, lambda value: add([value]))
        raise


def _sequence(kind: Any, field: Descriptor, lone_string: bool) -> Codec:
    name, origin = field.name, get_origin(kind)
    build = origin if origin in (tuple, Rows) else list
    item = codec(get_args(kind)[0], field.message_type) if field.message_type else None

    def write(message: Any, values: Any) -> None:
        listed = [values] if lone_string and isinstance(values, str) else _listed(values)
        if item is None:
            _extend(getattr(message, name), listed, field)
        else:
            add = getattr(message, name).add
            _each(listed, lambda value: item.write(add(), value))

    if item is None:
        return Codec(write, lambda message: build(getattr(message, name)[:]))
    return Codec(write, lambda message: build(map(item.read, getattr(message, name))))


def _mapping(kind: Any, field: Descriptor) -> Codec:
    entry, container_of = field.message_type, attrgetter(field.name)
    if entry is None or len(entry.fields) != 2:
        raise TypeError(f"{field.full_name} needs a key and a value to hold {kind}")
    key, value = map(_field, get_args(kind), entry.fields)
    is_map = entry.GetOptions().map_entry

    def write(message: Any, mapping: Any) -> None:
        if not isinstance(mapping, Mapping):
            raise _FieldError("a dict", mapping)
        container = container_of(message)
        for name, member in mapping.items():
            pair = container.GetEntryClass()() if is_map else container.add()
            try:
                key.write(pair, name)
                value.write(pair, member)
            except _FieldError as error:
                raise error.within(f"[{name!r}]") from None
            if is_map and entry.fields[1].message_type:
                container[pair.key].CopyFrom(pair.value)
            elif is_map:
                container[pair.key] = pair.value

    def read(message: Any) -> dict[Any, Any]:
        pairs = container_of(message)
        if is_map:
            pairs = [SimpleNamespace(key=name, value=pairs[name]) for name in sorted(pairs)]
        return {key.read(pair): value.read(pair) for pair in pairs}

    return Codec(write, read)


def _each(values: list[Any], write: Callable[[Any], None]) -> None:
    for place, value in enumerate(values):
        try:
            write(value)
        except _FieldError as error:
            raise error.within(f"[{place}]") from None


def _listed(values: Any) -> list[Any]:
    try:
        return ordered(values, "")
    except InputTypeError:
        raise _FieldError("a list", values) from None
