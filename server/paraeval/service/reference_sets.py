"""Registered references and sources, kept within a memory budget."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import orjson

from paraeval.engine import Engine, References
from paraeval.engine.references import Sources
from paraeval.engine.requests import pack_sources
from paraeval.service import telemetry
from paraeval_client.errors import LimitError, UnknownReferencesError
from paraeval_client.segments import check_rows_of_sources, flatten_references

_GROWTH = 16
"""About how many times its text's size a set takes once a few metrics have prepared it."""
_BYTES_PER_TEXT, _BYTES_PER_SPEC, _BYTES_PER_SET = 64, 1024, 8192


@dataclass
class ReferenceSet:
    id: str
    references: References | None
    sources: Sources | None
    text_bytes: int
    counted_bytes: int = 0
    specs: set[str] = field(default_factory=set)
    """The metric specs that have already prepared it, and so will not make it grow again."""


class Upload:
    """A set that is being received."""

    def __init__(self, budget: int) -> None:
        self.rows: list[str | list[str]] = []
        self.sources: dict[str, int] = {}
        """Each distinct one, with its place among them."""
        self.source_places: list[int] = []
        self.size, self._limit = 0, budget // _GROWTH

    def add(self, rows: list[str] | list[list[str]], sources: Sequence[str]) -> None:
        texts, new = flatten_references(rows).texts, set(sources).difference(self.sources)
        self.size += len("".join([*texts, *new]).encode())
        self.size += _BYTES_PER_TEXT // _GROWTH * (len(texts) + len(sources))
        if self.size > self._limit:
            raise LimitError(
                f"the reference set has more than {self._limit:,} bytes of text; "
                "`paraeval serve --max-references-mb` raises the limit"
            )
        self.rows += rows
        self.source_places += (self.sources.setdefault(text, len(self.sources)) for text in sources)

    def digest(self) -> str:
        """It does not depend on how the set was cut into messages."""
        texts, _, counts = flatten_references(self.rows)
        content = orjson.dumps([texts, counts, list(self.sources), self.source_places])
        return hashlib.sha256(content).hexdigest()


class ReferenceSets:
    """Evicts the least recently used sets. A call can finish with a set that was evicted."""

    def __init__(self, budget: int) -> None:
        self.budget, self.size = budget, 0
        self._sets: OrderedDict[str, ReferenceSet] = OrderedDict()
        self._lock = threading.Lock()

    def find(self, set_id: str) -> ReferenceSet:
        with self._lock:
            if set_id not in self._sets:
                raise UnknownReferencesError("this server does not hold that reference set")
            self._sets.move_to_end(set_id)
            return self._sets[set_id]

    def add(self, upload: Upload, engine: Engine) -> ReferenceSet:
        """Return the set with this content, which may be there already."""
        set_id, rows, distinct = upload.digest(), upload.rows, list(upload.sources)
        with suppress(UnknownReferencesError):
            return self.find(set_id)
        sources = [distinct[place] for place in upload.source_places]
        if rows and sources:
            check_rows_of_sources(len(rows), len(sources))
        new = ReferenceSet(
            set_id,
            engine.pack_references(rows) if rows or not sources else None,
            pack_sources(sources, engine.limits) if sources else None,
            upload.size,
        )
        with self._lock:
            kept = self._sets.setdefault(new.id, new)
        self.recount(kept)
        return kept

    def recount(self, changed: ReferenceSet) -> None:
        """Take note of a set's size, which grows as metrics prepare it."""
        size = changed.text_bytes + _BYTES_PER_SET + _BYTES_PER_SPEC * len(changed.specs)
        for packed in filter(None, [changed.references, changed.sources]):
            size += packed.nbytes + _BYTES_PER_TEXT * len(packed.texts.distinct)
        with self._lock:
            if self._sets.get(changed.id) is not changed:
                return
            self.size += size - changed.counted_bytes
            changed.counted_bytes = size
            while self.size > self.budget:
                self.size -= self._sets.popitem(last=False)[1].counted_bytes
                telemetry.EVICTIONS.inc()
