"""References and sources that a server keeps."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, final

from paraeval_client.errors import InputError, InputTypeError


@final  # So `type(x) is ReferenceSet` will do, where `isinstance` is slow on abstract classes.
@dataclass(frozen=True, eq=False)
class ReferenceSet(Sequence[Sequence[str]]):
    """Rows of registered texts, from `Client.register`. Pass it as `references` or `sources`.

    A client sends just the id and the row numbers. It keeps the texts, to register them again
    where they are missing, and so the set also serves wherever a list of references does.
    """

    id: str
    every_row: Sequence[Sequence[str]] = field(repr=False)
    rows: Sequence[int] = field(repr=False)
    every_source: Sequence[str] = field(default=(), repr=False)
    sample: list[str] = field(default_factory=list, repr=False)
    """What decides the language of the whole set, whichever rows are taken."""

    @property
    def has_references(self) -> bool:
        return not self.every_row or bool(self.every_row[0])

    @property
    def sources(self) -> list[str] | None:
        """Each row's source text, if sources were registered."""
        return [self.every_source[row] for row in self.rows] if self.every_source else None

    def take(self, rows: Iterable[int]) -> ReferenceSet:
        """Return the given rows, in that order. A row may occur any number of times."""
        taken = []
        for place, row in enumerate(rows):
            if isinstance(row, bool) or not hasattr(row, "__index__"):
                raise InputTypeError(f"rows[{place}] is {type(row).__name__}, not a whole number")
            if not 0 <= (index := operator.index(row)) < len(self):
                raise InputError(f"rows[{place}] is {index}, but the set has {len(self)} rows")
            taken.append(self.rows[index])
        return replace(self, rows=taken)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return replace(self, rows=self.rows[place])
        return self.every_row[self.rows[place]]


def registered_sample(*columns: object) -> list[str]:
    """What decides the language, if any of a call's columns is a registered set."""
    return next((column.sample for column in columns if type(column) is ReferenceSet), [])
