"""Mentions with heads, gaps and empty nodes, in a form that can be compared and sorted."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import index
from reprlib import repr as brief
from typing import Any

from paraeval.scorers.coreference.spans import checked_items, checked_spans, joined
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.coreference import EmptyNode, Extent, HeadedMention

Node = tuple[int, ...]
"""A word is `(position, 1)`, and an empty node before it `(position, 0, sentence, number)`."""
_EMPTY, _WORD = 0, 1
_KIND, _SENTENCE = 1, 2


@dataclass(frozen=True, order=True, slots=True)
class Phrase:
    """Phrases are equal if they have the same nodes, and sort as the CorefUD scorer sorts them."""

    first: Node
    last: Node
    size: int
    parts: tuple[Extent, ...]
    empty_nodes: tuple[Node, ...]
    compared_head: Node
    """The head under head matching, where it tells two phrases apart. Otherwise empty."""
    head: Node = field(compare=False)
    dependencies: frozenset[str] = field(compare=False)

    @property
    def is_zero(self) -> bool:
        return self.head[_KIND] == _EMPTY

    @property
    def zero_sentence(self) -> int:
        return self.head[_SENTENCE]

    def extent(self) -> Extent:
        """From its first word to its last, or the empty span where it stands."""
        if self.parts:
            return self.parts[0][0], self.parts[-1][1]
        return self.first[0], self.first[0] - 1

    def holds(self, node: Node) -> bool:
        if node[_KIND] == _EMPTY:
            return node in self.empty_nodes
        return any(start <= node[0] <= end for start, end in self.parts)

    def shared_nodes(self, other: "Phrase") -> int:
        words = _length(self.parts) + _length(other.parts)
        in_either = _length(joined(self.parts + other.parts))
        return words - in_either + len(set(self.empty_nodes).intersection(other.empty_nodes))


def checked_phrases(chains: Any, by_head: bool) -> list[list[Phrase]]:
    return [
        [_phrase(mention, by_head) for mention in checked_items(chain, "mentions")]
        for chain in checked_items(chains, "chains")
    ]


def _phrase(mention: HeadedMention, by_head: bool) -> Phrase:
    if not isinstance(mention, HeadedMention):
        raise InputTypeError(f"a mention must be a HeadedMention, not {brief(mention)}")
    parts = tuple(joined(span for span in checked_spans(mention.parts) if span[0] <= span[1]))
    try:
        heads = [] if mention.head is None else [(index(mention.head), _WORD)]
        zeros = [] if mention.zero is None else [_node(mention.zero)]
        empty = tuple(sorted({*map(_node, mention.empty_nodes), *zeros}))
        dependencies = frozenset(map(str.strip, checked_items(mention.dependencies, "texts")))
    except (TypeError, ValueError):
        raise InputTypeError(f"a field of {brief(mention)} has the wrong type") from None
    ends = [*((position, _WORD) for span in parts for position in span), *empty]
    if len(heads + zeros) != 1:
        raise InputError(f"the mention at {list(parts)} needs either a head or a zero")
    [head] = heads + zeros
    if heads and not any(start <= head[0] <= end for start, end in parts):
        raise InputError(f"the head {head[0]} is outside its mention, {brief(list(parts))}")
    size, compared = _length(parts) + len(empty), head if by_head else ()
    return Phrase(min(ends), max(ends), size, parts, empty, compared, head, dependencies)


def _node(empty: EmptyNode) -> Node:
    before, sentence, number = map(index, empty)
    return before, _EMPTY, sentence, number


def _length(parts: Iterable[Extent]) -> int:
    return sum(end - start + 1 for start, end in parts)
