"""Putting the queries to a knowledge base, which gives a run."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paraeval.runtime.caller import need_memory
from paraeval.runtime.limits import Limits
from paraeval.scorers.slots.inventory import INVERSES, SINGLE_VALUED
from paraeval.scorers.slots.queries import Entry, Span, spans, spawned_id, spelled
from paraeval_client.errors import InputError
from paraeval_client.results.slots import Assertion, SlotFill

_TYPES = ("per", "org", "gpe", "fac", "loc")
# A lower rank is a better name for an entity.
_MENTION_RANKS = {"canonical_mention": 0, "mention": 1, "nominal_mention": 2}
_BYTES_PER_FILL = 2_000
_ESCAPE = re.compile(r"\\(.)")


class _Mention(NamedTuple):
    entity: str
    rank: int
    text: str
    span: Span


class _Edge(NamedTuple):
    object: str
    provenance: list[Span]
    confidence: float
    place: str


class _Answer(NamedTuple):
    edge: _Edge
    filler: str
    span: Span


def resolve(
    assertions: Sequence[Assertion],
    entries: dict[str, Entry],
    ignored: Counter[str],
    limits: Limits,
) -> list[SlotFill]:
    """Return the fills of both hops for the entry points that are scored."""
    base = _KnowledgeBase(assertions, ignored)
    scored = [entry for entry in entries.values() if entry.last_hop >= 0]
    searched = sum(len(base.mentions[entry.span[0]]) for entry in scored)
    limits.check("cells", searched, "the search for the queries' mentions")

    steps: list[tuple[str, str, list[_Answer]]] = []
    size = 0
    for entry in scored:
        for step in base.follow(entry):
            steps.append(step)
            size += len(step[2])
        limits.check("segments", size, "the run that the knowledge base gives")
        need_memory.get()(_BYTES_PER_FILL * size)
    return [
        SlotFill(query, slot, spelled(edge.provenance), filler, spelled([span]), edge.place)
        for query, slot, answers in steps
        for edge, filler, span in answers
    ]


class _KnowledgeBase:
    def __init__(self, assertions: Sequence[Assertion], ignored: Counter[str]) -> None:
        self.mentions: dict[str, list[_Mention]] = defaultdict(list)  # By document.
        self._names: dict[tuple[str, str | None], _Mention] = {}  # By entity and document.
        self._types = _entity_types(assertions)
        self._ignored = ignored
        edges: dict[tuple[str, str], list[_Edge]] = defaultdict(list)
        inverse_edges = []
        for assertion in assertions:
            if assertion.predicate in _MENTION_RANKS:
                self._add_mention(assertion)
            elif assertion.predicate not in ("type", "link"):
                slot, edge = self._relation(assertion)
                edges[assertion.subject, slot].append(edge)
                if inverse := INVERSES.get((slot, self._types.get(edge.object, ""))):
                    back = edge._replace(object=assertion.subject)
                    inverse_edges.append(((edge.object, inverse), back))
        stated = {(*source, edge.object) for source, some in edges.items() for edge in some}
        for source, edge in inverse_edges:
            if (*source, edge.object) not in stated:
                edges[source].append(edge)
        self._answers = {source: self._best(source[1], some) for source, some in edges.items()}

    def follow(self, entry: Entry) -> Iterator[tuple[str, str, list[_Answer]]]:
        """Yield each query that an entry point leads to, with its slot and its answers."""
        answers = self._answers.get((self._entity_at(entry.span), entry.slots[0]), [])
        yield entry.id, entry.slots[0], answers
        for slot in entry.slots[1 : entry.last_hop + 1]:
            for edge, filler, span in answers:
                if further := self._answers.get((edge.object, slot)):
                    yield spawned_id(entry.id, filler, spelled([span])), slot, further

    def _entity_at(self, span: Span) -> str:
        """Of the mentions that share most characters with a span, the one with fewest outside."""
        document, begin, end = span
        best, entity = (0, 0), ""
        for mention in self.mentions[document]:
            _, first, last = mention.span
            shared = min(end, last) - max(begin, first) + 1
            if shared > 0 and (shared, first - last) > best:
                best, entity = (shared, first - last), mention.entity
        return entity

    def _add_mention(self, assertion: Assertion) -> None:
        place = _place_of(assertion)
        self._type_of(assertion.subject, place)
        rank, span = _MENTION_RANKS[assertion.predicate], spans(assertion.provenance, place)[0]
        mention = _Mention(assertion.subject, rank, _unquoted(assertion.object, place), span)
        if assertion.predicate != "nominal_mention":
            self.mentions[span[0]].append(mention)
        for scope in ((mention.entity, span[0]), (mention.entity, None)):
            if scope not in self._names or rank < self._names[scope].rank:
                self._names[scope] = mention

    def _relation(self, assertion: Assertion) -> tuple[str, _Edge]:
        place = _place_of(assertion)
        kind = self._type_of(assertion.subject, place)
        slot = (
            assertion.predicate if ":" in assertion.predicate else f"{kind}:{assertion.predicate}"
        )
        if not slot.startswith(f"{kind}:"):
            raise InputError(f"{place}: {assertion.subject} is {kind.upper()}, and has no {slot}")
        if assertion.object.startswith(":"):
            self._type_of(assertion.object, place)
        confidence = 1.0 if assertion.confidence is None else assertion.confidence
        if not 0 <= confidence <= 1:
            raise InputError(f"{place}: a confidence lies between 0 and 1, not {confidence}")
        return slot, _Edge(assertion.object, spans(assertion.provenance, place), confidence, place)

    def _type_of(self, entity: str, place: str) -> str:
        if entity not in self._types:
            raise InputError(f"{place}: no line gives the type of {entity!r}")
        return self._types[entity]

    def _best(self, slot: str, edges: list[_Edge]) -> list[_Answer]:
        """Keep the most confident support for each object, or for the slot if it takes one."""
        kept: dict[str, _Edge] = {}
        for edge in sorted(edges, key=lambda edge: -edge.confidence):
            kept.setdefault("" if slot in SINGLE_VALUED else edge.object, edge)
        answers = [answer for edge in kept.values() if (answer := self._answer(edge))]
        self._ignored["less_confident_assertions"] += len(edges) - len(kept)
        self._ignored["fillers_without_a_mention"] += len(kept) - len(answers)
        return answers

    def _answer(self, edge: _Edge) -> _Answer | None:
        if not edge.object.startswith(":"):
            return _Answer(edge, _unquoted(edge.object, edge.place), edge.provenance[0])
        for document in (*(span[0] for span in edge.provenance), None):
            if name := self._names.get((edge.object, document)):
                return _Answer(edge, name.text, name.span)
        return None


def _entity_types(assertions: Sequence[Assertion]) -> dict[str, str]:
    types: dict[str, str] = {}
    for assertion in assertions:
        if assertion.predicate == "type":
            kind = assertion.object.lower()
            if kind not in _TYPES or types.setdefault(assertion.subject, kind) != kind:
                raise InputError(
                    f"{_place_of(assertion)}: an entity has one type, among "
                    + ", ".join(_TYPES).upper()
                )
    return types


def _unquoted(text: str, place: str) -> str:
    if len(text) < 2 or text[0] != '"' or text[-1] != '"':
        raise InputError(f"{place}: expected a string in double quotes, found {text[:60]!r}")
    return _ESCAPE.sub(r"\1", text[1:-1])


def _place_of(assertion: Assertion) -> str:
    return assertion.place or f"the assertion {assertion.subject} {assertion.predicate}"
