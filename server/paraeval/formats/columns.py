"""Finding the columns that a reader wants among those that a file has."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paraeval_client.errors import InputError

_SPACING = re.compile(r"[\s_\-\ufeff]+")


class Column(NamedTuple):
    """Case, spaces, `_` and `-` do not count in a name. An alias serves when the name is absent."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = True
    repeated: bool = False
    """Whether it takes in `NAMEs`, `NAME 1`, `NAME 2`, `NAME A` and so on, as references do."""
    flag: str = ""
    """The command-line flag that gives it another name, for errors to mention."""
    may_be_blank: bool = False
    """Whether a row that leaves it blank is still a record, and so not a row of totals."""
    last_resorts: tuple[str, ...] = ()
    """Those of the aliases that often mean something else, and so give way to the others."""
    has_passages: bool = False
    """Whether a list in a cell is the parts of one text."""

    def spellings(self, header: Sequence[str]) -> list[list[int]]:
        """Return the places in the header of its name, and of each alias that rivals it."""
        keys = [column_key(name) for name in header]
        ending = r"s?(\d+|[a-h])?" if self.repeated and not self.name[-1:].isdigit() else ""
        own, *others = (
            [at for at, key in enumerate(keys) if re.fullmatch(re.escape(stem) + ending, key)]
            for stem in map(column_key, (self.name, *self.aliases))
        )
        named = zip(self.aliases, others, strict=True)
        if sure := [places for alias, places in named if places and alias not in self.last_resorts]:
            others = sure
        if own:  # `ref2` beside `reference` was meant to count, so it cannot be passed over.
            rivals = others if ending else []
            others = [[at for at in places if keys[at][-1].isdigit()] for places in rivals]
        return [places for places in (own, *others) if places]

    def locate(self, header: Sequence[str]) -> list[int]:
        """Return its places in the header, or raise an InputError that names the cause."""
        found = self.spellings(header)
        places = sorted({place for spelling in found for place in spelling})
        if not places and self.required:
            has = ", ".join(repr(name[:40]) for name in header[:20])
            raise InputError(f"no column {self.described()} among {has}{self.advice()}")
        if len(places) > 1 and (len(found) > 1 or not self.repeated):
            rivals = " and ".join(repr(header[place]) for place in places)
            advice = self.advice() or "; rename or remove one"
            raise InputError(f"{rivals} could each be the {self.name}{advice}")
        return places

    def described(self) -> str:
        return repr(self.name) + (f" (or {', '.join(self.aliases)})" if self.aliases else "")

    def advice(self) -> str:
        return f"; choose the column with {self.flag}" if self.flag else ""


def locate_columns(columns: Sequence[Column], header: Sequence[str]) -> dict[str, list[int]]:
    """Return each column's places. One column's name does not serve as another's alias."""
    names = {column_key(column.name) for column in columns}
    places = {}
    for column in columns:
        aliases = tuple(alias for alias in column.aliases if column_key(alias) not in names)
        places[column.name] = column._replace(aliases=aliases).locate(header)
    return places


def column_key(name: str) -> str:
    return _SPACING.sub("", name).casefold()
