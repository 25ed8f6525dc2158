"""What every scorer does with its arguments before it scores them."""

from collections.abc import Container
from dataclasses import replace
from typing import Any, TypeVar, get_args

from paraeval.text.composing import compose
from paraeval_client.errors import InputError

Value = TypeVar("Value")


def sides_of(key: Value, response: Value, baseline: Value | None) -> dict[str, Value]:
    """Return the key, the response and the baseline if there is one, under those names."""
    return {"key": key, "response": response} | ({} if baseline is None else {"baseline": baseline})


def check_choice(name: str, choice: object, choices: object) -> None:
    """`choices` is a `Literal`."""
    if choice not in get_args(choices):
        raise InputError(f"{name} must be {' or '.join(get_args(choices))}, not {choice!r}")


def composed(value: Any, as_written: Container[str] = ()) -> Any:
    """Compose the strings in lists, dictionaries' values and dataclasses, however nested.

    Names then match however an editor saved their accents. Fields named in `as_written` are left
    alone. A value that needs no change is not copied.
    """
    if isinstance(value, str):
        return value if value.isascii() else compose(value)
    if isinstance(value, list | tuple):
        members = [composed(member, as_written) for member in value]
        return value if members == list(value) else members
    if isinstance(value, dict):
        return {key: composed(member, as_written) for key, member in value.items()}
    changed = {}
    for name in getattr(type(value), "__dataclass_fields__", ()):
        old = getattr(value, name)
        if name not in as_written and (new := composed(old, as_written)) is not old and new != old:
            changed[name] = new
    return replace(value, **changed) if changed else value
