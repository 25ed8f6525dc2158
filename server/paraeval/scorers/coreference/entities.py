"""Mentions grouped into entities, and where two such groupings agree and disagree."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval_client.results.coreference import Chains, CorefError, Mention

Entities = dict[tuple[Any, ...], Hashable]
"""Each mention's entity. A mention is (document, start, end), and perhaps more after those."""


def entities_within(documents: Mapping[str, Chains], side: str, ignored: Counter[str]) -> Entities:
    """Keep each span in the first chain that has it."""
    entities: Entities = {}
    for name, chains in documents.items():
        before = len(entities)
        for number, chain in enumerate(chains):
            entity = name, number
            for start, end in chain:
                entities.setdefault((name, start, end), entity)
        ignored[f"repeated_{side}_mentions"] += sum(map(len, chains)) - (len(entities) - before)
    return entities


def without_singletons(entities: Entities, side: str, ignored: Counter[str]) -> Entities:
    sizes = Counter(entities.values())
    kept = {mention: entity for mention, entity in entities.items() if sizes[entity] > 1}
    ignored[f"{side}_singletons"] += len(entities) - len(kept)
    return kept


class Margin(NamedTuple):
    """One side of the contingency table: the key's entities, or the response's.

    `found` counts its mentions that are found in the cell's other entity. That is the table's
    `shared`, unless a mention is in several entities, as CorefUD's scorer allows.
    """

    entities: Ints  # [cells]
    found: Floats  # [cells]
    sizes: Floats  # [entities]
    units: Ints  # [entities]


class Contingency(NamedTuple):
    """A sparse table with a cell for each key entity and response entity that share mentions.

    A unit is a part that is scored by itself: a document, or the whole corpus.
    """

    shared: Floats  # [cells]
    key: Margin
    response: Margin
    units: int

    def over_cells(self, values: Floats) -> Floats:
        """Add up `values[cells]` in each unit."""
        return totals(self.key.units[self.key.entities], values, self.units)

    def over_entities(self, margin: Margin, values: Floats) -> Floats:
        """Add up `values[entities]` in each unit."""
        return totals(margin.units, values, self.units)


class Comparison:
    """A key and a response as arrays, from which tables are cheap to make."""

    def __init__(self, key: Entities, response: Entities, documents: Sequence[str]) -> None:
        places = {name: place for place, name in enumerate(documents)}
        self._documents = len(documents)
        self._key, self._response = _Numbered.of(key, places), _Numbered.of(response, places)
        in_response = dict(zip(response, self._response.entities.tolist(), strict=True))
        partners = np.array([in_response.get(mention, -1) for mention in key], np.int64)
        found = partners >= 0
        width = max(len(response), 1)
        cells, self._shared_cells = np.unique(
            self._key.entities[found] * width + partners[found], return_inverse=True
        )
        self._shared_documents = self._key.documents[found]
        self._rows, self._columns = np.divmod(cells, width)

    def by_document(self) -> Contingency:
        """For entities that stay within a document."""
        return self._table(np.ones(self._documents, bool), np.arange(self._documents))

    def as_a_whole(self, kept: Bools | None = None) -> Contingency:
        """One unit of the `kept[documents]`, or of all. Some cells and entities may be empty."""
        kept = np.ones(self._documents, bool) if kept is None else kept
        return self._table(kept, np.zeros(self._documents, np.int64))

    def _table(self, kept: Bools, units: Ints) -> Contingency:
        shared = totals(self._shared_cells, kept[self._shared_documents])
        return Contingency(
            shared,
            self._key.margin(self._rows, shared, kept, units),
            self._response.margin(self._columns, shared, kept, units),
            int(units[-1]) + 1,
        )


class _Numbered(NamedTuple):
    entities: Ints  # [mentions]
    documents: Ints  # [mentions]

    @classmethod
    def of(cls, entities: Entities, places: Mapping[str, int]) -> "_Numbered":
        documents = np.array([places[mention[0]] for mention in entities], np.int64)
        return cls(numbered(entities.values()), documents)

    def margin(
        self, cell_entities: Ints, found: Floats, kept: Bools, document_units: Ints
    ) -> Margin:
        sizes = totals(self.entities, kept[self.documents])
        units = np.zeros(len(sizes), np.int64)
        units[self.entities] = document_units[self.documents]
        return Margin(cell_entities, found, sizes, units)


def numbered(labels: Iterable[Hashable]) -> Ints:
    """Give equal labels equal numbers, from 0 in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)


def totals(groups: Ints, values: Floats | Bools, length: int = 0) -> Floats:
    return np.bincount(groups, values, length).astype(np.float64, copy=False)


def find_errors(key: Entities, response: Entities) -> list[CorefError]:
    """Return the disagreements in the order of the text."""
    found = [
        *(CorefError("missing_mention", [[Mention(*one[:3])]]) for one in key.keys() - response),
        *(CorefError("spurious_mention", [[Mention(*one[:3])]]) for one in response.keys() - key),
        *(CorefError("divided_entity", groups) for groups in _divided(key, response)),
        *(CorefError("merged_entities", groups) for groups in _divided(response, key)),
    ]
    return sorted(found, key=lambda error: error.groups)


def _divided(entities: Entities, other: Entities) -> list[list[list[Mention]]]:
    """Return the parts of each entity whose mentions the other side puts in several."""
    parts: dict[Hashable, dict[Hashable, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for mention in sorted(entities.keys() & other):
        parts[entities[mention]][other[mention]].append(Mention(*mention[:3]))
    return [list(groups.values()) for groups in parts.values() if len(groups) > 1]
