"""What the readers of subtitles and localisation files give."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Unit(NamedTuple):
    place: str
    id: str
    """What pairs it with another file's unit. Errors show it, so it reads as `the unit '7'`."""
    target: str
    source: str | None = None
    is_draft: bool = False
    """Whether the file says that the target is no finished translation, and so no reference."""
    document: str = ""
    languages: tuple[str | None, str | None] = (None, None)


def numbering_repeats(units: Iterable[Unit]) -> Iterator[Unit]:
    """Where a format allows units with the same id, they pair up in order."""
    seen: Counter[str] = Counter()
    for unit in units:
        seen[unit.id] += 1
        yield unit._replace(id=f"{unit.id} ({seen[unit.id]})") if seen[unit.id] > 1 else unit
