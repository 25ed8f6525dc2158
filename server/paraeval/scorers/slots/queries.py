"""Entry points, the ids that TAC derives for them, and provenances."""

import hashlib
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from paraeval_client.errors import InputError
from paraeval_client.results.slots import EntryPoint, Query, QueryChoice, SlotFill
from paraeval_client.segments import without_surrogates

_SPAN = re.compile(r"\s*([^\s,]+):(\d{1,18})-(\d{1,18})\s*")
_ONE_PLAIN_SPAN = re.compile(r"[^\s,]+:(?:0|[1-9][0-9]{0,17})-[1-9][0-9]{0,17}")
_as_json = json.JSONEncoder(ensure_ascii=False).encode
_YEAR = re.compile(r"CS(\d\d)_")
_LANGUAGES = ("CMN", "SPA")

Span = tuple[str, int, int]
"""A document, and the first and last character."""


class Entry(NamedTuple):
    """An entry point under its id."""

    id: str
    query: str
    slots: Sequence[str]
    span: Span
    last_hop: int
    """The last one to score, or -1 if the entry point is not scored."""


def entry_points(queries: Sequence[Query], choices: Sequence[QueryChoice]) -> dict[str, Entry]:
    """Return every entry point in file order. Without `choices`, all are scored."""
    entries: dict[str, Entry] = {}
    for query in queries:
        where = query.place or f"query {query.id}"
        if len(query.slots) not in (1, 2) or not query.entry_points:
            raise InputError(f"{where}: a query needs one or two slots, and a mention")
        for point in query.entry_points:
            name = point.id or _entry_id(query, point)
            span = (point.document, point.begin, point.end)
            entry = Entry(name, query.id, query.slots, span, -1 if choices else 1)
            if entries.setdefault(name, entry) != entry:
                raise InputError(f"{where}: {name} already belongs to query {entries[name].query}")
    if not entries:
        raise InputError("there are no queries")
    for choice in choices:
        entries[choice.entry_point] = _chosen(choice, entries)
    return entries


def locate(fill: SlotFill, entries: dict[str, Entry]) -> tuple[Entry, int]:
    """Return the entry point that a fill descends from, and the fill's hop."""
    if fill.query in entries:
        return entries[fill.query], 0
    parent = entries.get(fill.query.rpartition("_")[0])
    if parent is None or len(parent.slots) < 2:
        raise InputError(f"{place_of(fill)}: unknown query id {fill.query!r}")
    return parent, 1


def spawned_id(parent: str, filler: str, provenance: str) -> str:
    """The id of the hop-1 query that a hop-0 filler gives rise to."""
    text = _as_json(f"{parent}:{filler}:{provenance}")[1:-1]
    return f"{parent}_{_digest(text, 12)}"


def spans(provenance: str, place: str) -> list[Span]:
    found = []
    for text in provenance.split(","):
        if not (span := _SPAN.fullmatch(text)):
            raise InputError(f"{place}: expected a span as docid:start-end, found {text[:60]!r}")
        found.append((span[1], int(span[2]), int(span[3])))
    return found


def comparable(provenance: str, fill: SlotFill) -> str:
    """One of a fill's provenances, with its spans in order."""
    if _ONE_PLAIN_SPAN.fullmatch(provenance):
        return provenance
    return spelled(sorted(spans(provenance, place_of(fill))))


def spelled(provenance: Sequence[Span]) -> str:
    return ",".join([f"{document}:{begin}-{end}" for document, begin, end in provenance])


def place_of(fill: SlotFill) -> str:
    return fill.place or f"the fill {fill.filler!r} of {fill.query}"


def _chosen(choice: QueryChoice, entries: dict[str, Entry]) -> Entry:
    where = choice.place or "query_ids"
    entry = entries.get(choice.entry_point)
    if entry is None:
        raise InputError(f"{where}: unknown query id {choice.entry_point!r}")
    # A file of SF queries does not say which of them share an LDC query, and the list does.
    if entry.query not in (choice.query, entry.id):
        raise InputError(f"{where}: {entry.id} belongs to {entry.query}, not {choice.query!r}")
    if choice.last_hop not in (None, 0, 1):
        raise InputError(f"{where}: the last hop must be 0 or 1, not {choice.last_hop}")
    return entry._replace(query=choice.query, last_hop=0 if choice.last_hop == 0 else 1)


def _entry_id(query: Query, point: EntryPoint) -> str:
    year = found[1] if (found := _YEAR.match(query.id)) else "16"
    language = point.document[:3] if point.document.startswith(_LANGUAGES) else "ENG"
    text = ":".join([point.document, str(point.begin), str(point.end), *query.slots])
    return f"CSSF{year}_{language}_{_digest(text, 10)}"


def _digest(text: str, digits: int) -> str:
    """The end of a version 3 UUID in the all-zero namespace, which is the end of this MD5 sum."""
    data = bytes(16) + (text if text.isascii() else without_surrogates(text)).encode()
    return hashlib.md5(data, usedforsecurity=False).hexdigest()[-digits:]
