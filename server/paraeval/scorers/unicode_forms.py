"""Annotations in Unicode's composed form, so that names match however an editor saved accents."""

from collections.abc import Container
from dataclasses import replace
from typing import Any, TypeVar

from paraeval.text.composing import compose

Value = TypeVar("Value")


def composed(value: Value, as_written: Container[str] = ()) -> Value:
    """Compose the strings in lists, dictionaries' values and dataclasses, however nested.

    Fields named in `as_written` are left alone. A value that needs no change is not copied.
    """

    def visit(part: Any) -> Any:
        if isinstance(part, str):
            return part if part.isascii() else compose(part)
        if isinstance(part, list | tuple):
            members = list(map(visit, part))
            return part if members == list(part) else members
        if isinstance(part, dict):
            return {key: visit(member) for key, member in part.items()}
        changed = {}
        for name in getattr(type(part), "__dataclass_fields__", ()):
            old = getattr(part, name)
            if name not in as_written and (new := visit(old)) is not old and new != old:
                changed[name] = new
        return replace(part, **changed) if changed else part

    result: Value = visit(value)
    return result
